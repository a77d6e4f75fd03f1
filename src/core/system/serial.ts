/** Runs tasks one after another, in the order given. */
export function serial() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(task: () => Promise<T>): Promise<T> => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

/** Never overlaps `task`, and folds all calls made during one run into a single run after it. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  const inTurn = serial();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= inTurn(() => {
      waiting = undefined;
      return task();
    });
    return waiting;
  };
}

/** Maps a few items at a time, so that thousands of files are never open at once. */
export async function mapInBatches<T, R>(items: readonly T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += 32) {
    results.push(...(await Promise.all(items.slice(start, start + 32).map(map))));
  }
  return results;
}
