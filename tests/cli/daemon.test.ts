import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { hashOfKey } from '../../src/core/board/keys.ts';
import { daemonPid } from '../../src/server/board/daemon-state.ts';
import { client, standInTunnels, writeUserConfig } from '../support/daemon.ts';
import { survivors } from '../support/processes.ts';
import { runRiff, startRiff } from '../support/riff-cli.ts';
import { builtCli } from '../support/ui-server.ts';

async function createWorld() {
  const home = await mkdtemp(join(tmpdir(), 'riff-daemon-'));
  const data = join(home, 'data');
  const world = { home, env: { HOME: home, RIFF_HOME: data, PATH: await standInTunnels(home) } };
  const riff = (line: string, env = {}) => runRiff({ home, env: { ...world.env, ...env } }, line.split(' '));
  onTestFinished(async () => {
    if (await daemonPid(data)) await riff('stop');
    await rm(home, { recursive: true, force: true });
  });
  return {
    ...world,
    data,
    riff,
    json: async (line: string) => JSON.parse((await riff(`${line} --json`)).stdout),
    tunnel: async () => JSON.parse(await readFile(join(home, 'tunnel.json'), 'utf8')),
    async start(flags = '') {
      const started = await riff(`start -d -p 0 ${flags}`.trim());
      expect(started.code, started.stderr).toBe(0);
      const [url, bridge, publicUrl] = started.stdout.match(/http\S+/g);
      return { ...started, url, bridge, publicUrl, pid: await daemonPid(data) };
    },
  };
}

test('start -d listens by the time it returns, a second is refused, and kill -9 loses nothing', async () => {
  const { riff, start, data, home } = await createWorld();
  await writeFile(join(home, 'riff.config.yaml'), 'bridge:\n  enabled: true\n  tunnel: cloudflare\n');
  const tokens = await Promise.all([riff('token'), riff('token'), riff('token')]);
  const [token, ...others] = new Set(tokens.map(({ stdout }) => stdout.trim()));
  expect(others).toEqual([]);

  const first = await start();
  expect((await client(first.url, token)('POST /tasks', { title: 'Kept' })).status).toBe(201);
  expect(first).toMatchObject({ bridge: undefined, stderr: expect.stringContaining('bridge: Ignored') });
  expect(existsSync(join(home, 'tunnel.json'))).toBe(false);
  for (const file of ['board.db', 'daemon/token', 'daemon/log'])
    expect((await stat(join(data, file))).mode & 0o777).toBe(0o600);
  for (const line of ['start -d -p 0', 'start -p 0'])
    expect(await riff(line)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`already running at ${first.url}`),
    });

  process.kill(first.pid, 'SIGKILL');
  await expect.poll(() => survivors([first])).toEqual([]);
  expect(await riff('stop')).toMatchObject({ code: 0, stderr: 'The daemon is not running.\n' });
  const second = await start();
  const api = client(second.url, token);
  expect((await api('GET /tasks')).body).toMatchObject([{ title: 'Kept' }]);
  const stream = await api.stream();
  await riff('add Typed');
  await expect.poll(stream.titles).toEqual(['Typed']);
  expect(await riff('stop')).toMatchObject({ code: 0, stdout: 'Stopped the daemon.\n' });
  await expect.poll(() => survivors([second])).toEqual([]);
  expect(await readFile(join(data, 'daemon', 'log'), 'utf8')).toBe('');
});

test('a start that cannot have all it was asked for fails, and leaves nothing running', async () => {
  const { riff, data, home } = await createWorld();
  const busy = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void busy.close());
  await once(busy, 'listening');
  const { port } = busy.address();
  await rm(join(home, 'tunnels', 'ngrok'));
  for (const [line, message, env] of [
    [`start -d -p ${port}`, `Port ${port} is already in use. Choose another with --port.`],
    [`start -p 0 --bridge-port ${port}`, 'Choose another with --bridge-port.'],
    [
      'start -d -p 0 --tunnel ngrok',
      'ngrok is not installed',
      { PATH: join(home, 'tunnels'), SHELL: '/bin/false' },
    ],
    [
      'start -d -p 0 --tunnel cloudflare',
      'cloudflared ended with exit code 1.\nfailed to request',
      { TUNNEL_FAULT: 'fail' },
    ],
  ]) {
    expect(await riff(line, env)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(await daemonPid(data)).toBeUndefined();
  }
});

test.each([
  [
    'cloudflare',
    'tunnel --no-autoupdate --url http://127.0.0.1:PORT',
    'https://stand-in.trycloudflare.com',
    'stop',
  ],
  [
    'ngrok',
    'http 127.0.0.1:PORT --log stdout --log-format json',
    'https://stand-in.ngrok-free.app',
    'kill -9',
  ],
  ['tailscale', 'funnel PORT', 'https://stand-in.example.ts.net', 'its own end'],
])('the %s tunnel runs as `%s`, gives %s, and is gone after %s', async (name, args, address, ending) => {
  const { start, riff, tunnel, json } = await createWorld();
  const { bridge, publicUrl, pid } = await start(`--tunnel ${name}`);
  const program = await tunnel();
  expect([program.args.join(' '), publicUrl]).toEqual([args.replace('PORT', new URL(bridge).port), address]);
  if (ending === 'stop') await riff('stop');
  else process.kill(ending === 'kill -9' ? pid : program.pid, 'SIGKILL');
  await expect.poll(() => survivors([program])).toEqual([]);
  const problem = ending === 'its own end' ? expect.stringContaining('ended with SIGKILL') : null;
  await expect
    .poll(() => json('bridge status'))
    .toMatchObject({ running: problem !== null, public_url: null, problem });
});

test('interrupting start -d while it waits for a tunnel leaves nothing running', async () => {
  const { home, env, tunnel, data } = await createWorld();
  const { child } = startRiff(
    { home, env: { ...env, TUNNEL_FAULT: 'hang' } },
    'start -d -p 0 --tunnel ngrok'.split(' '),
  );
  await expect.poll(tunnel).toHaveProperty('pid');
  const started = [await tunnel(), { pid: await daemonPid(data) }];
  child.kill('SIGINT');
  await expect.poll(() => survivors(started)).toEqual([]);
});

test('keys and the bridge are managed from the command line, and a pause outlasts a restart', async () => {
  const { riff, json, start } = await createWorld();
  for (const [flags, field] of [
    ['--scopes tasks:wirte', '--scopes'],
    ['--scopes admin --expires 3M', '--expires'],
  ])
    expect(await riff(`keys create --name ci ${flags}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(field),
    });
  const old = (
    await riff('keys create --name ci --scopes tasks:read,Tasks:Write --expires 2d')
  ).stdout.trim();
  const { key, expires_at, created_at } = await json('keys rotate ci');
  expect((Date.parse(expires_at) - Date.parse(created_at)) / 86_400_000).toBeCloseTo(2);

  await riff('bridge pause');
  const { bridge, stderr } = await start('--bridge');
  expect(stderr).toContain('paused');
  const statusWith = async (secret) => (await client(bridge, secret)('GET /tasks')).status;
  expect(await statusWith(key)).toBe(503);
  await riff('bridge resume');
  expect([await statusWith(key), await statusWith(old)]).toEqual([200, 401]);
  expect(await json('bridge status')).toMatchObject({
    running: true,
    paused: false,
    url: bridge,
    active_keys: 1,
  });
  expect(await json('bridge log --key ci --last 1')).toMatchObject([{ status_code: 200 }]);

  await riff('keys revoke ci');
  expect(await statusWith(key)).toBe(401);
  const { stdout } = await riff('keys list');
  expect(stdout).toMatch(/ci +rk_live_\w{8}… +revoked .* tasks:read,tasks:write/);
  expect(stdout).not.toContain(key);
});

test.each(['installed', 'an AppImage'])('start -d runs the app as Node again when it is %s', async (kind) => {
  const { home, env, data } = await createWorld();
  // Without its variable, the real executable would open a window.
  const electron = join(home, 'electron.cjs');
  await writeFile(
    electron,
    'if (!process.env.ELECTRON_RUN_AS_NODE) process.exit(9); process.versions.electron = "45";',
  );
  const isAppImage = kind === 'an AppImage';
  const entry = isAppImage ? ['-e', `import(${JSON.stringify(builtCli)})`, '--', '--no-sandbox'] : [builtCli];
  const APPIMAGE = isAppImage ? process.execPath : join(home, 'another-program');
  await execa(process.execPath, ['--require', electron, ...entry, 'start', '-d', '-p', '0'], {
    cwd: home,
    env: { ...env, APPIMAGE, ELECTRON_RUN_AS_NODE: '1' },
    extendEnv: false,
  });
  expect(await daemonPid(data)).toBeDefined();
});

test("the old database that the user's config names is imported, with its keys and its pause", async () => {
  const { home, start, riff } = await createWorld();
  const key = `rk_live_${'a'.repeat(50)}`;
  const old = new DatabaseSync(join(home, 'old.db'));
  old.exec(`
    CREATE TABLE projects AS SELECT 'proj_1' AS id, 'default' AS name, 'active' AS status;
    CREATE TABLE tasks AS SELECT 'task_1' AS id, 'proj_1' AS project_id, 'Old' AS title, 'available' AS status;
    CREATE TABLE api_keys AS SELECT 'key_1' AS id, 'ci' AS name, '${hashOfKey(key)}' AS key_hash,
      'tasks:read,tasks:write' AS scopes;
    CREATE TABLE bridge_state AS SELECT 1 AS paused, '2026-01-01T00:00:00.000Z' AS updated_at;`);
  old.close();
  await writeUserConfig(home, 'store: ~/old.db\n');
  const { url, bridge, stderr } = await start('--bridge');
  expect(stderr).toContain('Imported 1 task');
  expect((await client(url, key)('GET /tasks')).body).toMatchObject([{ id: 'task_1', title: 'Old' }]);
  expect((await client(bridge, key)('GET /tasks')).status).toBe(503);
  await riff('stop');
  await rm(join(home, 'old.db'));
  expect((await start()).stderr).toContain('There is no');
});
