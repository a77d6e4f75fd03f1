// Three roles and three rounds on a one-second model: all at once, against a process per turn.
import type { MainRuntime } from '../src/core/contract/runtime.ts';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, ms } from './support/benchmark.ts';
import { debateByProcesses } from './support/process-per-turn.ts';
import { inWorld, newDebate, requireTurns } from './support/riff.ts';

const SEATS: MainRuntime[] = ['claude', 'codex', 'claude'];
const ROUNDS = 3;
const REPEATS = 3;
const TARGET = 2.5;

export const sideBySide: Benchmark = async function* (writer) {
  const time = (debate: (world: World, question: string) => Promise<unknown>) =>
    inWorld(writer, async (world) => {
      world.model.setScript(() => ({ text: writer.reply(), chunks: 40, waitMs: 1000 }));
      const start = performance.now();
      await debate(world, writer.question());
      requireTurns(world, ROUNDS * SEATS.length);
      return performance.now() - start;
    });

  const riff: number[] = [];
  const baseline: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    riff.push(
      await time((world, question) => newDebate(world, question, SEATS, ROUNDS, '--order', 'all-at-once')),
    );
    baseline.push(await time((world, question) => debateByProcesses(world, question, SEATS, ROUNDS)));
  }
  const ratio = median(baseline) / median(riff);
  yield {
    label: 'all at once',
    riff: `${ms(median(riff))} (${ratio.toFixed(1)}x sooner)`,
    baseline: `a process per turn: ${ms(median(baseline))}`,
    target: { text: `${TARGET}x`, met: ratio >= TARGET },
  };
};
