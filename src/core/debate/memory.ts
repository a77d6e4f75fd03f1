// What a role's CLI session already knows, and so what it must still be told. Derived from the transcript alone.

import { createHash } from 'node:crypto';
import type { Access } from '../agents/session.ts';
import type { Agent, Conversation } from '../contract/conversation.ts';
import { type Entry, fillsTurn, isComplete, isFailed, USER_ID } from '../contract/entry.ts';
import { isSideBySide } from './progress.ts';

export interface Memory {
  sessionID: string;
  throughTurn: number;
  withheld?: number[];
  /** Its last prompt got no whole reply. */
  unanswered: boolean;
}

/** All that a session's first prompt fixes. If any of it changes, as when a folder is copied, a new one is needed. */
export function setupOf(conversation: Conversation, agent: Agent, access: Access): string {
  const { prompt, basePrompt, agents } = conversation;
  const fixed = [
    prompt,
    basePrompt,
    agents.map(({ name }) => name),
    agent.runtime,
    agent.instructions,
    access,
  ];
  return createHash('sha256').update(JSON.stringify(fixed)).digest('hex').slice(0, 16);
}

export function memoryOf(agentID: string, entries: readonly Entry[], setup: string): Memory | undefined {
  const last = entries.findLast((entry) => entry.speakerID === agentID && (entry.context || entry.sessionID));
  if (!last?.sessionID || last.context?.setup !== setup) return undefined;
  const { throughTurn, withheld } = last.context;
  return { sessionID: last.sessionID, throughTurn, withheld, unanswered: !isComplete(last) };
}

export const isSpeech = (entry: Entry) =>
  !isFailed(entry) && (entry.text !== '' || entry.attachments.length > 0 || entry.stance !== undefined);

/** In a side-by-side round, what the others have said in it stays hidden until the role has had its own say. */
export function withheldFrom(
  agentID: string,
  conversation: Conversation,
  entries: readonly Entry[],
  round: number,
) {
  if (!isSideBySide(conversation, round)) return [];
  const inRound = entries.filter((entry) => entry.round === round);
  if (inRound.some((entry) => entry.speakerID === agentID && fillsTurn(entry))) return [];
  return inRound.filter(({ speakerID }) => speakerID !== agentID).map(({ turn }) => turn);
}

/** A new session gets everything, its own turns too. So does a reply that was cut short, which Codex forgets. */
export function unseenBy(agentID: string, entries: readonly Entry[], memory: Memory | undefined): Entry[] {
  const isNew = ({ turn, speakerID, interrupted }: Entry) =>
    !memory ||
    memory.withheld?.includes(turn) ||
    (turn > memory.throughTurn && (speakerID !== agentID || interrupted));
  return entries.filter((entry) => isNew(entry) && isSpeech(entry));
}

export const charsOf = (entries: readonly Entry[]) => entries.reduce((sum, { text }) => sum + text.length, 0);

/** The latest turns that fit, always at least one, and every word of the user's. */
export function newestWithin(entries: readonly Entry[], chars: number): Entry[] {
  let used = 0;
  let turns = 0;
  const fits = ({ speakerID, text }: Entry) => {
    if (speakerID === USER_ID) return true;
    used += text.length;
    return ++turns === 1 || used <= chars;
  };
  return entries.toReversed().filter(fits).reverse();
}
