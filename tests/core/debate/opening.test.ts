import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withPage } from '../../../src/core/contract/debate-view.ts';
import { followDebate } from '../../../src/core/debate/follow/debate-feed.ts';
import { inPages, previewOf } from '../../../src/core/debate/follow/opening.ts';
import { progressOf } from '../../../src/core/debate/progress.ts';
import { storeDebate } from '../../e2e/support/stored-debate.ts';
import { contentsOf, fakeStage } from '../../support/fake-stage.ts';

const seed = 8;

test('pages add up to the snapshot, whatever a broken connection left behind', async () => {
  const entries = fc.array(fc.record({ text: fc.string({ maxLength: 900, size: 'max' }) }), {
    maxLength: 30,
  });
  await fc.assert(
    fc.asyncProperty(entries, entries, fc.integer({ min: 1, max: 5000 }), async (sent, left, pageChars) => {
      let received = left;
      const types = [];
      for await (const message of inPages({ entries: sent }, pageChars)) {
        const page = message.entries ?? message.view.entries;
        expect(page.slice(0, -1).reduce((sum, { text }) => sum + text.length, 0)).toBeLessThan(pageChars);
        received = withPage(received, message.from, page);
        types.push(message.type);
      }
      expect(received).toEqual(sent);
      expect(types.indexOf('snapshot')).toBe(types.length - 1);
    }),
    { seed },
  );
});

/** The transcript that a run would write, were these the things that happened. */
function play(conversation, events) {
  const entries = [];
  for (const event of events) {
    const { due, round, answers } = progressOf(conversation, entries);
    const time = '2026-05-26T09:14:03Z';
    const turn = entries.length + 1;
    const blank = { id: `e${turn}`, turn, speakerName: 'N', text: 'naïve 語', attachments: [] };
    const speaker = event.to ? { speakerID: 'user', round: 0 } : { speakerID: due[0]?.id, round, answers };
    const usage = { inputTokens: 1, outputTokens: 0 };
    if (speaker.speakerID)
      entries.push({ ...blank, startedAt: time, finishedAt: time, usage, ...speaker, ...event });
  }
  return entries;
}

test('a preview, cut at any byte, is the end of the debate and stands where the whole does', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A', 'B', 'C']);
  const [file, transcript] = ['conversation.json', 'transcript.jsonl'].map((name) =>
    join(place.folder, name),
  );
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  const event = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom({}, {}, { stance: { shift: 'same', position: 'P' } }) },
    { weight: 2, arbitrary: fc.constantFrom({ error: 'Broke' }, { interrupted: true }, { skipped: true }) },
    {
      weight: 1,
      arbitrary: fc.record({ to: fc.constantFrom('everyone', ...stored.agents.map(({ id }) => id)) }),
    },
  );
  const setup = fc.record({
    maxRounds: fc.integer({ min: 10, max: 40 }),
    order: fc.constantFrom('round-robin', 'all-at-once'),
    budget: fc.constantFrom(undefined, undefined, { tokens: 60 }),
  });
  const events = fc.array(event, { minLength: 40, maxLength: 120, size: 'max' });
  const phases = new Set();
  await fc.assert(
    fc.asyncProperty(setup, events, fc.integer({ min: 1, max: 4000 }), async (setup, events, bytes) => {
      const conversation = { ...stored, ...setup };
      writeFileSync(file, JSON.stringify(conversation));
      const lines = play(conversation, events).map((entry) => `${JSON.stringify(entry)}\r\n`);
      writeFileSync(transcript, lines.join(''));
      const [preview, whole] = [
        await previewOf(place.folder, { bytes, turns: 1 }),
        await stage.debates.read(place),
      ];
      if (!preview) return;
      phases.add(preview.state.phase);
      expect(preview).toEqual({ ...whole, entries: whole.entries.slice(-preview.entries.length) });
    }),
    { seed, numRuns: 100 },
  );
  expect([...phases].sort()).toEqual(['finished', 'paused', 'stopped']);
});

test('a long debate opens with its end, unless that holds an unreadable line, and is left as it was', async () => {
  const stage = fakeStage();
  const lines = Array.from({ length: 300 }, (_, index) => ({ text: `${index} `.repeat(500) }));
  const folder = await storeDebate(stage.home, { title: 'Long', rounds: 150, lines });
  async function opening() {
    const messages = [];
    for await (const message of followDebate(folder, stage.debates.runs))
      if (messages.push(message) && message.type === 'snapshot') break;
    return messages;
  }
  const before = contentsOf(folder);
  const [preview, ...rest] = await opening();
  expect(preview).toMatchObject({ type: 'preview', view: { state: { phase: 'finished', round: 150 } } });
  expect(preview.view.entries.length).toBeLessThan(60);
  expect(rest.length).toBeGreaterThan(2);
  expect(rest.flatMap((message) => message.entries ?? message.view.entries)).toMatchObject(lines);
  expect(contentsOf(folder)).toEqual(before);

  appendFileSync(join(folder, 'transcript.jsonl'), '{"torn');
  const torn = await opening();
  expect(torn[0].type).toBe('page');
  expect(torn.at(-1).view.problems).toMatchObject([{ line: 301, position: 300 }]);
});
