import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { logRequest, pruneLog, readLog, setPaused } from '../../../src/core/board/bridge-state.ts';
import { hashOfKey, rotateKey } from '../../../src/core/board/keys.ts';
import { limits } from '../../../src/core/contract/limits.ts';
import { signingSecret } from '../../../src/server/board/signature.ts';
import { scratchBoard } from '../../support/board.ts';
import { client, scratchDaemon } from '../../support/daemon.ts';

const logOf = (store) => readLog(store, { last: 1e6 });
const outcomes = (store) => logOf(store).map(({ key_name, status_code }) => `${key_name} ${status_code}`);

test('every request needs a key, whatever its Host, and there is no window to be had', async () => {
  const { state, token, key, store, api } = await scratchDaemon();
  for (const secret of [undefined, token])
    for (const line of ['GET /tasks', 'GET /health', 'GET /openapi.json', 'GET //'])
      expect((await client(state.bridge.url, secret)(line, undefined, { host: 'localhost' })).status).toBe(
        401,
      );
  const { remote, local } = await key('ci', 'admin');
  for (const line of ['GET //', 'GET //index.html', 'GET //rpc'])
    expect((await remote(line)).status).toBe(404);
  const added = await remote('POST /tasks?secret=1', { title: 'A' }, { host: 'example.test' });
  expect(added).toMatchObject({ status: 201, body: { held: true } });
  expect(logOf(store).at(-1)).toMatchObject({
    key_name: 'ci',
    method: 'POST',
    path: '/api/v1/tasks',
    ip: '127.0.0.1',
    status_code: 201,
  });

  await setPaused(store, true);
  expect(await remote('GET /tasks')).toMatchObject({ status: 503, body: { code: 'PAUSED' } });
  expect([(await local('GET /tasks')).status, (await api('GET /tasks')).status]).toEqual([200, 200]);
  await setPaused(store, false);
  expect((await remote('GET /tasks')).status).toBe(200);
});

test('the body limit holds for declared and chunked bodies, and refusals are logged', async () => {
  const { key, store, api, state } = await scratchDaemon('bridge:\n  max_body_size: 1kb\n');
  const { remote } = await key('ci', 'tasks:write');
  const sized = (bytes) => JSON.stringify({ title: 'A' }).padEnd(bytes);
  expect((await remote('POST /tasks', sized(1025))).body.code).toBe('TOO_LARGE');
  expect((await remote('POST /tasks', { chunks: sized(5000).match(/.{100}/g) })).status).toBe(413);
  await client(state.bridge.url)('POST /tasks', sized(5000));
  await client(state.bridge.url)('GET /tasks');
  await remote('POST /tasks', { chunks: [sized(1000), ' '.repeat(24)] });
  expect(outcomes(store)).toEqual(['ci 413', 'ci 413', 'null 413', 'null 401', 'ci 201']);
  expect((await api('GET /tasks')).body).toHaveLength(1);
});

test('each key has its own rate, and a refused request does not count', async () => {
  const { key, passTime } = await scratchDaemon(
    'bridge:\n  rate_limit:\n    default: 2\n    per_key:\n      Busy: 3\n',
  );
  const [usual, busy] = [await key('constructor', 'admin'), await key('BUSY', 'admin')];
  const statuses = async ({ remote }, count) =>
    (await Promise.all(Array.from({ length: count }, () => remote('GET /tasks'))))
      .map(({ status }) => status)
      .sort();
  expect(await statuses(usual, 4)).toEqual([200, 200, 429, 429]);
  expect(await statuses(busy, 4)).toEqual([200, 200, 200, 429]);
  passTime(30_000);
  expect(await statuses(usual, 3)).toEqual([429, 429, 429]);
  const wait = Number((await usual.remote('GET /tasks')).headers['retry-after']);
  expect(wait).toBeLessThanOrEqual(30);
  passTime(wait * 1000);
  expect(await statuses(usual, 1)).toEqual([200]);
});

test('strangers can neither fill the log nor lock out a key', async () => {
  const { key, state, store } = await scratchDaemon();
  const { strangersPerMinute, bridgeLog } = limits.board;
  const stranger = client(state.bridge.url, 'rk_live_guess');
  const replies = await Promise.all(Array.from({ length: 100 }, () => stranger(`GET /${'x'.repeat(5000)}`)));
  expect(replies.filter(({ status }) => status === 401)).toHaveLength(strangersPerMinute);
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(100 - strangersPerMinute);
  expect(logOf(store).map(({ path }) => path.length)).toEqual(
    Array(bridgeLog.refusalsPerMinute).fill(bridgeLog.pathChars),
  );
  expect((await (await key('ci', 'admin')).remote('GET /tasks')).status).toBe(200);
});

test("the log is pruned by age, and strangers' rows do not push out a key's", async () => {
  const { store, passTime } = await scratchBoard();
  const { days, rowsWithoutKey } = limits.board.bridgeLog;
  const log = (key_name) =>
    logRequest(store, { key_name, method: 'GET', path: '/', ip: null, status_code: 200 });
  await log('old');
  passTime((days + 1) * 86_400_000);
  await Promise.all([log('new'), ...Array.from({ length: rowsWithoutKey + 5 }, () => log(null))]);
  await pruneLog(store);
  expect(outcomes(store)).toEqual(['new 200', ...Array(rowsWithoutKey).fill('null 200')]);
});

test.each([
  ['no tunnel', '', [403, 403, 403, 403, 403]],
  ['a tunnel', 'tunnel: cloudflare', [200, 403, 200, 200, 403]],
  ["the user's own proxy", 'trust_proxy: true', [200, 403, 200, 200, 403]],
])("with %s, the allowlist does not take a client's word", async (_, setting, expected) => {
  const { key } = await scratchDaemon(
    `bridge:\n  ip_allowlist: [192.0.2.0/24, "2001:db8::1"]\n  ${setting}\n`,
  );
  const { remote } = await key('ci', 'admin');
  const statuses = [];
  for (const forwarded of ['192.0.2.7', '192.0.2.7, 198.51.100.1', 'x,192.0.2.7', '2001:DB8:0::1', 'x'])
    statuses.push(
      (
        await remote('GET /tasks', undefined, {
          'x-forwarded-for': forwarded,
          'cf-connecting-ip': '192.0.2.7',
        })
      ).status,
    );
  expect(statuses).toEqual(expected);
});

test('only pages of the configured origins can call', async () => {
  const { key, state } = await scratchDaemon('bridge:\n  cors:\n    origins: [https://App.example.test/]\n');
  const [origin, foreign] = ['https://app.example.test', 'https://other.test'];
  const preflight = (origin) =>
    client(state.bridge.url)('OPTIONS /tasks', undefined, {
      origin,
      'access-control-request-method': 'PATCH',
      'access-control-request-headers': 'authorization',
    });
  const allowed = { 'access-control-allow-origin': origin };
  expect(await preflight(origin)).toMatchObject({
    status: 204,
    headers: { ...allowed, 'access-control-allow-headers': 'authorization' },
  });
  expect((await preflight(foreign)).headers).not.toHaveProperty('access-control-allow-origin');
  const { remote } = await key('page', 'tasks:write events:read');
  const post = (origin) =>
    remote('POST /tasks', { title: 'A' }, { origin, 'content-type': 'application/json' });
  expect(await post(origin)).toMatchObject({ status: 201, headers: allowed });
  expect(await remote('GET /tasks', undefined, { origin })).toMatchObject({ status: 403, headers: allowed });
  expect((await remote.stream('', { origin })).reply.headers).toMatchObject(allowed);
  expect((await post(foreign)).status).toBe(403);
});

test('a signature stands in for a key when ingesting, and a replay adds nothing', async () => {
  const { key, state, token, store, api } = await scratchDaemon();
  const secret = signingSecret(token, hashOfKey((await key('github', 'tasks:write')).secret));
  const body = '{"action": "opened"}';
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const post = async (path, sent = body, more = {}) =>
    (await client(state.bridge.url)(`POST ${path}`, sent, { 'x-hub-signature-256': signature, ...more }))
      .status;
  const ingest = '/hooks/ingest?key=github';
  expect(await post(ingest)).toBe(201);
  expect(await post(ingest, body, { 'x-github-delivery': 'another' })).toBe(200);
  const other = (await api('POST /projects', { name: 'Other' })).body;
  expect(await post(`/projects/${other.id}${ingest}`)).toBe(200);
  expect(await post(ingest, '{"action": "closed"}')).toBe(401);
  expect(await post('/hooks/ingest?key=other')).toBe(401);
  expect(await post('/tasks?key=github')).toBe(401);
  await rotateKey(store, 'github');
  expect(await post(ingest)).toBe(401);
  expect((await api('GET /tasks')).body).toMatchObject([{ held: true, context: { action: 'opened' } }]);
});

test('repeating a delivery shows a key nothing that has happened to its task since', async () => {
  const { key, api, submit } = await scratchDaemon();
  const { remote } = await key('hook', 'tasks:write');
  const deliver = () => remote('POST /tasks', { title: 'Look' }, { 'idempotency-key': 'one' });
  const first = (await deliver()).body;
  await api(`PATCH /tasks/${first.id}`, { description: 'Private' });
  await submit({ kind: 'person' }, first, 'A private diff');
  expect((await deliver()).body).toEqual(first);
});
