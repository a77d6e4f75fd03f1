// What Riff's process and the page still hold, after a collection, as a debate goes on and as chats are switched.
import type { Page } from '@playwright/test';
import type { Benchmark, Result } from './support/benchmark.ts';
import { seatSpeaker, someReplies, storeTurns, untilWhole } from './support/long-debates.ts';
import { inWorld } from './support/riff.ts';
import { pageMeter, processMeter } from './support/usage.ts';
import { inWindow } from './support/window.ts';

const TURNS = 1000;
const CHATS = 200;
/** Code is still being loaded and compiled through these. */
const WARM_UP = { turns: 200, chats: 40 };
/** Flat: no more than the text that has to be held, and this share of the heap. */
const SLACK = 0.1;

const mb = (value: number) => `${value.toFixed(1)} MB`;

async function weigh(page: Page, server: Promise<{ heapMB: number; residentMB: number }>) {
  return { ...(await server), pageMB: await (await pageMeter(page)).heapMB() };
}

type Weights = Awaited<ReturnType<typeof weigh>>;

function growth(before: Weights, after: Weights, textMB: number): Result[] {
  const of = (label: string, key: keyof Weights) => ({
    label,
    riff: `${mb(before[key])} to ${mb(after[key])}`,
    baseline: textMB ? `the new text: ${mb(textMB)}` : 'nothing new to hold',
  });
  const flat = (key: keyof Weights) => ({
    text: `the text and ${SLACK * 100}%`,
    met: after[key] <= before[key] * (1 + SLACK) + textMB,
  });
  return [
    { ...of("Riff's heap", 'heapMB'), target: flat('heapMB') },
    of('Riff, resident', 'residentMB'),
    { ...of("the page's heap", 'pageMB'), target: flat('pageMB') },
  ];
}

export const growthOverTurns: Benchmark = async function* (writer) {
  yield* await inWorld(writer, async (world) => {
    const replies = someReplies(writer, TURNS + WARM_UP.turns);
    const [speaker, ask] = await Promise.all([seatSpeaker(world, replies, 0), processMeter(world)]);
    const id = await storeTurns(world, 'Going on', 10, someReplies(writer, 10));
    return inWindow(world, async (page, api, pid) => {
      await untilWhole(page, 'Going on');
      const weighAt = (turns: number) => async () => {
        await page.locator(`.turn[aria-busy=true][aria-label$="round ${turns / 2 + 6}"]`).waitFor();
        return weigh(page, ask(pid));
      };
      const [before] = await Promise.all([
        speaker.after(WARM_UP.turns, weighAt(WARM_UP.turns)),
        api.debates.run({ id, more: TURNS }),
      ]);
      const after = await speaker.after(TURNS, weighAt(WARM_UP.turns + TURNS));
      return growth(before, after, Buffer.byteLength(replies.slice(WARM_UP.turns).join('')) / 1e6);
    });
  });
};

export const growthOverChats: Benchmark = async function* (writer) {
  yield* await inWorld(writer, async (world) => {
    const titles = Array.from({ length: 1 + WARM_UP.chats + CHATS }, (_, index) => `Chat ${1000 + index}`);
    const earlier = someReplies(writer, 36);
    for (const title of titles) await storeTurns(world, title, 40, [...earlier, ...someReplies(writer, 4)]);
    const ask = await processMeter(world);
    return inWindow(world, async (page, _, pid) => {
      await untilWhole(page, titles.pop() ?? '');
      const goThrough = async (chats: number) => {
        for (const title of titles.splice(-chats).reverse()) {
          await page.keyboard.press('Alt+ArrowDown');
          await untilWhole(page, title);
        }
        return weigh(page, ask(pid));
      };
      return growth(await goThrough(WARM_UP.chats), await goThrough(CHATS), 0);
    });
  });
};
