import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;

/** Resolves at once, unless the event loop has waited long enough. */
export type Pace = () => Promise<void> | undefined;

/** `between` is awaited after each slice. It may hold the work up, or end it by throwing. */
export function pacer(between?: () => unknown): Pace {
  let since = performance.now();
  const rest = async () => {
    await nextTurn();
    await between?.();
    since = performance.now();
  };
  return () => (performance.now() - since < SLICE_MS ? undefined : rest());
}
