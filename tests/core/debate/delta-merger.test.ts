import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { applyDebateChange } from '../../../src/core/contract/debate-view.ts';
import { DeltaMerger } from '../../../src/core/debate/follow/delta-merger.ts';

vi.useFakeTimers();

function sentOf(steps) {
  const sent = [];
  const merger = new DeltaMerger((change) => sent.push(change));
  for (const { turnID, event, waitMs } of steps) {
    merger.add({ type: 'turn-event', turnID, event });
    vi.advanceTimersByTime(waitMs);
  }
  const atOnce = sent.length;
  vi.runAllTimers();
  return { sent, atOnce };
}

const token = (waitMs) => ({ turnID: 'a', event: { type: 'text', text: 'word' }, waitMs });

test('slow text is never held back, and fast text goes once a frame', () => {
  expect(sentOf([token(20), token(20), token(0)]).atOnce).toBe(3);
  expect(sentOf(Array(1000).fill(token(1))).sent.length).toBeLessThan(70);
});

test('joined changes lead to the turns that the single ones do', () => {
  const event = fc.oneof(
    { weight: 5, arbitrary: fc.string().map((text) => ({ type: 'text', text })) },
    fc.nat(9).map((keep) => ({ type: 'restart', keep })),
    fc.constant({ type: 'wait', wait: { reason: 'Busy' } }),
  );
  const step = fc.record({ turnID: fc.constantFrom('a', 'b'), event, waitMs: fc.nat(20) });
  const start = { live: ['a', 'b'].map((id) => ({ id, text: '', tools: [] })) };
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const single = steps.map((change) => ({ type: 'turn-event', ...change }));
      expect(sentOf(steps).sent.reduce(applyDebateChange, start)).toEqual(
        single.reduce(applyDebateChange, start),
      );
    }),
    { seed: 20_270_102 },
  );
});
