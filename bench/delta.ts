// The CPU time that one delta costs 100 kB into a reply, against the same delta at the reply's start.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, type Result } from './support/benchmark.ts';
import { inWorld, riff, rolesOn, untilEnded } from './support/riff.ts';
import { cpuMeter } from './support/smoothness.ts';
import { seatStandIn, stream } from './support/stand-in.ts';
import { inWindow } from './support/window.ts';
import type { Writer } from './support/writer.ts';

const DEPTH = 100_000;
const DELTAS = 50;
/** More than a frame, so that each delta is sent and drawn by itself. */
const EVERY_MS = 20;
const SETTLE_MS = 300;
const TARGET = 2;
const REPEATS = 3;
const LAST_WORD = 'zqz';

interface Shape {
  name: string;
  opening: string;
  /** Repeated to reach the depth, and timed once before that and once after. */
  sample: string;
}

/** Milliseconds of CPU time so far, by where they were spent. */
type Meters = Record<string, () => Promise<number>>;

interface Host {
  meters: Meters;
  /** Resolves once the word has come out at the far end. */
  shown(word: string): Promise<unknown>;
}

const shapesOf = (writer: Writer): Shape[] => [
  { name: 'reply', opening: '', sample: `${writer.reply()}\n\n` },
  { name: 'code', opening: '```ts\n', sample: writer.code(15) },
];

/** Of its main thread. Linux only. */
const cpuOf = (pid?: number) => async () =>
  Number.parseInt(await readFile(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6;

/** Seats an agent that times its own turns. The first of them only warms the code up. */
async function seatTimer(world: World, shapes: Shape[], host: () => Host) {
  const plan = [...shapes.slice(0, 1), ...shapes.flatMap((shape) => Array<Shape>(REPEATS).fill(shape))];
  const costs = new Map<string, { first: number; deep: number }[]>();
  let [turns, words] = [0, 0];
  await seatStandIn(world, async (say) => {
    const { meters, shown } = host();
    const { name, opening, sample } = plan[turns++] as Shape;
    const read = () => Promise.all(Object.values(meters).map((meter) => meter()));
    async function time(lead: string) {
      const word = `${LAST_WORD}${words++}`;
      say(`${lead}${word}\n\n`);
      await shown(word);
      await sleep(SETTLE_MS);
      const before = await read();
      const deltas = await stream(say, sample, Math.ceil(sample.length / DELTAS), EVERY_MS);
      await sleep(EVERY_MS);
      return (await read()).map((after, meter) => (after - (before[meter] ?? 0)) / deltas);
    }
    const first = await time(opening);
    const deep = await time(sample.repeat(DEPTH / sample.length));
    say(`${LAST_WORD}end${turns}\n`);
    await shown(`${LAST_WORD}end${turns}`);
    for (const [meter, place] of turns > 1 ? Object.keys(meters).entries() : []) {
      const label = `${place}, ${name}`;
      costs.set(label, [...(costs.get(label) ?? []), { first: first[meter] ?? 0, deep: deep[meter] ?? 0 }]);
    }
  });

  function results(): Result[] {
    if (turns !== plan.length) throw new Error(`Expected ${plan.length} turns, but there were ${turns}.`);
    return [...costs].map(([label, samples]) => {
      const [first, deep] = [
        median(samples.map((cost) => cost.first)),
        median(samples.map((cost) => cost.deep)),
      ];
      return {
        label,
        riff: `${deep.toFixed(2)} ms, ${(deep / first).toFixed(1)}x`,
        baseline: `at the start: ${first.toFixed(2)} ms`,
        target: { text: `within ${TARGET}x`, met: deep <= first * TARGET },
      };
    });
  }
  return { turns: plan.length, results };
}

async function throughWindow(world: World, shapes: Shape[]): Promise<Result[]> {
  let host: Host;
  const { turns, results } = await seatTimer(world, shapes, () => host);
  return inWindow(world, async (page, api, pid) => {
    host = {
      meters: { core: cpuOf(pid), page: await cpuMeter(page) },
      shown: (word) =>
        page.waitForFunction((text) => document.querySelector('main')?.textContent?.includes(text), word),
    };
    const debate = {
      title: 'Deltas',
      prompt: 'Why?',
      rounds: turns,
      verdict: false,
      roles: rolesOn(['acp']),
    };
    await api.debates.create({ debate, start: true });
    await untilEnded(api);
    return results();
  });
}

async function throughTerminal(world: World, shapes: Shape[]): Promise<Result[]> {
  let printed = '';
  const { turns, results } = await seatTimer(world, shapes, () => ({
    meters: { terminal: cpuOf(run.pid) },
    async shown(word) {
      while (!printed.includes(word)) await sleep(10);
    },
  }));
  const run = riff(world, [
    'debate',
    'new',
    'Why?',
    '--rounds',
    String(turns),
    '--no-verdict',
    '--role',
    'Speaker:acp',
  ]);
  run.stdout.on('data', (text) => {
    printed = printed.slice(-1000) + text;
  });
  await run;
  return results();
}

export const delta: Benchmark = async function* (writer) {
  const shapes = shapesOf(writer);
  yield* await inWorld(writer, (world) => throughTerminal(world, shapes));
  yield* await inWorld(writer, (world) => throughWindow(world, shapes));
};
