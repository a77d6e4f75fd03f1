import { beforeEach, expect, test, vi } from 'vitest';
import { buildRows } from '../../../src/renderer/features/chat/rows.ts';
import { watchDebate } from '../../../src/renderer/features/chat/watch.ts';

const subscriptions = vi.hoisted((): { send(message: unknown): void; stop(): void }[] => []);
vi.mock('../../../src/renderer/connection/index.ts', () => ({
  api: {},
  follow(_open, send) {
    const stop = vi.fn();
    subscriptions.push({ send, stop });
    return stop;
  },
}));

const frames: (() => void)[] = [];
vi.stubGlobal('requestAnimationFrame', (callback) => frames.push(callback));
function paint() {
  for (const callback of frames.splice(0)) callback();
}

const snapshot = (text) => ({ type: 'snapshot', view: { entries: [], live: [{ id: 't', text }] } });
const delta = (seq, text) => ({
  type: 'change',
  seq,
  change: { type: 'turn-event', turnID: 't', event: { type: 'text', text } },
});

let shown: string[];
let stop: () => void;
beforeEach(() => {
  subscriptions.length = 0;
  shown = [];
  stop = watchDebate('id', (view) => shown.push(view.live[0].text), vi.fn());
});

test('the changes of one frame are shown together', () => {
  for (const message of [snapshot('a'), delta(1, 'b'), delta(2, 'c')]) subscriptions[0].send(message);
  paint();
  expect(shown).toEqual(['abc']);
});

test('a gap in the numbers fetches a new snapshot', () => {
  for (const message of [snapshot('a'), delta(2, 'c')]) subscriptions[0].send(message);
  paint();
  expect(subscriptions[0].stop).toHaveBeenCalled();
  for (const message of [snapshot('abc'), delta(1, 'd')]) subscriptions[1].send(message);
  paint();
  expect(shown).toEqual(['a', 'abcd']);
});

test('a chat that was left does not show its last frame over the next', () => {
  subscriptions[0].send(snapshot('a'));
  stop();
  paint();
  expect(shown).toEqual([]);
});

test('rows open each round once, around the user’s entries, and place problems', () => {
  const problems = [1, undefined, 99].map((position) => ({ file: 'f', message: 'm', position }));
  const rows = buildRows([{ round: 1 }, { round: 0 }, { round: 1 }], [2], problems);
  expect(rows.map((row) => row.key + (row.opens ? ` opens ${row.opens}` : ''))).toEqual([
    'question',
    'problem 1',
    'turn 0 opens 1',
    'problem 0',
    'turn 1',
    'turn 2',
    'problem 2',
    'turn 3 opens 2',
    'end',
  ]);
});
