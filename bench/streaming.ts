// Typing and scrolling in a long chat while four roles stream into it, against the same chat at rest.
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeDebate } from '../tests/e2e/support/stored-debate.ts';
import type { Benchmark } from './support/benchmark.ts';
import { inWorld } from './support/riff.ts';
import { describeTasks, type Smoothness, smoothnessOf, typeAndScroll } from './support/smoothness.ts';
import { seatStandIn, streamFast, TOKEN_CHARS } from './support/stand-in.ts';
import { inWindow } from './support/window.ts';
import type { Writer } from './support/writer.ts';

const TURNS = 2000;
const ROLES = ['Advocate', 'Critic', 'Operator', 'Auditor'];
const ON_TIME = 0.99;
const LONGEST_TASK_MS = 50;

async function storeLongChat(riffHome: string, replies: string[]): Promise<string> {
  const lines = Array.from({ length: TURNS }, (_, turn) => ({ text: replies[turn % replies.length] }));
  const folder = await storeDebate(riffHome, { title: 'Long', roles: ROLES, rounds: TURNS, lines });
  const file = join(folder, 'conversation.json');
  const { agents, ...stored } = JSON.parse(await readFile(file, 'utf8'));
  const seated = agents.map((agent: object) => ({ ...agent, runtime: 'acp' }));
  await writeFile(file, JSON.stringify({ ...stored, agents: seated, order: 'all-at-once' }));
  return basename(folder);
}

const measure = (writer: Writer, streams: boolean) =>
  inWorld(writer, async (world) => {
    const replies = Array.from({ length: 100 }, writer.reply);
    let [turns, tokens] = [0, 0];
    // Three replies make a turn, so a round ends and the next begins while it is measured.
    await seatStandIn(world, async (say) => {
      const first = (3 * turns++) % 96;
      await streamFast(
        (token) => {
          tokens += token.length / TOKEN_CHARS;
          say(token);
        },
        replies.slice(first, first + 3).join('\n\n'),
      );
    });
    const id = await storeLongChat(world.riffHome, replies);
    return inWindow(world, async (page, api) => {
      await page.locator('.turn pre span[style]').last().waitFor();
      if (streams) {
        await api.debates.run({ id });
        await page.locator('.turn[aria-busy=true] p').last().waitFor();
      }
      await sleep(1000);
      let rate = 0;
      const smoothness = await smoothnessOf(page, async () => {
        const [before, start] = [tokens, performance.now()];
        await typeAndScroll(page);
        rate = ((tokens - before) * 1000) / (performance.now() - start);
      });
      if (streams && rate < ROLES.length * 170) throw new Error(`Only ${rate} tokens a second were sent.`);
      return smoothness;
    });
  });

const describe = (smoothness: Smoothness) =>
  `${(smoothness.onTime * 100).toFixed(1)}%, ${describeTasks(smoothness)}`;

export const streaming: Benchmark = async function* (writer) {
  const [atRest, riff] = [await measure(writer, false), await measure(writer, true)];
  yield {
    label: 'four roles',
    riff: describe(riff),
    baseline: `at rest: ${describe(atRest)}`,
    target: {
      text: `${ON_TIME * 100}% on time, no task over ${LONGEST_TASK_MS} ms`,
      met: riff.onTime >= ON_TIME && riff.longestTaskMs <= LONGEST_TASK_MS,
    },
  };
};
