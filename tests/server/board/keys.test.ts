import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listKeys, revokeKey, rotateKey } from '../../../src/core/board/keys.ts';
import { keyScopes } from '../../../src/core/contract/board.ts';
import { loadToken } from '../../../src/server/access.ts';
import { routes } from '../../../src/server/board/routes.ts';
import { scratchBoard } from '../../support/board.ts';
import { client, scratchDaemon } from '../../support/daemon.ts';

const RESULT = { result_type: 'text', result_data: 'Done.' };
const ALL_BUT_ADMIN = keyScopes.filter((scope) => scope !== 'admin').join(' ');

test('the local listener needs the token, its own Host and no foreign Origin', async () => {
  const { api, state, home } = await scratchDaemon();
  const task = { title: 'A' };
  for (const secret of [undefined, 'wrong', 'rk_live_wrong', await loadToken(home, 'ui')])
    expect(await client(state.url, secret)('POST /tasks', task)).toMatchObject({
      status: 401,
      headers: { 'www-authenticate': 'Bearer' },
      body: { code: 'UNAUTHORIZED' },
    });
  for (const headers of [{ host: 'example.test' }, { origin: 'https://example.test' }, { origin: 'null' }]) {
    expect((await api('POST /tasks', task, headers)).status).toBe(403);
    expect((await api('GET /health', undefined, headers)).status).toBe(403);
  }
  expect((await api('POST /tasks', task, { origin: state.url, 'content-type': 'text/plain' })).status).toBe(
    415,
  );
  expect((await api('GET /tasks')).body).toEqual([]);
  expect((await client(state.url)('GET /health')).body.ok).toBe(true);
});

test('all who ask for the token at once get the same one', async () => {
  const { home } = await scratchBoard();
  const tokens = await Promise.all(Array.from({ length: 6 }, () => loadToken(home, 'daemon')));
  expect(new Set([...tokens, await loadToken(home, 'daemon')]).size).toBe(1);
});

test('a key that can only add tasks reaches nothing else', async () => {
  const { key, add } = await scratchDaemon();
  const { id } = await add('Private');
  const { local } = await key('hook', 'tasks:write');
  const reached = [];
  for (const { method, path, name } of routes)
    if ((await local(`${method} ${path.replace(/:\w+/, id)}`)).status !== 403) reached.push(name);
  expect(reached).toEqual(['addTask', 'ingest', 'health', 'describeApi']);
  expect((await local('POST /tasks', { title: 'A' })).body.held).toBe(true);
});

test("a key cannot move another's task, or finish its own", async () => {
  const { key, add, api } = await scratchDaemon();
  const task = `/tasks/${(await add('One')).id}`;
  const [{ local: owner }, { remote: other }] = [
    await key('owner', 'admin'),
    await key('other', ALL_BUT_ADMIN),
  ];
  expect((await other(`PATCH ${task}/status`, { status: 'claimed' })).status).toBe(409);
  await owner(`POST ${task}/claim`, { agent_id: 'same' });
  await owner(`PATCH ${task}/status`, { status: 'working' });
  for (const status of ['working', 'review', 'failed', 'available'])
    expect((await other(`PATCH ${task}/status`, { status })).status).toBe(403);
  expect((await other(`POST ${task}/result`, RESULT)).status).toBe(403);
  await owner(`POST ${task}/result`, RESULT);
  expect((await owner(`PATCH ${task}/status`, { status: 'done' })).status).toBe(409);
  for (const caller of [owner, other])
    for (const deed of ['approve', 'allow']) expect((await caller(`POST ${task}/${deed}`)).status).toBe(403);
  expect((await api(`POST ${task}/approve`)).body.status).toBe('done');
});

test('rotating keeps the claims and ends the old secret; revoking frees them', async () => {
  const { key, add, api, store, state, home } = await scratchDaemon();
  const task = `/tasks/${(await add('One')).id}`;
  const old = await key('Agent', ALL_BUT_ADMIN, 3_600_000);
  expect(old.secret).toMatch(/^rk_live_[\da-z]{26}[\da-f]{24}$/);
  await expect(key('agent', 'admin')).rejects.toThrow('already a key');
  await old.local(`POST ${task}/claim`, { agent_id: 'a' });
  const [{ id, scopes, expires_at, last_used }] = listKeys(store);
  expect(last_used).not.toBeNull();

  const rotated = await rotateKey(store, 'agent');
  expect(rotated).toMatchObject({ id, scopes, expires_at, key_prefix: rotated.key.slice(0, 16) });
  expect((await old.local(`GET ${task}`)).status).toBe(401);
  const renewed = client(state.url, rotated.key);
  expect((await renewed(`PATCH ${task}/status`, { status: 'working' })).status).toBe(200);
  for (const file of ['board.db', 'board.db-wal'])
    expect(await readFile(join(home, file), 'latin1')).not.toContain(rotated.key.slice(16));

  await revokeKey(store, 'agent');
  expect((await renewed(`GET ${task}`)).body.error).toBe('The key has been revoked.');
  expect((await api(`GET ${task}`)).body).toMatchObject({ status: 'available', claimed_by: null });
  await expect(rotateKey(store, 'agent')).rejects.toThrow('no key');
});

test('an expired key is refused, and is rotated only with a new life', async () => {
  const { key, passTime, store } = await scratchDaemon();
  const { local, remote } = await key('brief', 'tasks:read', 60_000);
  passTime(60_000);
  for (const call of [local, remote])
    expect(await call('GET /tasks')).toMatchObject({ status: 401, body: { error: 'The key has expired.' } });
  await expect(rotateKey(store, 'brief')).rejects.toThrow('--expires');
  expect((await rotateKey(store, 'brief', 60_000)).status).toBe('active');
});
