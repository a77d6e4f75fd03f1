import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReview } from '../../../src/core/builds/review.ts';
import { readyTasks } from '../../../src/core/builds/run-plan.ts';
import { orderFault } from '../../../src/core/contract/plan.ts';

const finding = (text, more = {}) => ({ id: null, text, blocking: true, status: 'open', ...more });
const answer = (approved, findings, earlier = []) =>
  readReview(
    `I read {the code}.\n\n\`\`\`json\n${JSON.stringify({ tree: 'abc', approved, summary: '', findings }, null, 2)}\n\`\`\``,
    'abc',
    earlier,
  );

test('an approval that comes with an open, blocking finding is no approval', () => {
  expect(answer(true, [finding('It crashes')]).approved).toBe(false);
  expect(answer(true, [finding('Rename it', { blocking: false })]).approved).toBe(true);
});

test('findings keep their ids, and none can be dropped in silence', () => {
  const { findings } = answer(false, [finding('One'), finding('Two')]);
  const next = answer(
    false,
    [finding('Three', { id: 'F7' }), finding('Two'), finding('One, mended', { id: 'f1', status: 'fixed' })],
    findings,
  );
  expect(next.findings.map(({ id, status, reviews }) => `${id} ${status} ${reviews}`)).toEqual([
    'F1 fixed 0',
    'F2 open 2',
    'F3 open 1',
  ]);
  expect(() => answer(true, [], findings)).toThrow('F1 is missing');
});

test('a plan is refused exactly when its tasks could not all be run', () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(6), { maxLength: 2 }), { minLength: 1, maxLength: 6 });
  const holds = (graph) => {
    const tasks = graph.map((needs, index) => ({
      id: `t${index}`,
      status: 'pending',
      dependencies: needs.map((n) => `t${n}`),
    }));
    for (const _ of tasks) for (const ready of readyTasks({ tasks }, false)) ready.status = 'completed';
    expect(orderFault(tasks) === undefined).toBe(tasks.every(({ status }) => status === 'completed'));
  };
  fc.assert(fc.property(graphs, holds), { seed: 4, numRuns: 500 });
});
