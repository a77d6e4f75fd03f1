import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../contract/failure.ts';
import type { FailureKind } from '../contract/failure-kinds.ts';

/** The waits before each new try. Short lists, since the CLIs have already retried by themselves. */
const retryDelaysMs: Partial<Record<FailureKind, number[]>> = {
  overload: [3_000, 10_000, 30_000],
  crash: [1_000, 3_000],
  silence: [1_000],
};
/** A vendor's clock and ours may differ a little. */
const AFTER_RESET_MS = 5_000;

export interface Clock {
  now(): number;
  /** Resolves early, without an error, when aborted. */
  waitUntil(time: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: Date.now,
  // In short steps, because timers stand still while a laptop sleeps.
  async waitUntil(time, signal) {
    while (!signal.aborted && Date.now() < time) {
      await sleep(Math.min(time - Date.now(), 5_000), undefined, { signal }).catch(() => {});
    }
  },
};

/** When to try again after this turn's failures so far, the latest last. Nothing if the user is needed. */
export function retryTime(failures: Failure[], now: number, resumeAfterLimit: boolean): number | undefined {
  const failure = failures.at(-1);
  if (!failure) return undefined;
  if (failure.kind === 'usage-limit') {
    const reset = Date.parse(failure.resetsAt ?? '');
    return resumeAfterLimit && reset > now ? reset + AFTER_RESET_MS : undefined;
  }
  const delay =
    retryDelaysMs[failure.kind]?.[failures.filter(({ kind }) => kind === failure.kind).length - 1];
  return delay === undefined ? undefined : now + delay;
}
