import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { lastEventID } from '../../../src/core/board/events.ts';
import { sweep } from '../../../src/core/board/presence.ts';
import { useProject } from '../../../src/core/board/projects.ts';
import { limits } from '../../../src/core/contract/limits.ts';
import * as replies from '../../../src/server/board/replies.ts';
import { client, scratchDaemon } from '../../support/daemon.ts';

const RESULT = { result_type: 'text', result_data: 'Done.' };

test.each(['with', 'without'])('a task goes from added to done %s the project prefix', async (prefix) => {
  const { api, project } = await scratchDaemon();
  const base = prefix === 'with' ? `/projects/${project.id}` : '';
  const added = await api(`POST ${base}/tasks`, { title: 'Fix it', context: { file: 'a.ts' } });
  expect(added).toMatchObject({ status: 201, body: { status: 'available', priority: 2, result: null } });
  const { id } = added.body;
  const task = `${base}/tasks/${id}`;

  const steps = [
    [`PATCH ${task}`, { priority: 0 }, { priority: 0, title: 'Fix it' }],
    [`POST ${task}/allow`, undefined, { held: false }],
    [`POST ${task}/claim`, { agent_id: 'a' }, { status: 'claimed', claimed_by: 'a' }],
    [`PATCH ${task}/status`, { status: 'working' }, { status: 'working' }],
    [`POST ${task}/result`, RESULT, { status: 'review', result: { ...RESULT, summary: null } }],
    [`POST ${task}/feedback`, { feedback: 'More' }, { status: 'working' }],
    [`GET ${task}/feedback`, undefined, { has_feedback: true, feedback: 'More' }],
    [`POST ${task}/result`, RESULT, { status: 'review' }],
    [`POST ${base}/hooks/feedback`, { task_id: id, feedback: 'Again' }, { updated: true, task: { id } }],
    [`POST ${task}/result`, RESULT, { status: 'review' }],
    [`POST ${task}/approve`, undefined, { status: 'done' }],
    [`GET ${task}/feedback`, undefined, { has_feedback: false, feedback: null }],
    [`GET ${base}/hooks/status?task_id=${id}`, undefined, { task: { status: 'done' } }],
    [`GET ${base}/hooks/status?status=done`, undefined, { tasks: [{ id }] }],
    [`GET ${base}/tasks?status=done&priority_max=0&scope=`, undefined, [{ id }]],
  ];
  for (const [line, body, reply] of steps)
    expect(await api(line, body), line).toMatchObject({ status: 200, body: reply });

  const { body: read } = await api(`GET ${task}`);
  expect(replies.task.parse(read)).toEqual(read);
  const { body: history } = await api(`GET ${task}/history`);
  expect(z.array(replies.historyEntry).parse(history)).toEqual(history);
  expect(history.flatMap(({ text }) => text ?? [])).toEqual(['More', 'Again']);
  expect((await api(`DELETE ${task}`)).body).toEqual({ ok: true });
  expect((await api(`GET ${task}`)).status).toBe(404);
});

test('projects keep their tasks apart, and an archived one takes none', async () => {
  const { api, add, store, key } = await scratchDaemon();
  const [task, claimed] = [await add('In default'), await add('Claimed')];
  const made = await api('POST /projects', { name: 'other' });
  expect(made.status).toBe(201);
  const other = `/projects/${made.body.id}`;
  for (const [line, body] of [
    [`GET ${other}/tasks/${task.id}`],
    [`GET ${other}/tasks/${task.id}/history`],
    [`GET ${other}/hooks/status?task_id=${task.id}`],
    [`POST ${other}/tasks/${task.id}/claim`, { agent_id: 'a' }],
    [`DELETE ${other}/tasks/${task.id}`],
    ['GET /projects/other/tasks'],
    ['GET /events?project_id=nonsense'],
  ])
    expect(await api(line, body), line).toMatchObject({ status: 404, body: { code: 'NOT_FOUND' } });
  expect((await api('POST /projects', { name: 'other' })).status).toBe(409);

  const agent = (await key('agent', 'tasks:read tasks:claim')).local;
  await agent(`POST /tasks/${claimed.id}/claim`, { agent_id: 'a' });
  await useProject(store, made.body.id);
  expect((await api('POST /tasks', { title: 'New' })).body.project_id).toBe(made.body.id);
  expect((await agent(`GET /tasks/${task.id}`)).status).toBe(404);
  expect((await agent(`GET /tasks/${claimed.id}`)).status).toBe(200);

  expect((await api(`PATCH ${other}`, { status: 'archived' })).body.status).toBe('archived');
  expect((await api(`POST ${other}/tasks`, { title: 'Late' })).status).toBe(409);
  expect((await api('GET /projects')).body).toHaveLength(1);
  expect((await api('GET /projects?include_archived=true')).body).toHaveLength(2);
  expect((await api(`GET ${other}`)).body.name).toBe('other');
});

test('agents are registered, kept to their scope and removed', async () => {
  const { api, add } = await scratchDaemon();
  const task = await add('One');
  const registered = await api('POST /agents', { agent_id: 'a/b c', scope: 'elsewhere' });
  expect(registered).toMatchObject({ status: 201, body: replies.agent.parse(registered.body) });
  expect((await api(`POST /tasks/${task.id}/claim`, { agent_id: 'a/b c' })).status).toBe(400);
  await api('POST /agents', { agent_id: 'a/b c' });
  await api(`POST /tasks/${task.id}/claim`, { agent_id: 'a/b c' });
  expect((await api('GET /agents')).body).toMatchObject([{ status: 'working' }]);
  expect((await api('DELETE /agents/a%2Fb%20c')).body).toEqual({ ok: true });
  expect((await api('DELETE /agents/a%2Fb%20c')).status).toBe(404);
  expect((await api(`GET /tasks/${task.id}`)).body.status).toBe('available');
});

test('invalid input gets a 400 that names the field, and changes nothing', async () => {
  const { api, add, store } = await scratchDaemon();
  const task = `/tasks/${(await add('One')).id}`;
  const before = lastEventID(store);
  const batch = (tasks) => ['POST /hooks/ingest', { batch: true, tasks }];
  for (const [field, line, body] of [
    ['title', 'POST /tasks', {}],
    ['priority', 'POST /tasks', { title: 'A', priority: 99 }],
    ['priority', 'POST /tasks', { title: 'A', priority: 'high' }],
    ['dependencies', 'POST /tasks', { title: 'A', dependencies: 'task_1' }],
    ['dependencies', 'POST /tasks', { title: 'A', dependencies: ['task_1'] }],
    ['limit', 'GET /tasks?limit=abc'],
    ['limit', 'GET /hooks/status?limit=0'],
    ['status', 'GET /tasks?status=nope'],
    ['cursor', 'GET /tasks?cursor=nope'],
    ['agent_id', `POST ${task}/claim`],
    ['result_type', `POST ${task}/result`, { ...RESULT, result_type: 'banana' }],
    ['result_data', `POST ${task}/result`, { ...RESULT, result_data: '' }],
    ['title', 'POST /hooks/ingest', {}],
    ['title', 'POST /hooks/ingest', { priority: 1, summary: ' ' }],
    ['batch', 'POST /hooks/ingest', { tasks: [{ title: 'A' }] }],
    ['batch', 'POST /hooks/ingest', { batch: 'yes' }],
    ['tasks', ...batch([])],
    ['tasks', ...batch(Array(limits.board.batch + 1).fill({}))],
    ['tasks.1.title', ...batch([{ title: 'A' }, {}])],
    ['tasks.1.priority', ...batch([{ title: 'A' }, { title: 'B', priority: 7 }])],
    [
      'tasks.0.dependencies',
      ...batch([
        { title: 'A', dependencies: ['$1'] },
        { title: 'B', dependencies: ['$0'] },
      ]),
    ],
  ])
    expect(await api(line, body), `${field} in ${line}`).toMatchObject({
      status: 400,
      body: {
        code: 'INVALID',
        error: expect.stringContaining(field),
        fields: { [field]: expect.any(String) },
      },
    });
  for (const text of ['{"title":', '[]', 'null', '['.repeat(100_000)])
    for (const line of ['POST /tasks', 'POST /hooks/ingest'])
      expect((await api(line, text)).status).toBe(400);
  expect(lastEventID(store)).toBe(before);
  expect((await api('POST /tasks', '\ufeff{"title":"With a BOM"}\r\n')).status).toBe(201);
});

test('webhooks become tasks, once for each delivery', async () => {
  const { api } = await scratchDaemon();
  const ingest = (body, headers?) => api('POST /hooks/ingest', body, headers);
  const first = await ingest({ type: 'ci', summary: 'It broke' }, { 'idempotency-key': '1' });
  const { id } = first.body.task;
  const brief = {
    id,
    title: 'Webhook: ci',
    status: 'available',
    priority: 2,
    scope: null,
    source: 'webhook',
  };
  expect([first.status, first.body]).toEqual([201, { created: true, task: brief }]);
  expect((await api(`GET /tasks/${id}`)).body.description).toBe('It broke');
  expect(await ingest({ type: 'ci' }, { 'idempotency-key': '1' })).toMatchObject({
    status: 200,
    body: { created: false, task: brief },
  });

  const foreign = (await ingest({ action: 'opened', issue: { number: 3 } })).body.task;
  expect((await api(`GET /tasks/${foreign.id}`)).body).toMatchObject({
    title: 'Webhook: external',
    context: { action: 'opened', issue: { number: 3 } },
  });

  const batch = { batch: true, tasks: [{ title: 'A' }, { title: 'B', dependencies: ['$0'] }] };
  const twice = await Promise.all([1, 2].map(() => ingest(batch, { 'x-github-delivery': 'abc' })));
  expect(twice.map(({ status }) => status).sort()).toEqual([200, 201]);
  const { count, tasks } = twice[0].body;
  expect(count).toBe(2);
  expect((await api(`GET /tasks/${tasks[1].id}`)).body.blocked_by).toEqual([tasks[0].id]);
  expect((await api('GET /tasks')).body).toHaveLength(4);
});

test('a list that is cut off links to the rest', async () => {
  const { api } = await scratchDaemon();
  const tasks = Array.from({ length: 120 }, (_, n) => ({ title: `${n}`, priority: n % 4, scope: 'a&b>' }));
  await api('POST /hooks/ingest', { batch: true, tasks: [...tasks, { title: 'Another scope' }] });
  const pages = [];
  for (let path = '/tasks?scope=a%26b%3E'; path; ) {
    const { body, headers } = await api(`GET ${path}`);
    pages.push(body.map(({ title }) => title));
    path = /^<(.+)>; rel="next"$/.exec(headers.link ?? '')?.[1];
  }
  expect(pages.map(({ length }) => length)).toEqual([50, 50, 20]);
  expect(pages.flat()).toEqual(tasks.toSorted((a, b) => a.priority - b.priority).map(({ title }) => title));
});

test('of many who claim at once one wins, and its reads keep the lease alive', async () => {
  const { add, key, passTime, store, api } = await scratchDaemon();
  const task = `/tasks/${(await add('One')).id}`;
  const keys = await Promise.all(
    [...'abcdefgh'].map((name) => key(name, 'tasks:claim tasks:read feedback:read')),
  );
  const claims = await Promise.all(keys.map(({ local }) => local(`POST ${task}/claim`, { agent_id: 'a' })));
  expect(claims.map(({ status }) => status).sort()).toEqual([200, ...Array(7).fill(409)]);
  const owner = keys[claims.findIndex(({ status }) => status === 200)].local;
  const statusLater = async () => {
    passTime(limits.board.leaseMs * 0.6);
    await sweep(store);
    return (await api(`GET ${task}`)).body.status;
  };
  for (const path of [task, `${task}/feedback`]) {
    expect(await statusLater()).toBe('claimed');
    await owner(`GET ${path}`);
  }
  expect([await statusLater(), await statusLater()]).toEqual(['claimed', 'available']);
});

test("unknown routes and crashes are JSON, without the database's words", async () => {
  const { api, store } = await scratchDaemon();
  for (const line of ['GET /nope', 'PUT /tasks', 'GET //'])
    expect(await api(line)).toMatchObject({ status: 404, body: { code: 'NOT_FOUND' } });
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await store.write(() => store.run('DROP TABLE task_counts'));
  const { status, body } = await api('POST /tasks', { title: 'A' });
  expect([status, body.code]).toEqual([500, 'INTERNAL']);
  expect(JSON.stringify(body)).not.toMatch(/task_counts|sqlite/i);
  expect(String(log.mock.calls)).toContain('task_counts');
});

test('the OpenAPI document needs no token, and all that it lists is served', async () => {
  const { api, state } = await scratchDaemon();
  const { body: document } = await client(state.url)('GET /openapi.json');
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => ({ method, path, operationId })),
  );
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { method, path } of operations.filter(({ path }) => !path.endsWith('/events')))
    expect(
      (await api(`${method.toUpperCase()} ${path.replace(/[{}]/g, '')}`)).body.error ?? '',
    ).not.toContain('no route');
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"(.+?)"/g)].map(([, target]) => target);
  expect(new Set(references)).toEqual(
    new Set(Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`)),
  );
  expect(document.paths['/api/v1/tasks'].post.requestBody.content['application/json'].schema).toMatchObject({
    required: ['title'],
    properties: { title: { maxLength: limits.board.titleChars } },
  });
});
