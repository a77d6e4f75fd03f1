import { execFileSync } from 'node:child_process';
import { mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { writable } from '../../../src/core/agents/file-tools/bounds.ts';
import { search } from '../../../src/core/agents/file-tools/search.ts';
import { runFileTool } from '../../../src/core/agents/file-tools/tools.ts';
import { scratchFolder } from '../../support/cli-world.ts';
import { put } from './seat.ts';

async function folders(contents = {}) {
  const root = await scratchFolder();
  onTestFinished(() => rm(root, { recursive: true }));
  const [files, repo] = [join(root, 'files'), join(root, 'repo [1]')];
  await Promise.all([mkdir(files), mkdir(repo)]);
  for (const [path, text] of Object.entries(contents)) await put(join(repo, path), text);
  const access = { writeFolder: files, readFolders: [repo], webSearch: false };
  const stop = new AbortController();
  const turn = { startTool() {}, endTool() {}, stopping: stop.signal };
  const call = (name, input) => runFileTool({ id: '1', name, input }, access, turn);
  const text = async (name, input) => (await call(name, input)).text;
  return { root, files, repo, access, call, text, stop };
}

test('reads a range with line numbers, whatever the line ends', async () => {
  const { text, repo } = await folders({
    a: '\uFEFFone\r\ntwo\r\nthree\r\n',
    long: 'a line\n'.repeat(50_000),
  });
  const path = join(repo, 'a');
  expect(await text('read_file', { path })).toBe('1\tone\n2\ttwo\n3\tthree\n');
  expect(await text('read_file', { path, offset: 2, limit: 1 })).toBe(
    '2\ttwo\n[3 lines in all. Go on with offset 3.]',
  );
  expect(await text('read_file', { path, offset: 9 })).toBe('[The file has 3 lines.]');
  expect(await text('read_file', { path: join(repo, 'long') })).toMatch(/Go on with offset \d{4}\.\]$/);
});

test('lists and searches without .git, ignored or binary files', async () => {
  const { text, repo: path } = await folders({
    '.git/config': 'needle',
    '.gitignore': 'build/\r\n*.log\r\n',
    'build/out.ts': 'needle',
    'logo.png': 'needle\0',
    'src/.gitignore': '!keep.log',
    'src/a.ts': 'hay\nNeedle',
    'src/drop.log': 'needle',
    'src/keep.log': 'needle',
  });
  expect(await text('list_files', { path })).toBe(
    '.gitignore\nlogo.png\nsrc/.gitignore\nsrc/a.ts\nsrc/keep.log\n',
  );
  expect(await text('list_files', { path, glob: '*.{ts,png}' })).toBe('logo.png\nsrc/a.ts\n');
  expect(await text('list_files', { path, glob: '../**' })).toBe('Nothing found.');
  const pattern = 'ne+dle';
  expect(await text('search_files', { path, pattern, ignore_case: true })).toBe(
    'src/a.ts:2:Needle\nsrc/keep.log:1:needle\n',
  );
  expect(await text('search_files', { path: join(path, 'src'), pattern })).toBe('keep.log:1:needle\n');
  expect(await text('search_files', { path: join(path, 'build'), pattern })).toBe('out.ts:1:needle\n');
  expect(await text('search_files', { path: join(path, 'src/drop.log'), pattern })).toBe(
    'drop.log:1:needle\n',
  );
});

test('says when there are more results than it shows', async () => {
  const { text, repo: path } = await folders({ a: 'needle\n'.repeat(100_000) });
  const found = await text('search_files', { path, pattern: 'needle' });
  expect(found).toMatch(/:needle\n\[There is more/);
  expect(found.length).toBeLessThan(33_000);
});

test('a catastrophic pattern or glob ends at the deadline, or when the turn is stopped', async () => {
  const { repo, call, stop } = await folders({ ['a'.repeat(200)]: `${'a'.repeat(80)}!` });
  for (const query of [{ pattern: /(a+)+$/ }, { glob: `${'*a'.repeat(20)}b` }]) {
    await expect(search({ real: repo, root: repo, ...query }, stop.signal, 300)).rejects.toThrow('too slow');
  }
  setTimeout(() => stop.abort(), 100);
  expect((await call('search_files', { path: repo, pattern: '(a+)+$' })).ok).toBe(false);
});

test('edits made at once all land, and an ambiguous one changes nothing', async () => {
  const { call, files } = await folders();
  const edit = (old_text, new_text) => call('edit_file', { path: 'a.md', old_text, new_text });
  const results = await Promise.all([
    call('write_file', { path: 'a.md', content: 'one two x x' }),
    edit('one', '$&'),
    edit('two', '2'),
    edit('x', 'y'),
  ]);
  expect(results.map(({ ok }) => ok)).toEqual([true, true, true, false]);
  expect(await readFile(join(files, 'a.md'), 'utf8')).toBe('$& 2 x x');
});

test.each([
  ['read_file', { path: 'fifo' }, /not a regular file/],
  ['write_file', { path: 'fifo', content: 'a' }, /not a regular file/],
  ['search_files', { path: 'fifo', pattern: 'a' }, /not a file or a folder/],
  ['read_file', { path: 'loop' }, /Refused/],
  ['read_file', { path: '.' }, /is a folder/],
  ['read_file', { path: 'nothing' }, /does not exist/],
  ['read_file', { path: 7 }, /expected string/],
  ['write_file', { path: 'dangling/a', content: 'a' }, /Refused/],
  ['write_file', { path: 'sub/.GIT/config', content: 'a' }, /configures other programs/],
  ['search_files', { pattern: '(' }, /Invalid regular expression/],
  ['constructor', {}, /no tool/],
])('%s %j is refused with the reason', async (name, input, reason) => {
  const { call, files, root } = await folders();
  execFileSync('mkfifo', [join(files, 'fifo')]);
  await symlink('loop', join(files, 'loop'));
  await symlink(join(root, 'nothing'), join(files, 'dangling'));
  expect(await call(name, input)).toEqual({ ok: false, text: expect.stringMatching(reason) });
});

test('a refusal does not tell whether the path exists', async () => {
  const { text, root } = await folders();
  await put(join(root, 'there'), 'a');
  const answers = ['there', 'there/below', 'not-there'].map((name) =>
    text('read_file', { path: `../${name}` }),
  );
  expect(new Set(await Promise.all(answers)).size).toBe(1);
});

test('a path is writable exactly when it stays in the write folder', async () => {
  const { access, files, root } = await folders();
  await symlink(root, join(files, 'out'));
  const names = fc.array(fc.constantFrom('..', '.', 'files', 'files2', '..a', 'out'), {
    minLength: 1,
    maxLength: 6,
  });
  const property = fc.asyncProperty(names, async (parts) => {
    let real = resolve(files, ...parts);
    while (`${real}/`.startsWith(`${files}/out/`)) real = real.replace(`${files}/out`, root);
    const expected = `${real}/`.startsWith(`${files}/`) ? real : undefined;
    expect(await writable(parts.join('/'), access).catch(() => undefined)).toBe(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
