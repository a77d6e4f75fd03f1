// From the last byte of one reply to the next model request, as the model's server sees them.
import type { MainRuntime } from '../src/core/contract/runtime.ts';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, ms } from './support/benchmark.ts';
import { debateByProcesses } from './support/process-per-turn.ts';
import { inWorld, newDebate, requireTurns } from './support/riff.ts';

const ROUNDS = 7;
const REPEATS = 3;
const TARGET = 3;

const lineUps: Record<string, MainRuntime[]> = {
  claude: ['claude', 'claude'],
  codex: ['codex', 'codex'],
  mixed: ['claude', 'codex'],
};

/** The mean gap in each round after the first, so that a mixed debate counts both directions alike. */
function gapsByRound({ model: { requests } }: World, seats: number): number[] {
  const gaps = requests.map(({ at }, turn) => at - (requests[turn - 1]?.doneAt ?? Number.NaN));
  return Array.from({ length: ROUNDS - 1 }, (_, index) => {
    const round = gaps.slice((index + 1) * seats, (index + 2) * seats);
    return round.reduce((sum, gap) => sum + gap) / seats;
  });
}

export const handOver: Benchmark = async function* (writer) {
  for (const [label, runtimes] of Object.entries(lineUps)) {
    const measure = (debate: typeof debateByProcesses | typeof newDebate) =>
      inWorld(writer, async (world) => {
        await debate(world, writer.question(), runtimes, ROUNDS);
        requireTurns(world, ROUNDS * runtimes.length);
        return gapsByRound(world, runtimes.length);
      });

    // In turns, so that a change in the machine's load falls on both.
    const riff: number[] = [];
    const baseline: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      riff.push(...(await measure(newDebate)));
      baseline.push(...(await measure(debateByProcesses)));
    }
    const ratio = median(baseline) / median(riff);
    yield {
      label,
      riff: `${ms(median(riff))} (${ratio.toFixed(1)}x shorter)`,
      baseline: `a process per turn: ${ms(median(baseline))}`,
      target: { text: `${TARGET}x (goal 5x)`, met: ratio >= TARGET },
    };
  }
};
