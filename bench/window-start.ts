// From launching `riff ui` to a painted sidebar, with 5,000 conversations and with none.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { riffHome } from '../src/core/system/home.ts';
import type { World } from '../tests/support/cli-world.ts';
import { connectApi, startUi } from '../tests/support/ui-server.ts';
import { type Benchmark, median, ms, type Result } from './support/benchmark.ts';
import { inWorld } from './support/riff.ts';
import { writeDebates } from './support/stored-debates.ts';
import { inBrowser } from './support/window.ts';

const DEBATES = 5000;
const RUNS = 7;
const TARGET = 1.5;

/** Runs in the page, and notes when the first paint that holds each selector has ended. */
const notePaints = (selectors: Record<string, string>) => `
  window.painted = Object.fromEntries(Object.entries(${JSON.stringify(selectors)}).map(([name, selector]) => [
    name,
    new Promise((resolve) => {
      const look = () => document.querySelector(selector)
        ? setTimeout(() => resolve(Date.now()))
        : requestAnimationFrame(look);
      requestAnimationFrame(look);
    }),
  ]))`;

/** The longest that the server took to answer a call, until `done`. */
async function longestWait(url: string, done: Promise<unknown>): Promise<number> {
  const api = await connectApi(url);
  let [longest, isDone] = [0, false];
  void done.finally(() => (isDone = true));
  while (!isDone) {
    const start = performance.now();
    await api.host.info();
    longest = Math.max(longest, performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return longest;
}

async function start(world: World, page: Page, debates: number) {
  await page.addInitScript(
    notePaints(
      debates
        ? { first: '.debate-title', all: `[aria-setsize="${debates}"]` }
        : { first: '.no-debates', all: '.no-debates' },
    ),
  );
  const launched = Date.now();
  const ui = await startUi(world.env);
  try {
    await page.goto(ui.url, { waitUntil: 'commit' });
    const first = (await page.evaluate<number>('painted.first')) - launched;
    const top = debates && (await page.locator('.debate-title').first().textContent());
    if (debates && top !== `Debate ${debates - 1}`) throw new Error(`The list began with ${top}.`);
    const listed = page.evaluate<number>('painted.all');
    const wait = await longestWait(ui.url, listed);
    return { first, all: (await listed) - launched, wait };
  } finally {
    await page.close();
    await ui.stop();
  }
}

type Start = Awaited<ReturnType<typeof start>>;

async function measure(full: World, empty: World, newPage: () => Promise<Page>): Promise<Result[]> {
  const runs: Record<'empty' | 'cold' | 'warm', Start[]> = { empty: [], cold: [], warm: [] };
  // Warms up the browser.
  await start(empty, await newPage(), 0);
  for (let run = 0; run < RUNS; run++) {
    if (run < 2) {
      rmSync(join(riffHome(full.env), 'index'), { recursive: true, force: true });
      runs.cold.push(await start(full, await newPage(), DEBATES));
    }
    runs.warm.push(await start(full, await newPage(), DEBATES));
    runs.empty.push(await start(empty, await newPage(), 0));
  }
  const middle = (starts: Start[], key: keyof Start) => median(starts.map((times) => times[key]));
  const base = middle(runs.empty, 'first');
  const rows = (label: string, starts: Start[]): Result[] => [
    {
      label,
      riff: `${ms(middle(starts, 'first'))} (${(middle(starts, 'first') / base).toFixed(2)}x)`,
      baseline: `empty home: ${ms(base)}`,
      target: { text: `at most ${TARGET}x`, met: middle(starts, 'first') / base <= TARGET },
    },
    {
      label: '  all are listed',
      riff: ms(middle(starts, 'all')),
      baseline: `slowest call meanwhile: ${ms(middle(starts, 'wait'))}`,
    },
  ];
  return [...rows('5,000 chats', runs.warm), ...rows('first start ever', runs.cold)];
}

export const windowStart: Benchmark = async function* (writer) {
  yield* await inWorld(writer, (full) => {
    writeDebates(riffHome(full.env), writer, { debates: DEBATES, turns: 6 });
    return inWorld(writer, (empty) => inBrowser((newPage) => measure(full, empty, newPage)));
  });
};
