// One prompt to one session, seen through to an answer that holds up: for judges, planners, workers and reviewers.
import { addUsage, type Usage } from '../contract/entry.ts';
import { messageOf } from '../contract/errors.ts';
import type { Failure } from '../contract/failure.ts';
import { failureLabels } from '../contract/failure-kinds.ts';
import type { TurnEvent } from '../contract/live-turn.ts';
import { type Clock, retryTime } from './retry.ts';
import { Seat } from './seat.ts';
import type { OpenSession, SessionSpec } from './session.ts';

export interface Asking<T> {
  open: OpenSession;
  clock: Clock;
  signal: AbortSignal;
  spec: SessionSpec;
  prompt: string;
  /** Throws, in words that the agent can act on, if the reply will not do. It is then sent back once. */
  read(reply: string): T;
  emit?(event: TurnEvent): void;
}

/** With neither an answer nor a failure, it was interrupted. */
export interface Answered<T> {
  answer?: T;
  failure?: Failure;
  sessionID?: string;
  model?: string;
  usage?: Usage;
}

/** The JSON object in a reply, without the words or the code fence round it. */
export function jsonIn(reply: string): string {
  const end = reply.lastIndexOf('}') + 1;
  if (end === 0) throw new Error('it holds no whole JSON object');
  // An agent that has used tools may have spoken, braces and all, before its answer.
  const starts = [...reply.slice(0, end).matchAll(/^\{/gm)].map(({ index }) => index);
  return reply.slice(starts.at(-1) ?? Math.max(0, reply.indexOf('{')), end);
}

export async function ask<T>({
  open,
  clock,
  signal,
  spec,
  prompt,
  read,
  emit = () => {},
}: Asking<T>): Promise<Answered<T>> {
  const seat = new Seat(open);
  const failures: Failure[] = [];
  let correction: { prompt: string; resumeID?: string } | undefined;
  let usage: Usage | undefined;
  try {
    for (;;) {
      const result = await seat.send(
        { ...spec, resumeID: correction?.resumeID ?? spec.resumeID },
        correction?.prompt ?? prompt,
        signal,
        emit,
      );
      usage = addUsage(usage, result.usage);
      const facts = { usage, model: result.model, sessionID: result.sessionID };
      if (result.outcome === 'interrupted') return facts;
      if (result.outcome === 'failed') {
        failures.push(result.failure);
        const time = retryTime(failures, clock.now(), false);
        if (time === undefined) return { ...facts, failure: result.failure };
        emit({
          type: 'wait',
          wait: { reason: failureLabels[result.failure.kind], until: new Date(time).toISOString() },
        });
        await clock.waitUntil(time, signal);
        if (signal.aborted) return facts;
        emit({ type: 'restart', keep: 0 });
        continue;
      }
      try {
        return { ...facts, answer: read(result.text) };
      } catch (error) {
        const fault = messageOf(error);
        if (correction)
          return { ...facts, failure: { kind: 'other', message: `Its answer was not valid: ${fault}` } };
        correction = {
          prompt: `That answer is not valid: ${fault}. Send the whole JSON object again.`,
          resumeID: result.sessionID,
        };
      }
    }
  } finally {
    await seat.close();
  }
}
