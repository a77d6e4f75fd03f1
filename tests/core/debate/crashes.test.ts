import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { orders } from '../../../src/core/contract/conversation.ts';
import { fillsTurn } from '../../../src/core/contract/entry.ts';
import { contentsOf, fakeStage, said, scratch } from '../../support/fake-stage.ts';

// Every write of the store passes `disk.onWrite` first, which may look at the folder or throw.
const disk = vi.hoisted(() => ({ onWrite: undefined }));

vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const watched =
    (name) =>
    async (path, data, ...rest) => {
      disk.onWrite?.(path, name === 'appendFile' ? data : undefined);
      return fs[name](path, data, ...rest);
    };
  async function open(path, ...rest) {
    const file = await fs.open(path, ...rest);
    const append = file.appendFile.bind(file);
    file.appendFile = async (data) => {
      disk.onWrite?.(path, data);
      return append(data);
    };
    return file;
  }
  return {
    ...fs,
    open,
    appendFile: watched('appendFile'),
    writeFile: watched('writeFile'),
    rm: watched('rm'),
  };
});

vi.mock('write-file-atomic', async (original) => {
  const { default: writeFile } = await original();
  return {
    default: async (path, ...rest) => {
      disk.onWrite?.(path);
      return writeFile(path, ...rest);
    },
  };
});

afterEach(() => {
  disk.onWrite = undefined;
});

/** Locks die with their process. Other writes are under way, so a file may vanish while it is being copied. */
function copyAsIfKilled(from, to) {
  try {
    cpSync(from, to, { recursive: true, filter: (path) => !path.endsWith('.lock') });
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    copyAsIfKilled(from, to);
  }
}

async function cutsOfOneRun(stage, place, tornAt) {
  const store = scratch();
  const shown = [];
  const cuts = [];
  const unlisten = stage.debates.runs.listen(
    place.folder,
    (change) => change?.entry && shown.push(change.entry.id),
  );
  const cut = () => {
    const folder = join(store, `${cuts.length}`);
    copyAsIfKilled(place.folder, folder);
    cuts.push({ folder, shown: [...shown], sessions: new Map(stage.sessions) });
    return folder;
  };
  disk.onWrite = (path, appended) => {
    cut();
    if (!appended) return;
    const bytes = Buffer.from(appended);
    const torn = path.replace(place.folder, cut());
    writeFileSync(torn, bytes.subarray(0, Math.ceil(bytes.length * tornAt)), { flag: 'a' });
  };
  await stage.run(place);
  disk.onWrite = undefined;
  unlisten();
  return cuts;
}

test('cut at any write, or in the middle of one, a debate loses, repeats and withholds nothing', async () => {
  const sizes = fc.record({
    seats: fc.integer({ min: 1, max: 3 }),
    rounds: fc.integer({ min: 1, max: 2 }),
    order: fc.constantFrom(...orders),
    tornAt: fc.double({ min: 0.01, max: 0.9999, noNaN: true }),
  });
  const holds = async ({ seats, rounds, order, tornAt }) => {
    const stage = fakeStage(({ name, round }) => `Point ${name}${round} 日本語`);
    const names = ['A', 'B', 'C'].slice(0, seats);
    const place = await stage.create(names, { rounds, order });
    const everyTurn = [1, 2]
      .slice(0, rounds)
      .flatMap((round) => names.map((name) => `Point ${name}${round} 日本語`));
    const cuts = await cutsOfOneRun(stage, place, tornAt);
    expect(cuts.length).toBeGreaterThan(everyTurn.length * 4);

    for (const { folder, shown, sessions } of cuts) {
      rmSync(place.folder, { recursive: true });
      cpSync(folder, place.folder, { recursive: true });
      Object.assign(stage, { sessions, calls: [] });
      const before = contentsOf(place.folder);
      const found = await stage.debates.read(place);
      expect(contentsOf(place.folder)).toEqual(before);
      expect(found.entries.filter(fillsTurn).map(({ id }) => id)).toEqual(expect.arrayContaining(shown));

      const { entries } = await stage.run(place);
      expect(entries.slice(0, found.entries.length)).toEqual(found.entries);
      // A side-by-side reply that was finished is kept, and so stands before one that had to be given again.
      const inOrder = (texts) => (order === 'round-robin' ? texts : texts.toSorted());
      expect(inOrder(said(entries.filter(fillsTurn)))).toEqual(inOrder(everyTurn));
      for (const { name, round, history } of stage.calls) {
        const heard = [...history.join().matchAll(/round="\d+">\n(Point .*)/g)].map(([, text]) => text);
        const blind = order === 'all-at-once' || (order === 'blind-opening' && round === 1);
        const earlier = everyTurn.slice(0, everyTurn.indexOf(`Point ${blind ? 'A' : name}${round} 日本語`));
        expect(inOrder(heard)).toEqual(inOrder(earlier.filter((text) => !text.includes(name))));
      }
    }
  };
  await fc.assert(fc.asyncProperty(sizes, holds), {
    seed: 7,
    numRuns: 5,
    examples: orders.map((order) => [{ seats: 2, rounds: 2, order, tornAt: 0.5 }]),
  });
}, 180_000);

function fillDiskDuringFirstReply(code) {
  const full = () => {
    throw Object.assign(new Error(code), { code });
  };
  return fakeStage(({ name, round }) => {
    if (name === 'A' && round === 1) disk.onWrite = full;
  });
}

test.each([
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the disk is read-only'],
])('on %s the debate waits with the reply, and goes on once it can be written', async (code, words) => {
  const stage = fillDiskDuringFirstReply(code);
  const place = await stage.create();
  const { ended } = await stage.debates.start(place);
  const recorder = stage.debates.runs.recorderOf(place.folder);
  await vi.waitFor(() => expect(recorder.snapshot().live[0].wait.reason).toContain(words));
  expect(recorder.snapshot()).toMatchObject({ entries: [], live: [{ text: 'A1' }] });
  expect(stage.calls).toHaveLength(1);

  disk.onWrite = undefined;
  await ended;
  const { entries, problems } = await stage.debates.read(place);
  expect([said(entries), problems]).toEqual([['A1', 'B1', 'A2', 'B2'], []]);
});

test('quitting while the disk is full leaves every reply somewhere else, and says where', async () => {
  const stage = fakeStage(() => {
    disk.onWrite = (path) => {
      if (path.startsWith(stage.home)) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    };
  });
  const place = await stage.create(['A', 'B'], { order: 'all-at-once' });
  await stage.debates.start(place);
  const recorder = stage.debates.runs.recorderOf(place.folder);
  await vi.waitFor(() => expect(recorder.snapshot().live).toMatchObject([{ wait: {} }, { done: true }]));
  const { message } = await stage.debates.runs.close().catch((error) => error);
  const paths = [...message.matchAll(/It is in (\S+):/g)].map(([, path]) => path);
  expect(paths.map((path) => JSON.parse(readFileSync(path, 'utf8')))).toMatchObject([
    { text: 'A1', turn: 1 },
    { text: 'B1', turn: 2 },
  ]);
  for (const path of paths) rmSync(join(path, '..'), { recursive: true });
});
