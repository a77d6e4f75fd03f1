import { once } from 'node:events';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { sandboxed } from '../../../src/core/builds/sandbox.ts';
import { startChild } from '../../../src/core/system/child.ts';
import { scratchFolder } from '../../support/cli-world.ts';

async function createHome() {
  const home = await scratchFolder();
  onTestFinished(() => rmSync(home, { recursive: true }));
  const work = join(home, '.riff/worktrees/one');
  const write = (path, content = 'SECRET\n') => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), content);
  };
  mkdirSync(work, { recursive: true });
  for (const path of ['.claude.json', '.claude.json.backup', '.ssh/id', '.config/gh/hosts', '.riff/token'])
    write(path);
  for (const path of ['.gitconfig', '.config/tool', 'tools/bin']) write(path, 'plain\n');

  const start = (line, { writable = work, readOnly = [] } = {}) => {
    const command = { file: '/bin/sh', args: ['-c', line], env: { HOME: home, PATH: process.env.PATH } };
    return startChild(
      sandboxed(command, { writable: [writable], readOnly, home: join(home, '.riff') }),
      writable,
    );
  };
  const run = (line, bounds) => text(start(line, bounds).stdout);
  return { home, work, write, start, run };
}

const READ_ALL =
  'cd; cat .claude.json* .ssh/id .config/gh/hosts .riff/token .gitconfig .config/tool tools/bin';

test('a command reads the home folder but for its logins, and writes only its own folder', async () => {
  const { home, work, run } = await createHome();
  symlinkSync(join(home, 'tools'), join(home, 'linked'));
  expect(await run(`${READ_ALL} linked/bin`)).toBe('plain\n'.repeat(4));
  expect(
    await run('for file in ~/new ~/.gitconfig ~/tools/new mine; do touch $file && echo $file; done'),
  ).toBe('mine\n');
  expect(existsSync(join(work, 'mine'))).toBe(true);
});

test('a login stays hidden when it is replaced, or first written, during a command', async () => {
  const { home, write, start } = await createHome();
  const child = start('echo started; read _; cat ~/.claude.json ~/.npmrc ~/.gitconfig');
  await once(child.stdout, 'data');
  const rest = text(child.stdout);
  write('next');
  renameSync(join(home, 'next'), join(home, '.claude.json'));
  write('.npmrc');
  child.stdin.end('\n');
  expect(await rest).toBe('plain\n');
});

test('logins stay hidden in a repository that is the home folder', async () => {
  const { home, run } = await createHome();
  expect(await run(READ_ALL, { readOnly: [home] })).toBe('plain\n'.repeat(3));
  expect(await run(`touch new; ${READ_ALL}`, { writable: home })).toBe('plain\n'.repeat(3));
  expect(existsSync(join(home, 'new'))).toBe(true);
});

test('a login that is a link is hidden at both ends', async () => {
  const { home, write, run } = await createHome();
  write('dotfiles/aws/credentials');
  symlinkSync(join(home, 'dotfiles/aws'), join(home, '.aws'));
  expect(await run('cd; cat .aws/credentials dotfiles/aws/credentials .gitconfig')).toBe('plain\n');
});

test('a link that one command leaves uncovers nothing for the next', async () => {
  const { work, run } = await createHome();
  const bounds = { readOnly: [join(work, '.rafa')] };
  await run('ln -s ../../../.ssh .rafa', bounds);
  expect(await run('cat .rafa/id ~/.ssh/id ~/.gitconfig', bounds)).toBe('plain\n');
});

test('a history that is a link to /dev/null leaves that usable', async () => {
  const { home, run } = await createHome();
  symlinkSync('/dev/null', join(home, '.bash_history'));
  expect(await run('echo gone > /dev/null && echo fine')).toBe('fine\n');
});
