import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../../src/server/board/config.ts';
import { writeUserConfig } from '../../support/daemon.ts';

async function load(own: string, flags = {}, repository = '') {
  const home = await mkdtemp(join(tmpdir(), 'riff-config-'));
  onTestFinished(() => rm(home, { recursive: true }));
  await writeUserConfig(home, own);
  await writeFile(join(home, 'riff.config.yaml'), repository);
  return { home, ...(await loadConfig(flags, { HOME: home }, home)) };
}

const EVERYTHING = `port: 8000
store: ../old.db
bridge:
  enabled: true
  tunnel: ngrok
  bind: 127.0.0.1
  rate_limit:
    default: 500
    per_key:
      CI: 5
  ip_allowlist: [192.0.2.1]
  max_body_size: 1.5 MB
  cors:
    origins: ["*"]
log:
  level: info
  bridge_requests: true
`;

test("the user's file sets everything, however it was saved", async () => {
  for (const yaml of [
    EVERYTHING,
    `\ufeff${EVERYTHING.replace('true', 'Yes').replace('ngrok', 'Ngrok').replaceAll('\n', '\r\n')}`,
  ]) {
    const { config, notes, home } = await load(yaml);
    expect(notes).toEqual([]);
    expect(config).toEqual({
      port: 8000,
      oldStore: join(home, '.config', 'old.db'),
      bridge: {
        port: 8001,
        tunnel: 'ngrok',
        trustProxy: false,
        perMinute: 500,
        perKey: { ci: 5 },
        allowlist: ['192.0.2.1'],
        maxBodyBytes: 1.5 * 2 ** 20,
        origins: ['*'],
      },
    });
  }
});

test("a repository's file sets the port alone, and is told so", async () => {
  const { config, notes } = await load('', {}, EVERYTHING);
  expect(config).toEqual({ port: 8000 });
  expect(notes).toEqual([
    expect.stringMatching(/riff\.config\.yaml:2: store: Ignored/),
    expect.stringMatching(/riff\.config\.yaml:3: bridge: Ignored/),
  ]);
  const asked = await load('bridge:\n  ip_allowlist: 192.0.2.9\n', { bridge: true }, EVERYTHING);
  expect(asked.config.bridge).toMatchObject({
    tunnel: 'none',
    perMinute: 60,
    maxBodyBytes: 2 ** 20,
    allowlist: ['192.0.2.9'],
    origins: [],
  });
});

test.each([
  ['', {}, undefined],
  ['', { tunnel: 'none' }, undefined],
  ['', { bridge: true }, 'none'],
  ['', { tunnel: 'tailscale' }, 'tailscale'],
  ['bridge: { enabled: true }', {}, 'none'],
  ['bridge: { tunnel: ngrok }', {}, undefined],
  ['bridge: { tunnel: ngrok }', { bridge: true }, 'ngrok'],
  ['bridge: { enabled: true, tunnel: ngrok }', { tunnel: 'none' }, 'none'],
  ['bridge: { enabled: true, tunnel: ngrok, hostname: a.test }', {}, 'none'],
])('a tunnel starts only when asked for: %j with %j', async (yaml, flags, tunnel) => {
  expect((await load(yaml, flags)).config.bridge?.tunnel).toBe(tunnel);
});

test.each([
  ['port: high', '1: port: Expected a whole number from 0 to 65535.'],
  ['port: 70000', '1: port: Expected a whole number'],
  ['bridge: true', '1: bridge: Expected `key: value` lines'],
  ['bridge:\n  enabled: maybe', '2: enabled: Expected true or false.'],
  ['bridge:\n  enabeld: true', '2: enabeld: Unknown key'],
  ['bridge:\n  tunnel: ssh', '2: tunnel: Expected one of cloudflare'],
  ['bridge:\n  max_body_size: 1gb', '2: max_body_size: Expected a size'],
  ['bridge:\n  rate_limit:\n    per_key:\n      ci: lots', '4: ci: Expected a whole number'],
  [
    'bridge:\n  ip_allowlist:\n    - 192.0.2.1\n    - 192.0.2.0/33',
    '4: ip_allowlist: Expected an IP address',
  ],
  ['bridge:\n  cors:\n    origins: [example.com]', '3: origins: Expected an origin'],
])('%j is an error with its line', async (yaml, message) => {
  await expect(load(yaml)).rejects.toThrow(`config.yaml:${message}`);
});
