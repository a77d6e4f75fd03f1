import { expect, onTestFinished, test, vi } from 'vitest';
import { setPaused } from '../../../src/core/board/bridge-state.ts';
import { revokeKey, rotateKey } from '../../../src/core/board/keys.ts';
import { limits } from '../../../src/core/contract/limits.ts';
import { scratchDaemon } from '../../support/daemon.ts';

test("a stream carries others' changes, keeps to its project, and resumes without a gap", async () => {
  const { api, add, project } = await scratchDaemon();
  await add('Before');
  const [all, own] = [await api.stream(), await api.stream(`?project_id=${project.id}`)];
  expect(all.reply.headers['content-type']).toBe('text/event-stream');
  const other = (await api('POST /projects', { name: 'other' })).body;
  const { id } = (await api(`POST /projects/${other.id}/tasks`, { title: 'Elsewhere' })).body;
  await api(
    `DELETE /projects/${other.id}/tasks/${(await api(`POST /projects/${other.id}/tasks`, { title: 'X' })).body.id}`,
  );
  await api(`POST /projects/${other.id}/tasks/${id}/claim`, { agent_id: 'a' });
  const task = await add('Two\n\ndata: lines');
  await expect.poll(all.titles).toContain(task.title);
  await expect.poll(own.events).toEqual([
    {
      event: 'task.created',
      id: expect.any(Number),
      type: 'task.created',
      timestamp: expect.any(String),
      data: { task },
    },
  ]);
  expect(all.titles()).not.toContain('Before');

  await add('Missed');
  const resumed = await api.stream('?after=0', { 'last-event-id': own.events()[0].id });
  await expect.poll(resumed.titles).toEqual(['Missed']);
  const fromGreeting = await api.stream(`?project_id=${project.id}`, {
    'last-event-id': /^id: (\d+)/m.exec(own.text)[1],
  });
  await expect.poll(fromGreeting.titles).toEqual([task.title, 'Missed']);
  await expect.poll((await api.stream('?after=0')).titles).toContain('Before');
  expect((await api('GET /events', undefined, { 'last-event-id': 'x' })).body.fields).toHaveProperty(
    'Last-Event-ID',
  );
});

test('a stream ends when its key does, or when the bridge is paused', async () => {
  const { key, store, passTime, add, api } = await scratchDaemon();
  const local = await api.stream();
  for (const [name, end] of Object.entries({
    revoked: () => revokeKey(store, 'revoked'),
    rotated: () => rotateKey(store, 'rotated'),
    expired: () => passTime(3_600_000),
    paused: () => setPaused(store, true),
  })) {
    const { remote } = await key(name, 'events:read', 3_600_000);
    const stream = await remote.stream();
    await add(`Before ${name}`);
    await expect.poll(stream.titles).toHaveLength(1);
    await end();
    await add('After');
    await expect.poll(() => stream.ended, { message: name }).toBe(true);
    expect(stream.titles()).toEqual([`Before ${name}`]);
  }
  expect(local.ended).toBe(false);
});

test('a reader that stalls holds up nobody, and is sent no more than it takes', async () => {
  const { api, key, store } = await scratchDaemon();
  const [slow, doomed] = [await api.stream(), await (await key('doomed', 'events:read')).local.stream()];
  slow.reply.pause();
  doomed.reply.pause();
  const tasks = Array.from({ length: 60 }, (_, n) => ({ title: `${n}`, description: 'x'.repeat(500_000) }));
  expect((await api('POST /hooks/ingest', { batch: true, tasks })).status).toBe(201);
  await revokeKey(store, 'doomed');
  slow.reply.resume();
  await expect.poll(() => slow.text.length).toBeGreaterThan(60 * 500_000);
  await expect.poll(slow.titles).toEqual(tasks.map(({ title }) => title));
  doomed.reply.resume();
  await expect.poll(() => doomed.ended).toBe(true);
  expect(doomed.titles().length).toBeLessThan(60);
});

test('a quiet stream has a heartbeat, and a key has only so many', async () => {
  const { key } = await scratchDaemon();
  const { local } = await key('many', 'events:read');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const streams = await Promise.all(Array.from({ length: limits.board.streamsPerKey }, () => local.stream()));
  vi.advanceTimersByTime(15_000);
  await expect.poll(() => streams[0].text).toContain(': heartbeat\n\n');
  expect((await local('GET /events')).status).toBe(429);
  streams[0].reply.destroy();
  await vi.waitFor(async () => expect((await local.stream()).reply.statusCode).toBe(200));
});
