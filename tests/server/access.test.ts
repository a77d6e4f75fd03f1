import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { limits } from '../../src/core/contract/limits.ts';
import { MAX_MESSAGE_BYTES } from '../../src/server/rpc-socket.ts';
import { createWorld } from '../support/cli-world.ts';
import { connectApi, socketUrl, startUi } from '../support/ui-server.ts';

let world;
let ui;
let query;
beforeAll(async () => {
  world = await createWorld({ clis: [] });
  ui = await startUi(world.env);
  query = new URL(ui.url).search;
});
afterAll(async () => {
  await ui?.stop();
  await world.close();
});

async function request(path, headers = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port: ui.port, path, headers }), 'response');
  return response.resume();
}

/** The HTTP status of a WebSocket handshake. */
function handshake(path, headers = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${ui.port}${path}`, { headers });
  socket.on('error', () => {});
  return new Promise((resolve) => {
    socket.on('open', () => resolve(101));
    socket.on('unexpected-response', (_request, response) => resolve(response.statusCode));
  }).finally(() => socket.terminate());
}

test.each(['', '?token=', '?token=wrong'])('nothing is served with “%s”', async (wrong) => {
  expect((await request(`/${wrong}`)).statusCode).toBe(401);
  expect((await request(`/index.html${wrong}`)).statusCode).toBe(401);
  expect((await request(`/rpc${wrong}`)).statusCode).toBe(401);
  expect(await handshake(`/rpc${wrong}`)).toBe(401);
});

test('the cookie opens the files but not the API, and does not hold the token', async () => {
  const [setCookie] = (await request(`/${query}`)).headers['set-cookie'];
  const [cookie] = setCookie.split(';');
  expect(setCookie).toContain('HttpOnly');
  expect(setCookie).not.toContain(query.split('=')[1]);
  expect((await request('/', { cookie })).statusCode).toBe(200);
  expect(await handshake('/rpc', { cookie })).toBe(401);
  expect(await handshake(`/rpc?token=${cookie.split('=')[1]}`, { cookie })).toBe(401);
});

test.each([
  [{ host: 'example.test' }],
  [{ host: 'localhost.example.test' }],
  [{ host: 'example.test', origin: 'http://example.test' }],
  [{ origin: 'http://example.test' }],
  [{ origin: 'null' }],
  [{ host: 'localhost:7000', origin: 'http://localhost:3000' }],
])('%j is refused even with the token', async (headers) => {
  expect((await request(`/${query}`, headers)).statusCode).toBe(403);
  expect(await handshake(`/rpc${query}`, headers)).toBe(403);
});

test.each(['localhost:9000', '127.0.0.1:9000', '[::1]:9000'])('a tunnel at %s works', async (host) => {
  const headers = { host, origin: `http://${host}` };
  expect((await request(`/${query}`, headers)).statusCode).toBe(200);
  expect(await handshake(`/rpc${query}`, headers)).toBe(101);
});

test('the page may load only its own files', async () => {
  const { headers } = await request(`/${query}`);
  expect(headers['content-security-policy']).toBe(
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
      "font-src 'self' data:; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  );
  expect(headers['referrer-policy']).toBe('no-referrer');
});

test.each(['/../cli/riff.js', '/..%2fcli%2friff.js', '/%2e%2e/cli/riff.js'])(
  '%s is not served',
  async (path) => {
    expect((await request(path + query)).statusCode).toBeOneOf([400, 404]);
  },
);

test('a prompt over the limit reaches the core, which says what to do', async () => {
  const api = await connectApi(ui.url);
  const roles = [{ name: 'A', runtime: 'claude', instructions: '' }];
  const debate = { prompt: '議'.repeat(limits.promptChars + 1), roles };
  await expect(api.debates.create({ debate, start: false })).rejects.toThrow(/support folder/);
});

test('garbage and an oversized message cost only their own connection', async () => {
  const socket = new WebSocket(socketUrl(ui.url));
  await once(socket, 'open');
  socket.send('not a request');
  socket.send(Buffer.alloc(MAX_MESSAGE_BYTES + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  expect(await (await connectApi(ui.url)).host.info()).toMatchObject({ hasFolderPicker: false });
});
