// From the last byte of one reply to the next model request, as the model's server sees them.
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { Runtimes } from '../src/core/agents/runtimes.ts';
import type { MainRuntime } from '../src/core/contract/runtime.ts';
import { defaultSettings } from '../src/core/contract/settings.ts';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, ms } from './support/benchmark.ts';
import { debateByProcesses } from './support/process-per-turn.ts';
import { inWorld, newDebate, requireTurns } from './support/riff.ts';

const ROUNDS = 7;
const REPEATS = 3;
const TARGET = 5;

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

/**
 * The floor: the same confined sessions, each sent the last reply at once, with nothing saved, checked or shown.
 * `endings` gains the time that each CLI took to say that its turn was over.
 */
const debateBySessions =
  (endings: number[]) =>
  async ({ env, home, model }: World, question: string, names: MainRuntime[], rounds: number) => {
    const runtimes = new Runtimes({ env, settings: async () => defaultSettings });
    const access = { writeFolder: await mkdtemp(join(home, 'files-')), readFolders: [], webSearch: false };
    const sessions = names.map((runtime) => runtimes.open({ runtime, access, systemPrompt: 'Debate.' }));
    try {
      let said = question;
      for (let round = 0; round < rounds; round++)
        for (const session of sessions) {
          said = (await session.send(said, new AbortController().signal, () => {})).text;
          if (round > 0) endings.push(performance.now() - (model.requests.at(-1)?.doneAt ?? Number.NaN));
        }
    } finally {
      await Promise.all(sessions.map((session) => session.close()));
    }
  };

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
    const floor: number[] = [];
    const endings: number[] = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      riff.push(...(await measure(newDebate)));
      baseline.push(...(await measure(debateByProcesses)));
      floor.push(...(await measure(debateBySessions(endings))));
    }
    const ratio = median(baseline) / median(riff);
    yield {
      label,
      riff: `${ms(median(riff))} (${ratio.toFixed(1)}x shorter)`,
      baseline: `a process per turn: ${ms(median(baseline))}`,
      target: { text: `${TARGET}x`, met: ratio >= TARGET },
    };
    yield {
      label: '  above the floor',
      riff: `${(median(riff) / median(floor)).toFixed(2)}x`,
      baseline: `the CLIs alone: ${ms(median(floor))} (${(median(baseline) / median(floor)).toFixed(1)}x shorter)`,
    };
    if (new Set(runtimes).size > 1) continue;
    yield {
      label: '  within the floor',
      riff: `ending a turn: ${ms(median(endings))}`,
      baseline: `beginning the next: ${ms(median(floor) - median(endings))}`,
    };
  }
};
