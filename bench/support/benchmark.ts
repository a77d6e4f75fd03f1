import type { Writer } from './writer.ts';

export interface Result {
  label: string;
  riff: string;
  baseline: string;
  target?: { text: string; met: boolean };
}

export type Benchmark = (writer: Writer) => AsyncIterable<Result>;

export function percentile(samples: number[], percent: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
  if (value === undefined) throw new Error('Nothing was measured.');
  return value;
}

export const median = (samples: number[]) => percentile(samples, 50);

export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
