// What a window that nobody touches costs, on each tab, after a debate between the real CLIs has ended in it.
import { setTimeout as sleep } from 'node:timers/promises';
import { descendantsOf } from '../tests/support/processes.ts';
import type { Benchmark, Result } from './support/benchmark.ts';
import { inWorld, requireTurns, rolesOn, untilEnded } from './support/riff.ts';
import { cpuMs, pageMeter } from './support/usage.ts';
import { inWindow } from './support/window.ts';

const SETTLE_MS = 6000;
const WATCH_MS = 8000;
const TARGET_PERCENT = 1;

const percent = (value: number) => `${value.toFixed(2)}%`;

export const idle: Benchmark = async function* (writer) {
  if (process.platform !== 'linux') return console.log('  Skipped: it reads /proc, which only Linux has.');
  yield* await inWorld(writer, (world) =>
    inWindow(world, async (page, api, pid) => {
      const roles = rolesOn(['claude', 'codex']);
      const debate = { prompt: writer.question(), rounds: 2, verdict: false, roles };
      await api.debates.create({ debate, start: true });
      await untilEnded(api);
      await page.getByText('Finished after 2 rounds').last().waitFor();
      requireTurns(world, 4);

      const blank = await page.context().browser()?.newPage();
      if (!blank) throw new Error('The browser has closed.');
      const [meter, blankMeter] = await Promise.all([pageMeter(page), pageMeter(blank)]);
      const used = () => Promise.all([cpuMs(pid), meter.processMs(), blankMeter.processMs()]);
      const results: Result[] = [];
      for (const tab of ['Debates', 'Builds', 'Board']) {
        await page.getByRole('radio', { name: tab, exact: true }).click();
        await sleep(SETTLE_MS);
        const [before, after] = [await used(), await sleep(WATCH_MS).then(used)];
        const [server = 0, window = 0, empty = 0] = after.map(
          (time, index) => ((time - (before[index] ?? 0)) / WATCH_MS) * 100,
        );
        const agents = descendantsOf(pid).length;
        results.push({
          label: tab,
          riff: `Riff ${percent(server)}, page ${percent(window)}`,
          baseline: `blank page: ${percent(empty)}; ${agents} child processes`,
          target: {
            text: `under ${TARGET_PERCENT}% together, no child`,
            met: server + window < TARGET_PERCENT && agents === 0,
          },
        });
      }
      return results;
    }),
  );
};
