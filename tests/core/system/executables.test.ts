import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runChild } from '../../../src/core/system/child.ts';
import { ExecutableFinder } from '../../../src/core/system/executables.ts';
import { loginShellFolders } from '../../../src/core/system/login-shell.ts';
import { scratchFolder } from '../../support/cli-world.ts';

async function machine(programs) {
  const home = await scratchFolder();
  onTestFinished(() => rm(home, { recursive: true }));
  for (const [path, text] of Object.entries(programs)) {
    await mkdir(dirname(join(home, path)), { recursive: true });
    await writeFile(join(home, path), text, { mode: 0o755 });
  }
  const env = { HOME: home, PATH: `.:${home}/bin`, SHELL: join(home, 'shell') };
  const find = (hints = {}) => new ExecutableFinder(env).find('tool', { path: '', searchPath: '', ...hints });
  return { home, env, find };
}
const shell = '#!/bin/sh\n: > "$HOME/asked"; PATH="$HOME/nvm:/usr/bin:/bin"; eval "$4"';

test('a set path beats the search path, which beats PATH; a stale one is passed over', async () => {
  const { find, home } = await machine({ 'bin/tool': '', 'extra/tool': '', 'my tool': '' });
  expect((await find({ path: ' ~/my tool ', searchPath: '~/extra' })).path).toBe(join(home, 'my tool'));
  expect((await find({ path: '~/gone', searchPath: '~/extra' })).path).toBe(join(home, 'extra/tool'));
  expect((await find({ path: home })).path).toBe(join(home, 'bin/tool'));
});

test('the usual folders are searched without the login shell, and no relative folder reaches the child', async () => {
  const { find, home } = await machine({ '.local/bin/tool': '', shell });
  const { path, env } = await find();
  expect(path).toBe(join(home, '.local/bin/tool'));
  expect(env.PATH.split(':')).not.toContain('.');
  expect(existsSync(join(home, 'asked'))).toBe(false);
});

test('a Node script gets node on its PATH, from the login shell if need be', async () => {
  const node = '#!/bin/sh\necho ran';
  const { find } = await machine({ 'bin/tool': '#!/usr/bin/env node\n', 'nvm/node': node, shell });
  expect(await runChild(await find(), 10_000)).toMatchObject({ code: 0, stdout: 'ran\n' });
});

test('a login shell that hangs is given up on, in favour of the system folders', async () => {
  const { env } = await machine({ shell: '#!/bin/sh\ntrap "" TERM; /bin/sleep 600' });
  expect(await loginShellFolders(env, 200)).toContain('/opt/homebrew/bin');
});

test.each([
  ['npm', 'endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\lib\\tool.js" %*\r\n'],
  ['pnpm', '@IF EXIST "%~dp0\\node.exe" (\r\n  "%~dp0\\node.exe"  "%~dp0\\lib\\tool.js" %*\r\n)'],
])("%s's Windows shim is bypassed, so that nothing passes through cmd.exe", async (_, shim) => {
  const { find, home } = await machine({
    'tool.cmd': shim,
    'lib/tool.js': '#!/usr/bin/env node',
    'bin/node': '',
  });
  expect(await find({ path: '~/tool.cmd' })).toMatchObject({
    file: join(home, 'bin/node'),
    args: [join(home, 'lib/tool.js')],
  });
});

test('a program that cannot start is an exit with an error', async () => {
  const exit = await runChild({ file: '/no/such/program', args: [], env: {} }, 10_000);
  expect(exit.error.code).toBe('ENOENT');
});
