import { randomUUID } from 'node:crypto';
import type { Conversation } from '../contract/conversation.ts';
import { parseInput, RiffError } from '../contract/errors.ts';
import { addressees, EVERYONE, messageTextSchema, type QueuedMessage } from '../contract/message.ts';
import { toStoredDate } from '../contract/stored.ts';

/** A mistyped `@Role` is refused: sent to everyone, it could start a whole round. */
export function planMessage({ agents }: Conversation, typed: string, interrupt: boolean): QueuedMessage {
  const text = parseInput(messageTextSchema, typed);
  const [asked, namesake] = addressees(text, agents);
  if (namesake)
    throw new RiffError('INVALID', `Two roles are called ${namesake.name}. Rename one to ask it alone.`);
  const [mention] = /^@[^\s/]+(?=\s|$)/.exec(text) ?? [];
  if (mention && !asked) {
    const names = agents.map(({ name }) => `@${name}`).join(', ');
    throw new RiffError('INVALID', `${mention} is not a role here. Use ${names}, or start without the @.`);
  }
  return { id: randomUUID(), text, to: asked?.id ?? EVERYONE, queuedAt: toStoredDate(new Date()), interrupt };
}
