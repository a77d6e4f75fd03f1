import { randomBytes } from 'node:crypto';
import { type Clock, retryTime } from '../../agents/retry.ts';
import type { Seat } from '../../agents/seat.ts';
import type { Access, SessionSpec, TurnResult } from '../../agents/session.ts';
import { type Agent, type Conversation, chosen } from '../../contract/conversation.ts';
import { addUsage, type Entry, isComplete, type Usage } from '../../contract/entry.ts';
import type { Failure } from '../../contract/failure.ts';
import { failureLabels } from '../../contract/failure-kinds.ts';
import { plural } from '../../contract/format.ts';
import { splitStance } from '../../contract/stance.ts';
import { checkCitations } from '../citations/check.ts';
import {
  charsOf,
  isSpeech,
  type Memory,
  memoryOf,
  newestWithin,
  setupOf,
  unseenBy,
  withheldFrom,
} from '../memory.ts';
import { DEBATER_SYSTEM_PROMPT, turnPrompt } from '../prompts.ts';
import { draftOf, type EntryDraft, NO_SESSION } from '../store/entries.ts';
import type { OpenTurn } from './recorder.ts';

export interface TurnSetting {
  conversation: Conversation;
  entries: readonly Entry[];
  access: Access;
  round: number;
  rounds: number;
  answers?: number;
  clock: Clock;
  resumeAfterLimit: boolean;
  signal: AbortSignal;
}

export const sessionSpec = (agent: Agent, access: Access, memory: Memory | undefined): SessionSpec => ({
  runtime: agent.runtime,
  model: chosen(agent.model),
  reasoning: chosen(agent.reasoning),
  systemPrompt: DEBATER_SYSTEM_PROMPT,
  access,
  resumeID: memory?.sessionID,
});

async function outcomeOf(
  result: TurnResult,
  isFirst: boolean,
  setting: TurnSetting,
): Promise<Partial<EntryDraft>> {
  if (result.outcome === 'failed') {
    return { error: result.failure.message || failureLabels[result.failure.kind], failure: result.failure };
  }
  if (result.outcome === 'interrupted') return { interrupted: true };
  const { text, stance } = splitStance(result.text.trim());
  const citations = await checkCitations(text, setting.access);
  // An opening has nothing to move from, and is new by nature.
  return {
    text,
    stance: stance && isFirst ? { ...stance, shift: 'added' } : stance,
    citations: citations.length ? citations : undefined,
  };
}

function contextOf(memory: Memory | undefined, setup: string): Entry['context'] {
  if (!memory) return NO_SESSION;
  return {
    setup,
    throughTurn: memory.throughTurn,
    withheld: memory.withheld?.length ? memory.withheld : undefined,
  };
}

function rebuildNotice(name: string, cause: string, omitted: number): string {
  const leftOut = omitted ? `, less its ${plural(omitted, 'oldest turn')}` : '';
  return `${cause}${name} went on in a new session, which was given the transcript${leftOut}.`;
}

/** One role's turn, through as many tries as may succeed without the user. */
export async function takeTurn(
  agent: Agent,
  seat: Seat,
  turn: OpenTurn,
  setting: TurnSetting,
): Promise<EntryDraft> {
  const { conversation, entries, access, clock, signal } = setting;
  const setup = setupOf(conversation, agent, access);
  const throughTurn = entries.reduce((highest, entry) => Math.max(highest, entry.turn), 0);
  const withheld = withheldFrom(agent.id, conversation, entries, setting.round);
  const spokeBefore = entries.some((entry) => entry.speakerID === agent.id && isSpeech(entry));
  const failures: Failure[] = [];
  let memory = memoryOf(agent.id, entries, setup);
  let room = Infinity;
  let cause = '';
  let notice: string | undefined;
  let usage: Usage | undefined;
  let result: TurnResult;

  for (;;) {
    const all = unseenBy(agent.id, entries, memory).filter((entry) => !withheld.includes(entry.turn));
    const unseen = newestWithin(all, room);
    const omitted = all.length - unseen.length;
    const isNew = !memory;
    if (isNew && (omitted || spokeBefore)) notice = rebuildNotice(agent.name, cause, omitted);
    const mark = randomBytes(4).toString('hex');
    const prompt = turnPrompt({ ...setting, agent, turn: turn.number, memory, unseen, omitted, mark });
    result = await seat.send(sessionSpec(agent, access, memory), prompt, signal, turn.emit);
    usage = addUsage(usage, result.usage);
    if (result.sessionID) memory = { sessionID: result.sessionID, throughTurn, withheld, unanswered: true };
    if (result.outcome !== 'failed') break;

    const { kind } = result.failure;
    failures.push(result.failure);
    if (kind === 'session-gone' || kind === 'context-full') {
      memory = undefined;
      cause = kind === 'session-gone' ? 'The CLI had lost its session. ' : 'The context was full. ';
      if (isNew) room = charsOf(unseen) / 2;
      if (isNew && (kind === 'session-gone' || newestWithin(all, room).length === unseen.length)) break;
    } else {
      // A CLI that died may or may not have kept the prompt, and only a new session hears it exactly once.
      if ((kind === 'crash' || kind === 'silence') && !result.sessionID) memory = undefined;
      const time = retryTime(failures, clock.now(), setting.resumeAfterLimit);
      if (time === undefined) break;
      turn.emit({ type: 'wait', wait: { reason: failureLabels[kind], until: new Date(time).toISOString() } });
      await clock.waitUntil(time, signal);
    }
    if (signal.aborted) {
      result = { outcome: 'interrupted', text: result.text, model: result.model };
      break;
    }
    turn.emit({ type: 'wait' });
    if (turn.current().text) turn.emit({ type: 'restart', keep: 0 });
  }

  return {
    ...draftOf({ ...turn.current(), text: result.text }, access.writeFolder, new Date(clock.now())),
    model: result.model,
    usage,
    notice,
    sessionID: memory?.sessionID,
    context: contextOf(memory, setup),
    ...(await outcomeOf(
      result,
      !entries.some((entry) => entry.speakerID === agent.id && isComplete(entry)),
      setting,
    )),
  };
}
