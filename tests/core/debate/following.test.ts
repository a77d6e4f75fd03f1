import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyListMessage } from '../../../src/core/contract/debate-list.ts';
import { applyDebateChange } from '../../../src/core/contract/debate-view.ts';
import { followDebate } from '../../../src/core/debate/follow/debate-feed.ts';
import { followList } from '../../../src/core/debate/follow/list-feed.ts';
import { DebateReader } from '../../../src/core/debate/store/debate-reader.ts';
import { fakeStage, said, untilAborted } from '../../support/fake-stage.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

function consume(open, reduce) {
  const stopper = new AbortController();
  const seen = { value: undefined, error: undefined, snapshots: 0 };
  const done = (async () => {
    for await (const message of open(stopper.signal)) {
      if (message.type === 'snapshot') seen.snapshots++;
      seen.value = reduce(seen.value, message);
    }
  })().catch((error) => {
    seen.error = error;
  });
  onTestFinished(() => {
    stopper.abort();
    return done;
  });
  return seen;
}

function follow(stage, place) {
  let seq = 0;
  return consume(
    (signal) => followDebate(place.folder, stage.debates.runs, signal),
    (view, message) => {
      seq = message.type === 'snapshot' ? 0 : seq + 1;
      if (message.type === 'snapshot') return message.view;
      expect(message.seq).toBe(seq);
      return applyDebateChange(view, message.change);
    },
  );
}

const watchers = [
  ['the process that runs it', (stage) => stage],
  ['another process', (stage) => fakeStage(undefined, { home: stage.home })],
];

test.each(watchers)('from %s, a debate streams, stops and ends as it is on disk', async (_, watcherOf) => {
  const stage = fakeStage(({ name, round, emit, signal, spec }) => {
    if (name !== 'B' || round !== 1) return;
    writeFileSync(join(spec.access.writeFolder, 'plan.md'), '# Plan');
    for (let word = 0; word < 500; word++) emit({ type: 'text', text: 'w ' });
    return untilAborted(signal);
  });
  const watcher = watcherOf(stage);
  const place = await stage.create();
  const seen = follow(watcher, place);
  await eventually(() => expect(seen.value.state.phase).toBe('ready'));

  await stage.debates.start(place);
  const streaming = {
    state: { phase: 'running' },
    live: [{ text: 'w '.repeat(500) }],
    artifacts: [{ path: 'files/plan.md' }],
  };
  await eventually(() => expect(seen.value).toMatchObject(streaming));
  const latecomer = follow(watcher, place);
  await eventually(() => expect(latecomer.value).toMatchObject(streaming));

  await watcher.debates.runs.stop(place);
  await eventually(() => expect(seen.value).toMatchObject({ state: { phase: 'stopped' }, live: [] }));
  stage.reply = undefined;
  const finished = await stage.run(place);
  await eventually(() => expect([seen.value, latecomer.value]).toEqual([finished, finished]));
  expect(seen).toMatchObject({ snapshots: 1, error: undefined });
});

test('an edit by hand shows, and so does deletion', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A'], { rounds: 1 });
  await stage.run(place);
  const seen = follow(stage, place);
  await eventually(() => expect(said(seen.value.entries)).toEqual(['A1']));
  const transcript = join(place.folder, 'transcript.jsonl');
  writeFileSync(transcript, readFileSync(transcript, 'utf8').replace('"A1"', '"Mended"'));
  await eventually(() => expect(said(seen.value.entries)).toEqual(['Mended']));
  rmSync(place.folder, { recursive: true });
  await eventually(() => expect(seen.error?.code).toBe('NOT_FOUND'));
});

test.each(watchers)(
  'from %s, the list shows debates as they come, run, change and go',
  async (_, watcherOf) => {
    const stage = fakeStage(({ signal }) => untilAborted(signal));
    const old = await stage.create();
    const { runs } = watcherOf(stage).debates;
    const seen = consume((signal) => followList(stage.home, runs, signal), applyListMessage);
    await eventually(() => expect(seen.value).toMatchObject([{ id: old.id }]));
    cpSync(old.folder, join(old.folder, '..', 'copy'), { recursive: true });
    await eventually(() => expect(seen.value).toHaveLength(2));

    const summary = () => seen.value.find(({ id }) => id === old.id);
    await stage.debates.update(old, { title: 'Renamed' });
    await eventually(() => expect(summary().title).toBe('Renamed'));
    await stage.debates.start(old);
    await eventually(() =>
      expect(summary()).toMatchObject({ state: { phase: 'running' }, speakerNames: ['A'] }),
    );
    await stage.debates.remove(old);
    await eventually(() => expect(seen.value).toMatchObject([{ id: 'copy' }]));
  },
);

test('a reader beside a run shares its entries, keeps the problems, and goes back to the file after it', async () => {
  const stage = fakeStage(({ round, signal }) => (round === 2 ? untilAborted(signal) : undefined));
  const place = await stage.create();
  writeFileSync(join(place.folder, 'transcript.jsonl'), '{"torn');
  const { runs } = stage.debates;
  const recorded = () => runs.recorderOf(place.folder)?.transcript;
  const reader = new DebateReader(place.folder, { recorded });
  await reader.read();
  await stage.debates.start(place);
  await reader.read();
  await eventually(() => expect(stage.calls).toHaveLength(3));
  const during = await reader.read();
  expect(during.entries).toBe(recorded().records);
  expect(during.problems).toMatchObject([{ line: 1 }]);
  await runs.stop(place);
  expect(await reader.read()).toEqual(await new DebateReader(place.folder).read());
});
