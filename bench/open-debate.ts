// A debate of 10,000 turns against one of 10: opening it in the window, and the cost of each further turn.
import type { Page } from '@playwright/test';
import { type Benchmark, median, ms, type Result } from './support/benchmark.ts';
import { chatNamed, seatSpeaker, someReplies, storeTurns, untilWhole } from './support/long-debates.ts';
import { inWorld } from './support/riff.ts';
import { cpuMs, pageMeter } from './support/usage.ts';
import { inWindow } from './support/window.ts';
import type { Writer } from './support/writer.ts';

const sizes = { Short: 10, Long: 10_000 };
const kinds = ['Short', 'Long'] as const;
const SAMPLES = 7;
const TARGET = 1.5;
const TIMED_TURNS = 60;

function compare(label: string, long: number, short: number, judged = true): Result {
  return {
    label,
    riff: `${ms(long)} (${(long / short).toFixed(2)}x the baseline)`,
    baseline: `10 turns: ${ms(short)}`,
    target: judged ? { text: `within ${TARGET}x`, met: long <= short * TARGET } : undefined,
  };
}

/** From the click to the first paint with the last words in view, to the totals, and the longest task between. */
async function open(page: Page, title: string) {
  const times = await page.evaluateHandle((words) => {
    const times = { clicked: 0, painted: 0, longestTask: 0 };
    addEventListener('pointerdown', () => (times.clicked = performance.now()), { capture: true, once: true });
    new PerformanceObserver((tasks) => {
      times.longestTask = Math.max(times.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
    // Resize observers run after every animation callback, and a message posted there is handled after the paint.
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => (times.painted ||= performance.now());
    const probe = document.body.appendChild(document.createElement('div'));
    probe.style.cssText = 'position:fixed;height:1px;visibility:hidden';
    probe.animate({ width: ['0px', '1000px'] }, { duration: 1000, iterations: Number.POSITIVE_INFINITY });
    new ResizeObserver(() => {
      const last = [...document.querySelectorAll('.turn p')].findLast((line) => line.textContent === words);
      const { top = -1, bottom = 0 } = last?.getBoundingClientRect() ?? {};
      if (top < 0 || bottom > innerHeight) return;
      afterPaint.port2.postMessage('');
      probe.remove();
    }).observe(probe);
    return times;
  }, `End of ${title}.`);
  await chatNamed(page, title).click();
  await untilWhole(page, title);
  const whole = await times.evaluate(({ clicked }) => performance.now() - clicked);
  await page.waitForFunction((times) => times.painted, times, { polling: 50 });
  await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
  const { clicked, painted, longestTask } = await times.jsonValue();
  return { painted: painted - clicked, whole, longestTask };
}

export const openDebate: Benchmark = async function* (writer) {
  const samples = Array.from({ length: SAMPLES }, (_, index) => index + 1);
  const times: Record<keyof typeof sizes, Awaited<ReturnType<typeof open>>[]> = { Short: [], Long: [] };
  await inWorld(writer, async (world) => {
    const earlier = someReplies(writer);
    // No two end alike, so that nothing the page keeps of one can speed the next.
    const store = (title: string, turns: number) =>
      storeTurns(world, title, turns, [...earlier, ...someReplies(writer, 10)]);
    for (const sample of samples) for (const kind of kinds) await store(`${kind} ${sample}`, sizes[kind]);
    for (const title of ['Between', 'Newest']) await store(title, sizes.Short);
    await inWindow(world, async (page) => {
      await untilWhole(page, 'Newest');
      for (const sample of samples) {
        for (const kind of kinds) {
          // Leaving a chat has a cost too, which must be the same for both.
          await open(page, 'Between');
          times[kind].push(await open(page, `${kind} ${sample}`));
        }
      }
    });
  });
  const medians = (key: 'painted' | 'whole' | 'longestTask') =>
    [median(times.Long.map((time) => time[key])), median(times.Short.map((time) => time[key]))] as const;
  yield compare('last turn painted', ...medians('painted'));
  yield compare('every turn there', ...medians('whole'), false);
  const [long, short] = medians('longestTask').map((time) => (time ? ms(time) : 'under 50 ms'));
  yield { label: 'longest task', riff: `${long}`, baseline: `10 turns: ${short}` };
};

/** CPU time for each turn, once the roles' sessions have been given the transcript. */
const furtherTurns = (writer: Writer, turns: number) =>
  inWorld(writer, async (world) => {
    const replies = someReplies(writer);
    const speaker = await seatSpeaker(world, replies, 10);
    const id = await storeTurns(world, 'Going on', turns, replies);
    return inWindow(world, async (page, api, pid) => {
      await untilWhole(page, 'Going on');
      const meter = await pageMeter(page);
      const used = async () => ({ server: cpuMs(pid), page: await meter.threadMs() });
      const [before] = await Promise.all([speaker.after(20, used), api.debates.run({ id, more: 100 })]);
      const after = await speaker.after(TIMED_TURNS, used);
      await page.locator('.turn[aria-busy=true]').waitFor();
      const each = (part: 'server' | 'page') => (after[part] - before[part]) / TIMED_TURNS;
      return { server: each('server'), page: each('page') };
    });
  });

export const longDebate: Benchmark = async function* (writer) {
  if (process.platform !== 'linux') return console.log('  Skipped: it reads /proc, which only Linux has.');
  const [short, long] = [await furtherTurns(writer, sizes.Short), await furtherTurns(writer, sizes.Long)];
  yield compare('a turn, Riff', long.server, short.server);
  yield compare('a turn, page', long.page, short.page);
};
