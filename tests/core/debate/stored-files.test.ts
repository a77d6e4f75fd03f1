import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { listDebates } from '../../../src/core/debate/listing.ts';
import { readArtifact } from '../../../src/core/debate/store/artifacts.ts';
import { contentsOf, copyFixture, fakeStage, said, scratch } from '../../support/fake-stage.ts';

async function earlierApp() {
  const stage = fakeStage();
  copyFixture('earlier-app', stage.home);
  const place = await stage.debates.find('7D1E');
  const rewrite = (name, change) => {
    const path = join(place.folder, name);
    writeFileSync(path, change(readFileSync(path, 'utf8')));
  };
  return { stage, place, rewrite };
}

test("the earlier app's data opens whole, and reading changes nothing", async () => {
  const { stage, place } = await earlierApp();
  const before = contentsOf(stage.home);
  const view = await stage.debates.read(place);
  expect(said(view.entries)).toEqual([
    'Move them.\u2028The low field floods.',
    '',
    'We can borrow a trailer.',
    'Then it costs one morning.',
  ]);
  expect(view).toMatchObject({
    problems: [],
    state: { phase: 'stopped', round: 2, speakerIDs: ['codex-critic'] },
  });
  expect(view.artifacts).toMatchObject([{ path: 'files/turn-001.advocate.claude.md' }]);
  expect(await listDebates(stage.home)).toMatchObject([{ title: 'Moving the hives', turns: 2 }]);
  rmSync(join(stage.home, 'index'), { recursive: true, force: true });
  expect(contentsOf(stage.home)).toEqual(before);
});

test("the earlier app's debate resumes, with its old lines and unknown keys untouched", async () => {
  const { stage, place, rewrite } = await earlierApp();
  rewrite('conversation.json', (text) => text.replace('"title"', '"colour": "ochre", "title"'));
  const before = readFileSync(join(place.folder, 'transcript.jsonl'), 'utf8');
  const { entries, conversation } = await stage.run(place);
  expect(entries.at(-1)).toMatchObject({ turn: 5, round: 2, text: 'Économe2' });
  expect(stage.calls[0].prompt).toContain('We can borrow a trailer.');
  expect(conversation).toMatchObject({ colour: 'ochre', formatVersion: 1 });
  expect(readFileSync(join(place.folder, 'transcript.jsonl'), 'utf8').startsWith(before)).toBe(true);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\ufeff${text}`],
  ['capitals', (text) => text.replaceAll('"codex"', '"Codex"')],
  ['no final newline', (text) => text.trimEnd()],
  ['blank lines', (text) => `\n  \n${text}\n\n`],
])('files saved with %s read and resume like clean ones', async (_, save) => {
  const { stage, place, rewrite } = await earlierApp();
  const { conversation, entries } = await stage.debates.read(place);
  rewrite('conversation.json', save);
  rewrite('transcript.jsonl', save);
  expect(await stage.debates.read(place)).toMatchObject({ conversation, entries, problems: [] });
  expect(await stage.run(place)).toMatchObject({ entries: [...entries, { turn: 5 }], problems: [] });
});

test('a bad line is reported in its place and kept, and the rest opens', async () => {
  const { stage, place, rewrite } = await earlierApp();
  rewrite('transcript.jsonl', (text) => `${text.replace('\n\n', '\n{"turn": 9}\n')}{"text":"torn`);
  const { entries, problems } = await stage.run(place);
  expect(entries).toHaveLength(5);
  expect(problems).toMatchObject([
    { file: 'transcript.jsonl', line: 3, position: 2, message: expect.stringContaining('id: missing') },
    { line: 6, position: 4, message: expect.stringContaining('not valid JSON') },
  ]);
  expect(readFileSync(join(place.folder, 'transcript.jsonl'), 'utf8')).toContain('{"text":"torn\n');
});

test.each([
  ['corrupt', (text) => text.slice(0, 90), 'not valid JSON'],
  ['from a newer format', () => '{"formatVersion": 2, "seats": []}', 'format 2, from a newer Riff'],
  [
    'dated without a zone',
    (text) => text.replace('00Z', '00'),
    'createdAt: expected a date with its time zone',
  ],
])(
  'a conversation.json that is %s is listed with the reason, and never rewritten',
  async (_, change, words) => {
    const { stage, place, rewrite } = await earlierApp();
    rewrite('conversation.json', change);
    const before = contentsOf(place.folder);
    expect(await listDebates(stage.home)).toMatchObject([
      { readable: false, problem: expect.stringContaining(words) },
    ]);
    await expect(stage.run(place)).rejects.toThrow(words);
    await expect(stage.debates.update(place, { title: 'New' })).rejects.toThrow(words);
    expect(contentsOf(place.folder)).toEqual(before);
  },
);

test("the temporary file that the earlier app's crash left is read when it is the only copy", async () => {
  const { stage, place } = await earlierApp();
  const leftover = '.conversation.json.0A1B2C3D-0000-4000-8000-123456789ABC.tmp';
  renameSync(join(place.folder, 'conversation.json'), join(place.folder, leftover));
  expect((await stage.debates.read(place)).conversation.title).toBe('Moving the hives');
});

test('a folder checked out without its empty folders and files runs', async () => {
  const stage = fakeStage();
  const place = await stage.create();
  for (const name of ['files', 'agents', 'transcript.jsonl'])
    rmSync(join(place.folder, name), { recursive: true });
  expect((await stage.run(place)).entries).toHaveLength(4);
});

test("a copy is a debate of its own, and never speaks into the original's sessions", async () => {
  const stage = fakeStage();
  const place = await stage.create(['A'], { rounds: 1 });
  await stage.run(place);
  cpSync(place.folder, `${place.folder} copy`, { recursive: true });
  expect(await listDebates(stage.home)).toHaveLength(2);
  expect(await stage.debates.find(place.id)).toEqual(place);
  await expect(stage.debates.find(place.id.slice(0, 8))).rejects.toThrow('fits 2 debates');
  await stage.run(await stage.debates.find(`${place.id} copy`), { more: 1 });
  expect(stage.calls[1].sessionID).not.toBe(stage.calls[0].sessionID);
  expect((await stage.debates.read(place)).entries).toHaveLength(1);
});

test('an agent id from disk never becomes a path', async () => {
  const { stage, place, rewrite } = await earlierApp();
  rewrite('conversation.json', (text) => text.replace('codex-critic', '../../../escaped'));
  expect((await stage.run(place)).state.phase).toBe('finished');
  expect(Object.keys(contentsOf(stage.home)).join()).not.toContain('escaped');
});

test("deleting a conversation kept in the user's own folder leaves the rest of that folder", async () => {
  const { stage, place } = await earlierApp();
  const chosen = join(scratch(), 'My notes');
  renameSync(place.folder, chosen);
  writeFileSync(join(chosen, 'thesis.tex'), 'Years of work');
  const recents = join(stage.home, 'config', 'recent-conversations.json');
  writeFileSync(recents, JSON.stringify([{ id: place.id, url: `${pathToFileURL(chosen)}/` }]));
  await stage.debates.remove(await stage.debates.find(place.id));
  expect(Object.keys(contentsOf(chosen))).toEqual([join(chosen, 'thesis.tex')]);
  expect(await listDebates(stage.home)).toEqual([]);
});

test('artifacts of any name and type are listed, and no link or path leads out of files/', async () => {
  const stage = fakeStage();
  const place = await stage.create();
  const [files, outside] = [join(place.folder, 'files'), scratch()];
  writeFileSync(join(outside, 'secret.txt'), 'secret');
  mkdirSync(join(files, 'sub'));
  writeFileSync(join(files, 'sub', 'café plan.CSV'), '\ufeffa,b');
  writeFileSync(join(files, 'chart.svg'), '<svg/>');
  symlinkSync(outside, join(files, 'door'));
  symlinkSync(join(outside, 'secret.txt'), join(files, 'peek.txt'));

  const { artifacts } = await stage.debates.read(place);
  expect(artifacts.map(({ path }) => path).sort()).toEqual(['files/chart.svg', 'files/sub/café plan.CSV']);
  expect(await readArtifact(place.folder, 'files/sub/café plan.CSV')).toEqual({ kind: 'text', text: 'a,b' });
  expect(await readArtifact(place.folder, 'files/chart.svg')).toMatchObject({ kind: 'image' });
  for (const path of [
    'files/peek.txt',
    'files/door/secret.txt',
    'files/../conversation.json',
    join(outside, 'secret.txt'),
    'files',
  ]) {
    await expect(readArtifact(place.folder, path)).rejects.toThrow("not a file in this debate's files/");
  }
  appendFileSync(join(files, 'huge.log'), '');
  truncateSync(join(files, 'huge.log'), 33 * 2 ** 20);
  await expect(readArtifact(place.folder, 'files/huge.log')).rejects.toThrow('over 32 MB');
});
