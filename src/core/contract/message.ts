import { z } from 'zod';
import type { Agent } from './conversation.ts';
import { limits } from './limits.ts';
import { storedDate } from './stored.ts';

/** In a message's `to`, where it is otherwise an agent's id. */
export const EVERYONE = 'everyone';

export const messageTextSchema = z
  .string()
  .trim()
  .min(1, { error: 'The message is empty.' })
  .max(limits.promptChars, { error: 'The message is too long. Put the detail in a support folder.' });

/** A message from the user that is on disk and waits for the next turn. Its entry will have the same id. */
export const queuedMessageSchema = z.looseObject({
  id: z.string(),
  text: z.string(),
  to: z.string(),
  queuedAt: storedDate,
  /** Cut the turn in flight short. */
  interrupt: z.boolean(),
});
export type QueuedMessage = z.infer<typeof queuedMessageSchema>;

/** The roles whose name follows a leading `@`. The longest name wins, so only namesakes give more than one. */
export function addressees(text: string, agents: readonly Agent[]): Agent[] {
  const start = text.trimStart().slice(0, 400).normalize().toLowerCase();
  const named = agents.filter(({ name }) => {
    const mention = `@${name.normalize().toLowerCase()}`;
    return start.startsWith(mention) && !/^\w\w$/.test(start.slice(mention.length - 1, mention.length + 1));
  });
  const longest = Math.max(...named.map(({ name }) => name.length));
  return named.filter(({ name }) => name.length === longest);
}
