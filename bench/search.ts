// Search over 100,000 turns, in the window and from the terminal, against `grep -ri` over the same files.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import { execa } from 'execa';
import type { Api } from '../src/core/contract/api.ts';
import { riffHome } from '../src/core/system/home.ts';
import type { World } from '../tests/support/cli-world.ts';
import { connectApi, startUi } from '../tests/support/ui-server.ts';
import { type Benchmark, median, ms, type Result } from './support/benchmark.ts';
import { inWorld, riff } from './support/riff.ts';
import { turnLine, writeDebates } from './support/stored-debates.ts';
import { inBrowser } from './support/window.ts';

const DEBATES = 2500;
const TURNS = 40;
const RARE_IN = 5;
const RUNS = 3;
const WINDOW_RUNS = 11;
const TARGET = 10;

/** With the hits that each must give, of at most 50. */
const queries: [string, string, number][] = [
  ['common word', 'Latency', 50],
  ['rare word', 'Zookeeper', RARE_IN],
  ['absent word', 'Kubernetes', 0],
  // Made of two words that are in nearly every turn.
  ['absent compound', 'Rollbacklog', 0],
  // Both words are in every debate but in no one turn.
  ['words apart', 'Alpha Omega', 0],
];

const extra = (debate: number, turn: number) =>
  ({ 1: ' Alpha', 2: ' Omega', 8: debate % (DEBATES / RARE_IN) ? '' : ' Ask ZooKeeper.' })[turn] ?? '';

/**
 * Runs in the page: the time from the next key to the end of the first paint that holds its answer. It asks for no
 * frame until then, since a page that draws every frame makes its messages wait for them.
 */
const TIME_NEXT_KEY = `window.answered = new Promise((resolve) => {
  addEventListener('keydown', ({ timeStamp }) => {
    const status = document.querySelector('.palette [role=status]');
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now() - timeStamp);
    const look = () => {
      if (status.textContent === 'Searching…') return;
      changes.disconnect();
      requestAnimationFrame(() => port2.postMessage(0));
    };
    const changes = new MutationObserver(look);
    changes.observe(status, { childList: true, characterData: true, subtree: true });
    addEventListener('input', () => queueMicrotask(look), { once: true });
  }, { once: true });
}), undefined`;

/** Types the last letter of `query`, once the rest of it has been answered, or else all of it in one go. */
async function inPalette(page: Page, query: string, hits: number, isFirst = false): Promise<number> {
  const field = page.getByRole('combobox');
  // Without its last letter the query may have the same answer, so another stands in for it.
  await field.fill(isFirst ? '' : 'Qqq');
  await page.locator('.palette [role=status]', { hasNotText: 'Searching…' }).waitFor();
  await field.evaluate(
    (input: HTMLInputElement, start) => input.setRangeText(start, 0, 99, 'end'),
    query.slice(0, -1),
  );
  await page.evaluate(TIME_NEXT_KEY);
  // Keys land anywhere within a frame.
  await sleep(50 + Math.random() * 17);
  await page.keyboard.type(query.slice(-1));
  const time = await page.evaluate<number>('answered');
  await expect(page.locator('.palette mark')).toHaveCount(hits);
  return time;
}

async function medianOf(runs: number, measure: () => Promise<number>): Promise<number> {
  const samples = [];
  for (let run = 0; run < runs; run++) samples.push(await measure());
  return median(samples);
}

/** Counting keeps grep from printing 100,000 lines; sent to /dev/null, it would stop at the first match. */
async function grep(world: World, word: string): Promise<number> {
  const options = { env: { LC_ALL: 'C.UTF-8' }, reject: false };
  const folder = `${riffHome(world.env)}/conversations`;
  const { stdout, durationMs } = await execa('grep', ['-ric', word, folder], options);
  if (!stdout) throw new Error('grep did not run.');
  return durationMs;
}

/** One call on the window's socket, without the page. */
async function byCall(api: Api, query: string): Promise<number> {
  await sleep(50);
  const start = performance.now();
  await api.debates.search({ query });
  return performance.now() - start;
}

async function inTerminal(world: World, word: string, hits: number): Promise<number> {
  const { stdout, durationMs } = await riff(world, ['debate', 'search', word, '--json']);
  const found = JSON.parse(stdout).length;
  if (found !== hits) throw new Error(`Expected ${hits} hits, but there were ${found}.`);
  return durationMs;
}

/** Resolves once a process has all but stopped using the processor. */
async function untilIdle(pid: number): Promise<void> {
  const used = async () => (await execa('ps', ['-o', 'time=', '-p', `${pid}`])).stdout;
  for (let before = '', now = await used(); now !== before; [before, now] = [now, await used()])
    await sleep(2500);
}

const residentMB = async (pid: number) =>
  Math.round(Number((await execa('ps', ['-o', 'rss=', '-p', `${pid}`])).stdout) * 0.001024);

async function measure(
  world: World,
  page: Page,
  api: Api,
  pid: number,
  transcript: string,
): Promise<Result[]> {
  await page.locator(`[aria-setsize="${DEBATES}"]`).first().waitFor({ timeout: 120_000 });
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').waitFor();
  const before = await residentMB(pid);
  const first = await inPalette(page, 'Zookeeper', RARE_IN, true);
  await untilIdle(pid);
  const results: Result[] = [
    {
      label: 'first search',
      riff: ms(first),
      baseline: `grep -ri: ${ms(await medianOf(RUNS, () => grep(world, 'Zookeeper')))}`,
    },
    { label: 'memory', riff: `${await residentMB(pid)} MB`, baseline: `before any search: ${before} MB` },
  ];

  // With a space, the query stays as it is and nothing is searched.
  const echo = await medianOf(WINDOW_RUNS, () => inPalette(page, 'Qqq ', 0));
  results.push({ label: 'a key alone', riff: ms(echo), baseline: 'painted without any search' });

  let added = 0;
  const afterWrite = () => {
    appendFileSync(transcript, turnLine(TURNS + ++added, `Etcd${added}x`, new Date().toISOString()));
    return inPalette(page, `Etcd${added}x`, 1);
  };
  const rows = [
    ...queries.map(([label, word, hits]) => ({ label, word, hits, ask: () => inPalette(page, word, hits) })),
    { label: 'after a write', word: 'Etcd1x', hits: 1, ask: afterWrite },
  ];
  for (const { label, word, hits, ask } of rows) {
    const painted = await medianOf(WINDOW_RUNS, ask);
    const called = await medianOf(WINDOW_RUNS, () => byCall(api, word));
    const base = await medianOf(RUNS, () => grep(world, word));
    const once = await medianOf(RUNS, () => inTerminal(world, word, hits));
    const baseline = `grep -ri: ${ms(base)}`;
    const target = { text: `${TARGET}x`, met: base / painted >= TARGET };
    results.push(
      { label, riff: `${ms(painted)} (${(base / painted).toFixed(1)}x faster)`, baseline, target },
      {
        label: '  without the page',
        riff: `${ms(called)} (${(base / called).toFixed(0)}x faster)`,
        baseline,
      },
      { label: '  from the CLI', riff: `${ms(once)} (${(once / base).toFixed(1)}x the baseline)`, baseline },
    );
  }
  return results;
}

export const search: Benchmark = async function* (writer) {
  yield* await inWorld(writer, async (world) => {
    const { folders } = writeDebates(riffHome(world.env), writer, { debates: DEBATES, turns: TURNS, extra });
    const ui = await startUi(world.env);
    return inBrowser(async (newPage) => {
      const page = await newPage();
      await page.goto(ui.url);
      return measure(world, page, await connectApi(ui.url), ui.pid, folders[0]?.transcript ?? '');
    }).finally(() => ui.stop());
  });
};
