// What a process or a page has used so far. Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

/** Of all its threads, which the scheduler counts in nanoseconds. */
export const cpuMs = (pid: number) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) =>
      sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6,
    0,
  );

export async function pageMeter(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const metric = async (wanted: string) =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === wanted)?.value ??
    Number.NaN;
  return {
    /** Of the page's main thread. */
    threadMs: async () => (await metric('ThreadTime')) * 1000,
    /** Of its whole process. */
    processMs: async () => (await metric('ProcessTime')) * 1000,
    async heapMB() {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + embedderHeapUsedSize) / 1e6;
    },
  };
}
