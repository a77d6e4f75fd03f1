import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { person } from '../../src/core/board/actor.ts';
import { scratchBoard } from '../support/board.ts';
import { runRiff } from '../support/riff-cli.ts';

test('a task goes from `add` to `approve`, and a repository gets its own project', async () => {
  const { home, submit } = await scratchBoard();
  mkdirSync(join(home, '.git'));
  const riff = (...args: string[]) => runRiff({ home, env: { HOME: home, RIFF_HOME: home } }, args);
  const id = (await riff('add', 'First', '-p', '1')).stdout.trim();
  await riff('add', 'Second', '--after', id.slice(5).toLowerCase());
  const listed = await riff('list', '-l', '1', '--json');
  expect(JSON.parse(listed.stdout)).toMatchObject([{ id, priority: 1 }]);
  expect(listed.stderr).toContain('1 more not shown');
  expect(await riff('edit', id, '-p', '9')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('priority'),
  });

  await submit(person, { id }, 'All \x1b[2Jgreen');
  expect((await riff('review')).stdout).toContain('│ All green');
  expect((await riff('approve', id)).code).toBe(0);
  expect((await riff('board')).stdout).toMatch(/Available \(1\)\n.*Second\n\nDone \(1\)\n.*First/);
  expect(await riff('tui')).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a terminal') });

  writeFileSync(join(home, 'riff.yaml'), 'project: web\ntasks:\n  - title: Third\n');
  const { stdout } = await riff('add', '--from', 'riff.yaml');
  expect((await riff('list')).stdout).toBe(`${stdout.trim()}  available  P2  Third\n`);
});
