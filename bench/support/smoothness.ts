// How a page's main thread fares while someone uses it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { FRAME_MS } from './window.ts';

export interface Smoothness {
  /** The share of the display's frames in which the page drew. */
  onTime: number;
  longestTaskMs: number;
  /** The most CPU time in one task, which other programs cannot stretch. */
  longestCpuMs: number;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
}

const MARK = 'measuring';

export async function smoothnessOf(page: Page, use: () => Promise<unknown>): Promise<Smoothness> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  const frames = await page.evaluateHandle((mark) => {
    performance.mark(mark);
    const times: number[] = [];
    void (async () => {
      for (;;) times.push(await new Promise(requestAnimationFrame));
    })();
    return times;
  }, MARK);
  await use();
  const times = await frames.jsonValue();
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;

  const main = events.find(({ name }) => name === MARK);
  const tasks = events.filter(({ pid, tid, dur }) => pid === main?.pid && tid === main.tid && dur);
  if (tasks.length === 0) throw new Error("The trace holds none of the page's tasks.");
  const longest = (key: 'dur' | 'tdur') => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0);
  const due = Math.round(((times.at(-1) ?? 0) - (times[0] ?? 0)) / FRAME_MS) + 1;
  return {
    onTime: Math.min(1, times.length / due),
    longestTaskMs: longest('dur') / 1000,
    longestCpuMs: longest('tdur') / 1000,
  };
}

export const describeTasks = ({ longestTaskMs, longestCpuMs }: Smoothness) =>
  `task ${longestTaskMs.toFixed(0)} ms (CPU ${longestCpuMs.toFixed(0)})`;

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
