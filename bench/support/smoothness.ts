// How a page's main thread fares while someone uses it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { FRAME_MS } from './window.ts';

export interface Smoothness {
  /** The share of the display's frames in which the page drew. */
  onTime: number;
  /** The browser reports no task under 50 ms, so that is 0. */
  longestTaskMs: number;
  /** The share of the time that the main thread spent on a CPU. */
  busy: number;
}

/** Reads the CPU time of the page's main thread, in milliseconds. */
export async function cpuMeter(page: Page): Promise<() => Promise<number>> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN) * 1000;
  };
}

export async function smoothnessOf(page: Page, use: () => Promise<unknown>): Promise<Smoothness> {
  const cpu = await cpuMeter(page);
  const before = await cpu();
  const watched = await page.evaluateHandle(() => {
    const seen = { frames: [] as number[], tasks: [0] };
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) seen.tasks.push(duration);
    }).observe({ type: 'longtask' });
    void (async () => {
      for (;;) seen.frames.push(await new Promise(requestAnimationFrame));
    })();
    return seen;
  });
  await use();
  const { frames, tasks } = await watched.jsonValue();
  const elapsed = (frames.at(-1) ?? Number.NaN) - (frames[0] ?? 0);
  return {
    onTime: Math.min(1, frames.length / (Math.round(elapsed / FRAME_MS) + 1)),
    longestTaskMs: Math.max(...tasks),
    busy: ((await cpu()) - before) / elapsed,
  };
}

export const describeTasks = ({ longestTaskMs, busy }: Smoothness) =>
  `task ${longestTaskMs || '<50'} ms, ${(busy * 100).toFixed(0)}% busy`;

/** Turns the wheel over `area` by one notch every 50 ms. A negative count goes up. */
export async function turnWheel(area: Locator, notches: number): Promise<void> {
  const { mouse } = area.page();
  const box = await area.boundingBox();
  if (!box) throw new Error('There is nothing to scroll.');
  await mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  for (let notch = 0; notch < Math.abs(notches); notch++)
    await Promise.all([mouse.wheel(0, Math.sign(notches) * 120), sleep(50)]);
}

/** Types about 150 words a minute into the open chat, then reads back through it and returns. */
export async function typeAndScroll(page: Page): Promise<void> {
  const message = 'What happens to the backlog when a replica drops?';
  const [field, transcript] = [page.locator('.composer textarea'), page.locator('.transcript > section')];
  await field.focus();
  await page.keyboard.type(message, { delay: 80 });
  await turnWheel(transcript, -60);
  const left = await transcript.evaluate((area) => area.scrollHeight - area.scrollTop - area.clientHeight);
  await turnWheel(transcript, 60);
  if ((await field.inputValue()) !== message || left === 0) throw new Error('Keys or scrolling were lost.');
}
