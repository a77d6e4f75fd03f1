// One turn as any protocol reports it: the text so far, its tools, and when to give up on it.
import type { ToolUse, Usage } from '../contract/entry.ts';
import type { Failure } from '../contract/failure.ts';
import { formatDuration } from '../contract/format.ts';
import { limits } from '../contract/limits.ts';
import type { TurnEvent } from '../contract/live-turn.ts';
import { Countdown } from './countdown.ts';
import type { TurnResult } from './session.ts';

export const defaultTiming = {
  silenceMs: limits.silenceMs as number,
  /** How long the CLI may go on retrying by itself. */
  patienceMs: 60_000,
  /** How long a rate limit of unknown length is waited out. */
  rateLimitMs: 10_000,
  /** How long the CLI has to obey an interrupt before it is killed. */
  interruptMs: 1000,
};
export type Timing = typeof defaultTiming;

export type Ending = { outcome: 'done' | 'interrupted' } | { outcome: 'failed'; failure: Failure };
export const failed = (failure: Failure): Ending => ({ outcome: 'failed', failure });

export class Turn {
  sessionID?: string;
  model?: string;
  usage?: Usage;
  readonly result: Promise<TurnResult>;

  readonly #stopping = new AbortController();
  readonly #running = new Map<string, ToolUse>();
  readonly #silence: Countdown;
  #resolve: (result: TurnResult) => void = () => {};
  #settled = false;
  /** Riff's own reason for ending it, which the CLI will only report as an interrupt. */
  #verdict?: Ending;
  #kept = '';
  #draft = '';
  #trouble?: { since: number; refusals: number };
  #retryWait?: Countdown;

  constructor(
    private readonly emit: (event: TurnEvent) => void,
    private readonly timing: Timing,
  ) {
    this.result = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    const message = `The CLI printed nothing for ${formatDuration(timing.silenceMs)}.`;
    this.#silence = new Countdown(timing.silenceMs, () => this.stop(failed({ kind: 'silence', message })));
  }

  /** Aborts when the turn should end, or has. */
  get stopping() {
    return this.#stopping.signal;
  }

  get settled() {
    return this.#settled;
  }

  /** The message being written. */
  get draft() {
    return this.#draft;
  }

  heard() {
    this.#silence.reset();
  }

  say(text: string) {
    if (!text || this.#verdict?.outcome === 'failed') return;
    if (this.#kept.length + this.#draft.length + text.length > limits.replyChars) {
      const message = `The reply is over ${limits.replyChars.toLocaleString('en')} characters.`;
      return this.stop(failed({ kind: 'other', message }));
    }
    const gap = this.#kept && !this.#draft ? '\n\n' : '';
    this.#draft += text;
    this.#publish({ type: 'text', text: gap + text });
  }

  /** The message is whole: no retry takes it back, and the next one starts a paragraph. */
  keep() {
    this.#kept = this.#text();
    this.#draft = '';
    this.#trouble = undefined;
  }

  dropDraft() {
    if (!this.#draft) return;
    this.#draft = '';
    this.#publish({ type: 'restart', keep: this.#kept.length });
  }

  startTool(tool: Pick<ToolUse, 'id' | 'kind' | 'target'>) {
    const use: ToolUse = { ...tool, status: 'running' };
    this.#running.set(use.id, use);
    this.#publish({ type: 'tool', tool: use });
  }

  endTool(id: string, succeeded: boolean) {
    const use = this.#running.get(id);
    this.#running.delete(id);
    if (use) this.#publish({ type: 'tool', tool: { ...use, status: succeeded ? 'done' : 'failed' } });
  }

  wait(reason: string, until?: string) {
    this.#publish({ type: 'wait', wait: { reason, until } });
  }

  /** The CLI met `failure` and will try again, after `delayMs` where it says so. */
  retrying(failure: Failure, delayMs?: number) {
    const { patienceMs, rateLimitMs } = this.timing;
    const limited = failure.kind === 'usage-limit';
    const until = delayMs === undefined ? undefined : new Date(Date.now() + delayMs).toISOString();
    this.dropDraft();
    this.#retryWait?.cancel();
    this.#trouble ??= { since: performance.now(), refusals: 0 };
    // One refusal is let pass, since the CLI answers it by renewing its token.
    if (failure.kind === 'sign-in' && ++this.#trouble.refusals > 1) return this.stop(failed(failure));
    if (limited && (failure.resetsAt || (delayMs ?? 0) > patienceMs)) {
      return this.stop(failed({ ...failure, resetsAt: failure.resetsAt ?? until }));
    }
    const overload = failed({ kind: 'overload', message: failure.message });
    if (performance.now() - this.#trouble.since + (delayMs ?? 0) > patienceMs) return this.stop(overload);

    const reason = limited
      ? 'Rate limited'
      : failure.kind === 'sign-in'
        ? 'Signing in again'
        : 'Reconnecting';
    this.wait(reason, until);
    this.#retryWait =
      limited && delayMs === undefined
        ? new Countdown(rateLimitMs, () => this.stop(failed(failure)))
        : new Countdown((delayMs ?? 0) + patienceMs, () => this.stop(overload));
  }

  /** The model is answering, though perhaps only by thinking. */
  answering() {
    if (!this.#retryWait) return;
    this.#retryWait.cancel();
    this.#retryWait = undefined;
    this.#publish({ type: 'wait' });
  }

  /** Asks for the turn to end this way. */
  stop(verdict: Ending) {
    this.#verdict ??= verdict;
    this.#stopping.abort();
  }

  finish(reported: Ending) {
    if (this.#settled) return;
    // A reply that was whole before the interrupt reached the CLI has been paid for, so it counts.
    const wonRace = reported.outcome === 'done' && this.#verdict?.outcome === 'interrupted';
    const ending = wonRace ? reported : (this.#verdict ?? reported);
    for (const id of this.#running.keys()) this.endTool(id, false);
    this.#settled = true;
    this.#silence.cancel();
    this.#retryWait?.cancel();
    this.#stopping.abort();
    const { sessionID, model, usage } = this;
    this.#resolve({ ...ending, text: this.#text(), sessionID, model, usage });
  }

  #text() {
    return this.#kept && this.#draft ? `${this.#kept}\n\n${this.#draft}` : this.#kept || this.#draft;
  }

  #publish(event: TurnEvent) {
    if (!this.#settled) this.emit(event);
  }
}
