// The longest task on the page's main thread while something large opens and scrolls, against a small one.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { person } from '../src/core/board/actor.ts';
import { activeProject } from '../src/core/board/find-project.ts';
import { changeStatus, claimTask, submitResult } from '../src/core/board/lifecycle.ts';
import { openBoard } from '../src/core/board/open.ts';
import { connect } from '../src/core/board/presence.ts';
import { addTask, addTasks } from '../src/core/board/tasks.ts';
import { storeDebate } from '../tests/e2e/support/stored-debate.ts';
import type { World } from '../tests/support/cli-world.ts';
import { type Benchmark, median, type Result } from './support/benchmark.ts';
import { inWorld, rolesOn } from './support/riff.ts';
import { describeTasks, type Smoothness, smoothnessOf, turnWheel } from './support/smoothness.ts';
import { seatStandIn, streamFast } from './support/stand-in.ts';
import { inWindow } from './support/window.ts';
import type { Writer } from './support/writer.ts';

const LONGEST_TASK_MS = 100;
const REPEATS = 3;

type Measure = (world: World, size: number) => Promise<Smoothness>;

/** A run's longest task is a single sample, which any pause of the machine decides. */
function middleOf(runs: Smoothness[]): Smoothness {
  const middle = (key: keyof Smoothness) => median(runs.map((run) => run[key]));
  return { onTime: middle('onTime'), longestTaskMs: middle('longestTaskMs'), busy: middle('busy') };
}

async function compare(
  writer: Writer,
  unit: string,
  [small, large]: [number, number],
  measure: Measure,
): Promise<Result> {
  const runs: Record<'small' | 'large', Smoothness[]> = { small: [], large: [] };
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    runs.small.push(await inWorld(writer, (world) => measure(world, small)));
    runs.large.push(await inWorld(writer, (world) => measure(world, large)));
  }
  const [baseline, riff] = [middleOf(runs.small), middleOf(runs.large)];
  return {
    label: `${large.toLocaleString('en')} ${unit}`,
    riff: describeTasks(riff),
    baseline: `with ${small}: ${describeTasks(baseline)}`,
    target: { text: `within ${LONGEST_TASK_MS} ms`, met: riff.longestTaskMs <= LONGEST_TASK_MS },
  };
}

// Playwright finds things on the page's own thread, and CSS is the cheapest way that it has.
const option = (page: Page, text: string) => page.locator('[role=option]', { hasText: text }).first();

const shows = (locator: Locator) => () => locator.isVisible();

/** Without reading all of its text, which would be the longest task. */
const endsInMark = (area: Locator) => () =>
  area.evaluate((scroller) => {
    const walker = document.createTreeWalker(scroller, NodeFilter.SHOW_TEXT);
    return Boolean(walker.lastChild()?.textContent?.trim().endsWith('zqz'));
  });

/** By the wheel, and then to the end at once, until `isThere`. */
async function scrollThrough(area: Locator, isThere: () => Promise<boolean>): Promise<void> {
  await turnWheel(area, 20);
  for (let tries = 0; tries < 100; tries++) {
    await area.evaluate((scroller) => scroller.scrollTo({ top: scroller.scrollHeight }));
    await sleep(200);
    if (await isThere()) return;
  }
  throw new Error('Scrolling never reached the end.');
}

/** Opens a chat that holds these files, coming from another. */
async function withFiles(world: World, files: Record<string, string>, read: (page: Page) => Promise<void>) {
  const attachments = Object.keys(files).map((name) => ({ path: `files/${name}` }));
  await storeDebate(world.riffHome, {
    title: 'Files',
    lines: [{ text: 'Done.', attachments }],
    files,
    daysAgo: 1,
  });
  await storeDebate(world.riffHome, { title: 'Other', lines: [{ text: 'Nothing.' }] });
  return inWindow(world, async (page) => {
    await option(page, 'Other').click();
    await page.getByText('No files yet').waitFor();
    return smoothnessOf(page, async () => {
      await option(page, 'Files').click();
      await page.locator('.page :is(.prose, .source, .csv)').waitFor();
      await read(page);
    });
  });
}

export const largeFiles: Benchmark = async function* (writer) {
  yield await compare(writer, 'artifacts', [10, 1000], (world, count) => {
    const files = Array.from({ length: count }, (_, index) => [`note-${index}.md`, writer.reply()]);
    return withFiles(world, Object.fromEntries(files), (page) =>
      scrollThrough(
        page.locator('.artifacts .pick-list'),
        shows(page.locator(`.artifacts [aria-posinset="${count}"]`)),
      ),
    );
  });

  const kinds = {
    md: `${Array.from({ length: 5 }, writer.reply).join('\n\n')}\n\n`,
    ts: writer.code(160),
    csv: writer.csv(100),
  };
  for (const [extension, sample] of Object.entries(kinds)) {
    yield await compare(writer, `kB .${extension}`, [20, 20_000], (world, kB) => {
      const text = `${sample.repeat(Math.ceil((kB * 1000) / sample.length))}zqz`;
      return withFiles(world, { [`large.${extension}`]: text }, (page) =>
        // A table shows its rows a page at a time.
        scrollThrough(
          page.locator('.page'),
          extension === 'csv'
            ? shows(page.locator('.csv tr:nth-child(100)'))
            : endsInMark(page.locator('.page')),
        ),
      );
    });
  }
};

/** Its files have 100 lines each, and the last line is `zqz`. */
function diffOf(writer: Writer, lines: number): string {
  const files = Array.from({ length: lines / 100 }, (_, index) => {
    const changes = writer.code(50).replace(/^.+\n/gm, '-$&+$&');
    return `--- a/src/${index}.ts\n+++ b/src/${index}.ts\n@@ -1,50 +1,50 @@\n${changes}`;
  });
  return `${files.join('').trimEnd()} // zqz\n`;
}

async function withBoard(world: World, titles: string[], diff: string, use: (page: Page) => Promise<void>) {
  const store = await openBoard(world.riffHome);
  const [project, agent] = [await activeProject(store), await connect(store)];
  await addTasks(
    store,
    person,
    project.id,
    titles.map((title) => ({ title })),
  );
  const task = await addTask(store, person, project.id, { title: 'Reviewed' });
  await claimTask(store, agent, task, 'claude');
  await changeStatus(store, agent, task, { status: 'working' });
  await submitResult(store, agent, task, { result_type: 'diff', result_data: diff });
  store.close();
  return inWindow(world, async (page) => {
    const tab = await page.getByRole('radio', { name: 'Board', exact: true }).elementHandle();
    return smoothnessOf(page, async () => {
      await tab?.click();
      await use(page);
    });
  });
}

export const largeBoard: Benchmark = async function* (writer) {
  yield await compare(writer, 'diff lines', [100, 5000], (world, lines) =>
    withBoard(world, ['Another'], diffOf(writer, lines), async (page) => {
      await option(page, 'Reviewed').click();
      await scrollThrough(page.locator('.diff'), endsInMark(page.locator('.diff')));
    }),
  );
  yield await compare(writer, 'tasks', [20, 10_000], (world, count) =>
    withBoard(world, Array.from({ length: count }, writer.sentence), diffOf(writer, 100), (page) => {
      const list = page.locator('.pick-list[aria-label="To do"]');
      return scrollThrough(list, shows(list.locator(`[aria-posinset="${count}"]`)));
    }),
  );
};

export const manyDebates: Benchmark = async function* (writer) {
  const replies = Array.from({ length: 40 }, writer.reply);
  yield await compare(writer, 'debates', [1, 10], async (world, count) => {
    let turns = 0;
    await seatStandIn(world, async (say) => void (await streamFast(say, replies[turns++ % 40] ?? '')));
    return inWindow(world, async (page, api) => {
      const roles = rolesOn(['acp', 'acp']);
      for (let index = 0; index < count; index++) {
        const debate = { title: `Debate ${index}`, prompt: writer.question(), rounds: 100, roles };
        await api.debates.create({ debate, start: true });
      }
      while (turns < count * 3) await sleep(100);
      return smoothnessOf(page, async () => {
        for (let visit = 0; visit < 10; visit++) {
          await option(page, `Debate ${visit % count}`).click();
          await page.locator('main header', { hasText: `Debate ${visit % count}` }).waitFor();
          await page.locator('.turn[aria-busy=true]').waitFor();
          await turnWheel(page.locator('.transcript > section'), -6);
          await turnWheel(page.locator('.transcript > section'), 10);
        }
      });
    });
  });
};
