// Who speaks next, and where a debate stands: pure functions of the conversation and its transcript.
import type { Agent, Conversation } from '../contract/conversation.ts';
import type { DebateState } from '../contract/debate-view.ts';
import { type Entry, fillsTurn, isComplete, totalUsage, USER_ID } from '../contract/entry.ts';
import type { Failure } from '../contract/failure.ts';
import { formatCost, formatTokens } from '../contract/format.ts';
import { EVERYONE } from '../contract/message.ts';
import type { Judging } from '../contract/verdict.ts';

export interface Standing {
  conversation: Conversation;
  entries: readonly Entry[];
  judgings: readonly Judging[];
}

export interface Progress {
  round: number;
  /** Can pass `maxRounds`: the earlier app's extra rounds did, and so does one that a late message starts. */
  rounds: number;
  /** Who speaks now; several speak side by side. Nobody once the debate is over. */
  due: Agent[];
  /** The turn of the user's message, where they speak out of turn to answer it. */
  answers?: number;
  settled?: boolean;
}

export const isSideBySide = ({ order }: Conversation, round: number) =>
  order === 'all-at-once' || (order === 'blind-opening' && round === 1);

/** A role has dealt with a message once it has completed a turn that began after it. */
const hasAnswered = (agent: Agent, message: Entry, entries: readonly Entry[]) =>
  (entries.findLast((entry) => entry.speakerID === agent.id && isComplete(entry))?.turn ?? 0) > message.turn;

const nothingNew = ({ stance, attachments }: Entry) => stance?.shift === 'same' && attachments.length === 0;

/** Only the latest round can be incomplete: the earlier app moved on past failed turns, and those stay lost. */
export function progressOf(conversation: Conversation, entries: readonly Entry[]): Progress {
  const { agents, maxRounds, stopEarly = true, minRounds = 0 } = conversation;
  const latest = entries.reduce((highest, { round }) => Math.max(highest, round), 1);
  const here = { round: latest, rounds: Math.max(maxRounds, latest) };
  const inRound = (round: number, waiting: Agent[]): Progress => ({
    round,
    rounds: Math.max(here.rounds, round),
    due: isSideBySide(conversation, round) ? waiting : waiting.slice(0, 1),
  });

  const messages = entries.filter(({ to }) => to !== undefined);
  for (const message of messages) {
    const asked = agents.find(({ id }) => id === message.to);
    if (asked && !hasAnswered(asked, message, entries))
      return { ...here, due: [asked], answers: message.turn };
  }

  const spoken = entries.filter((entry) => entry.round === latest && fillsTurn(entry));
  const waiting = agents.filter(({ id }) => !spoken.some(({ speakerID }) => speakerID === id));
  if (waiting.length > 0) return inRound(latest, waiting);

  const message = messages.findLast(({ to }) => to === EVERYONE);
  const unheard = agents.filter((agent) => message && !hasAnswered(agent, message, entries));
  const afterTheEnd = message !== undefined && spoken.every(({ turn }) => turn < message.turn);
  const settled =
    stopEarly && latest >= Math.max(2, minRounds) && unheard.length === 0 && spoken.every(nothingNew);
  if (afterTheEnd || (latest < here.rounds && !settled)) return inRound(latest + 1, agents);
  // A message in the last round must still reach those who had already spoken.
  if (unheard.length > 0) return { ...here, due: unheard.slice(0, 1), answers: message?.turn };
  return { ...here, due: [], settled: latest < here.rounds };
}

export function budgetFailure({
  conversation: { budget },
  entries,
  judgings,
}: Standing): Failure | undefined {
  const spent = budget && totalUsage([...entries, ...judgings]);
  if (!spent) return undefined;
  const [usd, tokens] = [spent.costUSD ?? 0, spent.inputTokens + spent.outputTokens];
  const over = (used: string, limit: string): Failure => ({
    kind: 'budget',
    message: `${used} spent, of ${limit}.`,
  });
  if (budget.usd && usd >= budget.usd) return over(formatCost(usd), formatCost(budget.usd));
  if (budget.tokens && tokens >= budget.tokens)
    return over(formatTokens(tokens), formatTokens(budget.tokens));
  return undefined;
}

export const latestVerdict = (judgings: readonly Judging[]) =>
  judgings.findLast(({ verdict }) => verdict)?.verdict;

/** The latest verdict, unless the debate has gone on since. A question put to one role does not outdate it. */
export function currentVerdict({ entries, judgings }: Standing) {
  const verdict = latestVerdict(judgings);
  const answersEveryone = ({ answers }: Entry) =>
    entries.findLast(({ turn }) => turn === answers)?.to === EVERYONE;
  const last =
    verdict && entries.findLast((entry) => fillsTurn(entry) || (isComplete(entry) && answersEveryone(entry)));
  return verdict && (last?.turn ?? 0) <= verdict.throughTurn ? verdict : undefined;
}

export function stateOf(standing: Standing, running: boolean): DebateState {
  const { conversation, entries } = standing;
  const { round, rounds, due, settled = false } = progressOf(conversation, entries);
  const place = { round, rounds, speakerIDs: due.map(({ id }) => id) };
  if (running) return { ...place, phase: 'running' };
  if (!entries.some(({ speakerID }) => speakerID !== USER_ID)) return { ...place, phase: 'ready' };
  const overBudget = budgetFailure(standing);
  for (const { id } of due) {
    const last = entries.findLast(({ speakerID }) => speakerID === id);
    const failed = last?.round === round &&
      last.error !== undefined && { kind: 'other' as const, message: last.error };
    const failure = overBudget ?? (failed && (last.failure ?? failed));
    if (failure) return { ...place, phase: 'paused', speakerID: id, failure };
  }
  return due.length > 0 ? { ...place, phase: 'stopped' } : { ...place, phase: 'finished', settled };
}
