// Runs the benchmarks named in the arguments, or all of them. docs/performance.md describes each.

import { randomInt } from 'node:crypto';
import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { board } from './board.ts';
import { delta } from './delta.ts';
import { frames } from './frames.ts';
import { growthOverChats, growthOverTurns } from './growth.ts';
import { handOver } from './hand-over.ts';
import { idle } from './idle.ts';
import { largeBoard, largeFiles, manyDebates } from './large.ts';
import { memory } from './memory.ts';
import { longDebate, openDebate } from './open-debate.ts';
import { planJobs } from './plan-jobs.ts';
import { search } from './search.ts';
import { sideBySide } from './side-by-side.ts';
import { startUp } from './start-up.ts';
import { streaming } from './streaming.ts';
import type { Benchmark } from './support/benchmark.ts';
import { createWriter } from './support/writer.ts';
import { windowStart } from './window-start.ts';

const benchmarks: Record<string, Benchmark> = {
  'hand-over': handOver,
  'side-by-side': sideBySide,
  'plan-jobs': planJobs,
  frames,
  streaming,
  delta,
  'many-debates': manyDebates,
  'large-files': largeFiles,
  'large-board': largeBoard,
  'open-debate': openDebate,
  'long-debate': longDebate,
  memory,
  'memory-turns': growthOverTurns,
  'memory-chats': growthOverChats,
  idle,
  search,
  'start-up': startUp,
  'window-start': windowStart,
  board,
};

const { values, positionals } = parseArgs({ options: { seed: { type: 'string' } }, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(benchmarks);
const seed = values.seed ?? String(randomInt(2 ** 31));

const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark “${unknown}”. Use: ${Object.keys(benchmarks).join(', ')}.`);
  process.exit(2);
}

console.log(
  `Seed ${seed} · Node ${process.version} · ${availableParallelism()} cores · load ${loadavg()[0]?.toFixed(1)}`,
);
for (const name of names) {
  console.log(`\n${name}`);
  for await (const { label, riff, baseline, target } of benchmarks[name]?.(createWriter(seed)) ?? []) {
    const verdict = target ? `target ${target.text}: ${target.met ? 'met' : 'MISSED'}` : 'no target';
    console.log(`  ${label.padEnd(20)}${riff.padEnd(34)}${baseline.padEnd(42)}${verdict}`);
    if (target && !target.met) process.exitCode = 1;
  }
}
