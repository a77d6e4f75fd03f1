// Who speaks next, and where a debate stands: pure functions of the conversation and its transcript.
import type { Agent, Conversation } from '../contract/conversation.ts';
import type { DebateState } from '../contract/debate-view.ts';
import { type Entry, fillsTurn, USER_ID } from '../contract/entry.ts';

export interface Progress {
  round: number;
  /** The earlier app's extra rounds ran past `maxRounds` without raising it. */
  rounds: number;
  /** Who speaks now. Nobody once the debate is over. */
  due: Agent[];
}

/** Only the latest round can be incomplete: the earlier app moved on past failed turns, and those stay lost. */
export function progressOf({ agents, maxRounds }: Conversation, entries: readonly Entry[]): Progress {
  const latest = entries.reduce((highest, { round }) => Math.max(highest, round), 1);
  const rounds = Math.max(maxRounds, latest);
  const spoken = new Set(
    entries.filter((entry) => entry.round === latest && fillsTurn(entry)).map(({ speakerID }) => speakerID),
  );
  const waiting = agents.filter(({ id }) => !spoken.has(id));
  if (waiting.length > 0 || latest === rounds) return { round: latest, rounds, due: waiting.slice(0, 1) };
  return { round: latest + 1, rounds, due: agents.slice(0, 1) };
}

export function stateOf(
  conversation: Conversation,
  entries: readonly Entry[],
  running: boolean,
): DebateState {
  const { round, rounds, due } = progressOf(conversation, entries);
  const place = { round, rounds, speakerIDs: due.map(({ id }) => id) };
  if (running) return { ...place, phase: 'running' };
  if (!entries.some(({ speakerID }) => speakerID !== USER_ID)) return { ...place, phase: 'ready' };
  if (due.length === 0) return { ...place, phase: 'finished' };
  for (const { id } of due) {
    const last = entries.findLast(({ speakerID }) => speakerID === id);
    if (last?.error === undefined || last.round !== round) continue;
    return {
      ...place,
      phase: 'paused',
      speakerID: id,
      failure: last.failure ?? { kind: 'other', message: last.error },
    };
  }
  return { ...place, phase: 'stopped' };
}
