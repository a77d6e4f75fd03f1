import fc from 'fast-check';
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

const snapshot = (text) => ({ type: 'snapshot', from: 0, view: { entries: [], live: [{ id: 't', text }] } });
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

test('a preview shows until the pages are whole, and a broken connection takes nothing away', () => {
  const views = [];
  watchDebate('id', ({ entries }, partial) => views.push([entries.join(''), partial]), vi.fn());
  const preview = { type: 'preview', view: { entries: ['d'] } };
  const page = (from, entries) => ({ type: 'page', from, entries: [...entries] });
  const last = (from, entries) => ({ type: 'snapshot', from, view: { entries: [...entries] } });
  const connections = [
    [preview, page(0, 'ab'), page(2, 'c'), last(3, 'd')],
    [preview, page(0, 'xy'), page(2, 'z')],
    [preview, page(0, 'a'), last(1, 'e')],
  ];
  for (const message of connections.flat()) {
    subscriptions[1].send(message);
    paint();
  }
  expect(views).toEqual([
    ['d', true],
    ['abcd', false],
    ['ae', false],
  ]);
});

test('every row has a key of its own, which earlier turns do not change', () => {
  const turns = fc.array(fc.record({ id: fc.constantFrom('a', 'b', 'c', 'end'), round: fc.nat(3) }));
  const keysOf = (entries) => buildRows(entries, [], []).map(({ key }) => key);
  fc.assert(
    fc.property(turns, turns, (earlier, later) => {
      const keys = keysOf([...earlier, ...later]);
      expect(new Set(keys).size).toBe(keys.length);
      expect(keys.slice(earlier.length + 1)).toEqual(keysOf(later).slice(1));
    }),
    { seed: 8 },
  );
});

test('rows open each round once, around the user’s entries, and place problems', () => {
  const problems = [1, undefined, 99].map((position) => ({ file: 'f', message: 'm', position }));
  const turns = [1, 0, 1, 2].map((round, index) => ({ id: `turn ${index}`, round }));
  const rows = buildRows(turns.slice(0, 3), turns.slice(3), problems);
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
