// What a process or a page has used so far. Linux only.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { World } from '../../tests/support/cli-world.ts';

/** Of all its threads, which the scheduler counts in nanoseconds. */
export const cpuMs = (pid: number) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) =>
      sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6,
    0,
  );

/** Lets the Node processes that the world starts from now on be asked for their memory, after a collection. */
export async function processMeter({ root, env }: World) {
  const [probe, answer] = [join(root, 'probe.cjs'), join(root, 'memory.json')];
  const onSignal = `gc(); gc();
    fs.writeFileSync(answer + '.new', JSON.stringify(process.memoryUsage()));
    fs.renameSync(answer + '.new', answer);`;
  await writeFile(
    probe,
    `const fs = require('node:fs'), answer = ${JSON.stringify(answer)}; process.on('SIGUSR2', () => { ${onSignal} });`,
  );
  env.NODE_OPTIONS = `--expose-gc --require ${JSON.stringify(probe)}`;
  return async (pid: number) => {
    await rm(answer, { force: true });
    process.kill(pid, 'SIGUSR2');
    while (!existsSync(answer)) await sleep(10);
    const { heapUsed, external, rss } = JSON.parse(await readFile(answer, 'utf8'));
    return { heapMB: (heapUsed + external) / 1e6, residentMB: rss / 1e6 };
  };
}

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
      // Removed elements are freed in stages, across JavaScript's heap and the browser's own.
      for (let pass = 0; pass < 3; pass++)
        await sleep(200).then(() => session.send('HeapProfiler.collectGarbage'));
      const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + embedderHeapUsedSize) / 1e6;
    },
  };
}
