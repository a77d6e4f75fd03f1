import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyListMessage } from '../../../src/core/contract/debate-list.ts';
import { followList } from '../../../src/core/debate/follow/list-feed.ts';
import { listDebates } from '../../../src/core/debate/listing.ts';
import {
  readSummaryCache,
  stampOf,
  summaryCacheFile,
  writeSummaryCache,
} from '../../../src/core/debate/store/summary-cache.ts';
import { acquireLock } from '../../../src/core/system/lock.ts';
import { storeDebate } from '../../e2e/support/stored-debate.ts';
import { contentsOf, copyFixture, fakeStage, scratch } from '../../support/fake-stage.ts';

const settled = (folder) => expect.poll(() => stampOf(folder)).toBeDefined();
const replaceIn = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
const titles = async (home) => (await listDebates(home)).map(({ title }) => title);

/** One finished debate, whose title in the cache is "Cached", so that a test can tell where a summary came from. */
async function cached() {
  const stage = fakeStage();
  const { home } = stage;
  const place = await stage.create(['A'], { rounds: 1, title: 'Tabs' });
  await stage.run(place);
  await settled(place.folder);
  await listDebates(home);
  const cache = readSummaryCache(home);
  cache.get(place.id).summary.title = 'Cached';
  await writeSummaryCache(home, cache);
  expect(await titles(home)).toEqual(['Cached']);
  return { stage, home, place, file: (name) => join(place.folder, name) };
}

const changes = {
  'another round': [({ stage, place }) => stage.run(place, { more: 1 }), [{ turns: 2 }]],
  'an edit that keeps the size and the time': [
    ({ file }) => {
      utimesSync(file('transcript.jsonl'), 1000, 1000);
      replaceIn(file('transcript.jsonl'), '"A1"', '"Z9"');
      utimesSync(file('transcript.jsonl'), 1000, 1000);
    },
    [{ preview: 'Z9' }],
  ],
  'a new title': [
    ({ file }) => replaceIn(file('conversation.json'), '"Tabs"', '"Owls"'),
    [{ title: 'Owls' }],
  ],
  'a broken set-up': [({ file }) => writeFileSync(file('conversation.json'), '{'), [{ readable: false }]],
  'a lost transcript': [({ file }) => rmSync(file('transcript.jsonl')), [{ turns: 0 }]],
  'a call on the judge': [
    ({ file }) =>
      appendFileSync(file('verdicts.jsonl'), '{"finishedAt":"2099-01-01T00:00:00Z","runtime":"claude"}\n'),
    [{ updatedAt: expect.stringMatching(/^2099/) }],
  ],
  'a run that has written nothing yet': [
    ({ file }) => acquireLock(file('.run'), 'run'),
    [{ state: { phase: 'running' } }],
  ],
  'a copy': [
    ({ home, place }) => cpSync(place.folder, join(home, 'conversations', 'zz'), { recursive: true }),
    [{ title: 'Cached' }, { id: 'zz', title: 'Tabs' }],
  ],
  'a new name for the folder': [
    ({ home, place }) => renameSync(place.folder, join(home, 'conversations', 'zz')),
    [{ id: 'zz' }],
  ],
  'a move out of the home': [
    ({ home, place }) => {
      const folder = join(dirname(home), 'elsewhere');
      renameSync(place.folder, folder);
      mkdirSync(join(home, 'config'), { recursive: true });
      const recents = [{ id: place.id, url: pathToFileURL(folder) }];
      writeFileSync(join(home, 'config', 'recent-conversations.json'), JSON.stringify(recents));
    },
    [{ folder: expect.stringMatching(/elsewhere$/) }],
  ],
  'a removal': [({ place }) => rmSync(place.folder, { recursive: true }), []],
};

test.each(Object.entries(changes))('the list notices %s', async (_, [change, expected]) => {
  const setUp = await cached();
  await change(setUp);
  // Past the moment in which a file is too new to be believed, so that the stamp itself must tell.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await listDebates(setUp.home)).toMatchObject(expected);
  expect(await listDebates(setUp.home)).toMatchObject(expected);
});

test.each(
  Object.entries({
    deleted: (file) => rmSync(dirname(file), { recursive: true }),
    empty: (file) => writeFileSync(file, ''),
    'cut short': (file) => writeFileSync(file, readFileSync(file).subarray(0, -20)),
    edited: (file) => replaceIn(file, 'Cached', 'Edited'),
    'from another release': (file) => replaceIn(file, /"riff":"[^"]+"/, '"riff":"0.0.0"'),
    'in another form': (file) => replaceIn(file, /"revision":\d+/, '"revision":0'),
  }),
)('a cache that is %s is made again', async (_, damage) => {
  const { home, place } = await cached();
  damage(summaryCacheFile(home));
  expect(await titles(home)).toEqual(['Tabs']);
  expect(readSummaryCache(home).get(place.id).summary.title).toBe('Tabs');
});

test('the list is right where no cache can be written, and when many write it at once', async () => {
  const { home } = await cached();
  const folder = dirname(summaryCacheFile(home));
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  expect(await titles(home)).toEqual(['Tabs']);
  rmSync(folder);
  await Promise.all(Array.from({ length: 8 }, () => listDebates(home)));
  expect(readSummaryCache(home).size).toBe(1);
  expect(statSync(summaryCacheFile(home)).mode & 0o077).toBe(0);
});

test('nothing is kept of a debate that is running, was written this instant, or is deleted', async () => {
  const { stage, home, place, file } = await cached();
  const lock = await acquireLock(file('.run'), 'run');
  await settled(place.folder);
  await listDebates(home);
  expect(readSummaryCache(home).size).toBe(0);

  await lock.release();
  vi.useFakeTimers({ toFake: ['Date'], now: statSync(file('.run')).ctimeMs });
  await listDebates(home).finally(() => vi.useRealTimers());
  expect(readSummaryCache(home).size).toBe(0);

  await settled(place.folder);
  await listDebates(home);
  expect(readFileSync(summaryCacheFile(home), 'utf8')).toContain('Tabs');
  await stage.debates.remove(place);
  expect(readFileSync(summaryCacheFile(home), 'utf8')).not.toContain('Tabs');
});

test('the cache gives what the files give, and listing changes no conversation', async () => {
  const home = scratch();
  const root = join(home, 'conversations');
  copyFixture('format-1', home);
  const [{ folder }] = await listDebates(home);
  // It holds a turn that a crash cut short, which would keep it out of the cache.
  rmSync(join(folder, '.run'), { recursive: true });
  await settled(folder);
  const before = contentsOf(root);
  const fromFiles = JSON.stringify(await listDebates(home));
  const written = statSync(summaryCacheFile(home));
  expect(JSON.stringify(await listDebates(home))).toBe(fromFiles);
  expect(statSync(summaryCacheFile(home)).ino).toBe(written.ino);
  expect(contentsOf(root)).toEqual(before);
  // If this must change, so must REVISION in summary-cache.ts.
  expect({ ...JSON.parse(fromFiles)[0], folder: '' }).toMatchInlineSnapshot(`
    {
      "decision": "Use tabs, as Advocate says.",
      "demo": false,
      "folder": "",
      "id": "af209bf2-d207-40cc-9da9-57e636b62874",
      "judging": false,
      "preview": "Critic in round 2.",
      "readable": true,
      "speakerNames": [
        "Advocate",
      ],
      "state": {
        "phase": "stopped",
        "round": 3,
        "rounds": 3,
        "speakerIDs": [
          "c8c7058e-ff71-42f4-a433-3a503e711ec0",
        ],
      },
      "title": "Tabs or spaces?",
      "turns": 5,
      "updatedAt": "2027-01-02T14:48:17Z",
    }
  `);
});

test('a long list sends the newest and the selected first, checked, and then all', async () => {
  const { home, debates } = fakeStage();
  const folders = [];
  for (let n = 0; n < 90; n++) folders.push(await storeDebate(home, { title: `N${n}`, daysAgo: n }));
  await settled(folders[89]);
  await listDebates(home);
  replaceIn(join(folders[0], 'conversation.json'), '"N0"', '"Edited"');
  rmSync(folders[1], { recursive: true });

  const messages = [];
  for await (const message of followList(home, debates.runs, undefined, 'n80')) {
    messages.push(message);
    if (message.type === 'snapshot') break;
  }
  const first = applyListMessage([], messages[0]).map(({ title }) => title);
  expect(first).toHaveLength(20);
  expect([first[0], first[1], first.at(-1)]).toEqual(['Edited', 'N2', 'N80']);
  expect(messages.reduce(applyListMessage, [])).toEqual(await listDebates(home));
});

test('a list that cannot be read fails the subscription', async () => {
  const { home, debates } = fakeStage();
  mkdirSync(home);
  symlinkSync('conversations', join(home, 'conversations'));
  await expect(followList(home, debates.runs).next()).rejects.toThrow(/ELOOP/);
});
