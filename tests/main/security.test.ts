import { readdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorld } from '../support/cli-world.ts';
import { startMainProcess } from '../support/electron-stand-in.ts';

let world;
let main;
beforeAll(async () => {
  world = await createWorld({ clis: [] });
  main = await startMainProcess(world.env);
});
afterAll(async () => {
  await main?.quit();
  await world.close();
});

const webPreferences = () => main.callsTo('BrowserWindow')[0][0].webPreferences;

test('the window is isolated and sandboxed, without Node', () => {
  expect(main.callsTo('enableSandbox')).toHaveLength(1);
  expect(webPreferences()).toEqual({
    preload: expect.any(String),
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    webviewTag: false,
    spellcheck: true,
  });
});

test('the preload is one CommonJS file that requires only electron', async () => {
  const { preload } = webPreferences();
  const code = await readFile(preload, 'utf8');
  expect(await readdir(dirname(preload))).toEqual(['index.cjs']);
  expect(code.match(/require\(.*?\)/g)).toEqual(['require("electron")']);
  expect(code).not.toMatch(/^(import|export)\b/m);
});

test('the page comes from a scheme that obeys the content security policy', async () => {
  expect(main.callsTo('registerSchemesAsPrivileged')).toEqual([
    [[{ scheme: 'riff', privileges: { standard: true, secure: true, supportFetchAPI: true } }]],
  ]);
  const { status, headers } = await main.control('request', main.url);
  expect(status).toBe(200);
  expect(headers['content-type']).toMatch(/^text\/html/);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
});

test.each([
  'riff://app/../main/index.js',
  'riff://app/..%2fmain%2findex.js',
  'riff://app/%2e%2e%5cmain%5cindex.js',
  'riff://app/missing.js',
  'riff://other/index.html',
])('%s is not served', async (url) => {
  expect((await main.control('request', url)).status).toBe(404);
});

test.each([
  ['the top frame of the app', { origin: 'riff://app', parent: null }, true],
  ['a frame inside it', { origin: 'riff://app', parent: {} }, false],
  ['a look-alike origin', { origin: 'riff://app.example', parent: null }, false],
  ['a web page', { origin: 'https://example.test', parent: null }, false],
  ['a frame that has gone', null, false],
])('whether %s may connect', async (name, frame, allowed) => {
  expect(await main.control('sendPort', 'riff:connect', name, frame)).toBe(allowed);
});

test('links never load in the app, and only web and mail links open outside it', async () => {
  const outside = ['https://example.test/a', 'http://example.test/', 'mailto:someone@example.test'];
  const nowhere = [
    'file:///tmp/a.command',
    'smb://example.test/a',
    'vscode://file/a',
    'riff://app/assets/a.svg',
  ];
  for (const url of [...outside, ...nowhere]) {
    expect(await main.control('mayNavigate', url)).toBe(false);
    expect(await main.control('mayNavigate', url, false)).toBe(false);
    expect(await main.control('mayOpenWindow', url)).toBe(false);
  }
  expect(main.callsTo('openExternal').flat()).toEqual(outside.flatMap((url) => [url, url]));
  expect(await main.control('mayAttachWebview')).toBe(false);
});

test('the page may reload itself', async () => {
  expect(await main.control('mayNavigate', `${main.url}#a-debate`)).toBe(true);
});

test.each([
  ['clipboard-sanitized-write', 'riff://app/', true],
  ['notifications', 'riff://app/', true],
  ['notifications', 'https://example.test/', false],
  ['clipboard-read', 'riff://app/', false],
  ['media', 'riff://app/', false],
  ['openExternal', 'riff://app/', false],
])('permission %s for %s is %s', async (name, url, granted) => {
  expect(await main.control('permission', name, url)).toEqual({ checked: granted, requested: granted });
});
