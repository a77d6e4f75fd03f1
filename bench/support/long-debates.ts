// Stored debates of any length, and waiting for them in the window.
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { storeDebate } from '../../tests/e2e/support/stored-debate.ts';
import type { World } from '../../tests/support/cli-world.ts';
import { seatStandIn, stream } from './stand-in.ts';
import type { Writer } from './writer.ts';

const roles = ['Advocate', 'Critic'].map((name) => ({ name, runtime: 'acp' }));
const usage = { inputTokens: 9000, outputTokens: 500, costUSD: 0.02 };

export const someReplies = (writer: Writer, count = 200) => Array.from({ length: count }, writer.reply);

/** It ends with the last of the replies, and then "End of `title`." Resolves to its id. */
export async function storeTurns({ riffHome }: World, title: string, turns: number, replies: string[]) {
  const lines = Array.from({ length: turns }, (_, index) => ({
    text: `${replies.at((index - turns) % replies.length)}\n\n${index === turns - 1 ? `End of ${title}.` : index}`,
    usage,
  }));
  return basename(await storeDebate(riffHome, { title, roles, rounds: turns / roles.length, lines }));
}

/** Seats an agent that streams each reply in ten pieces. `after` runs a task as that many more turns have ended. */
export async function seatSpeaker(world: World, replies: string[], pieceMs: number) {
  let spoken = 0;
  let onTurn: (() => Promise<void>) | undefined;
  await seatStandIn(world, async (say) => {
    await onTurn?.();
    const reply = `${replies[spoken % replies.length]}\n\n${spoken++}`;
    await stream(say, reply, Math.ceil(reply.length / 10), pieceMs);
  });
  return {
    /** The next turn waits for the task. */
    after<T>(turns: number, task: () => Promise<T>): Promise<T> {
      const due = spoken + turns;
      return new Promise((resolve, reject) => {
        onTurn = async () => void (spoken === due && (await task().then(resolve, reject)));
      });
    },
  };
}

export const chatNamed = (page: Page, title: string) =>
  page.getByRole('navigation').getByRole('option').filter({ hasText: title });

/** The header has the totals once the page has every turn. Polled seldom, so as not to compete with the page. */
export const untilWhole = (page: Page, title: string) =>
  page.waitForFunction(
    (words) => words.every((word) => document.querySelector('main header')?.textContent.includes(word)),
    [title, '$'],
    { polling: 50 },
  );
