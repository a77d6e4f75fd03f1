// Turns on one ACP session.
import { randomUUID } from 'node:crypto';
import type { Usage } from '../../contract/entry.ts';
import type { Connection } from '../adapter.ts';
import { failureOf } from '../agent-error.ts';
import { Channel } from '../channel.ts';
import { runFileTool } from '../file-tools/tools.ts';
import type { SessionSpec } from '../session.ts';
import { type Ending, failed, type Turn } from '../turn.ts';
import { kindOf } from './failures.ts';
import * as messages from './messages.ts';
import { type OpenedSession, openSession } from './open-session.ts';
import type { Launch, Preset } from './preset.ts';
import { Reply } from './reply.ts';
import { serveRequest } from './requests.ts';
import { Rpc } from './rpc.ts';
import type { ToolServer } from './tool-server.ts';

interface Current {
  turn: Turn;
  reply: Reply;
  sessionId: string;
  served: Promise<unknown>[];
}

const since = (earlier: Usage, now: Usage): Usage => ({
  inputTokens: now.inputTokens - earlier.inputTokens,
  cachedTokens: (now.cachedTokens ?? 0) - (earlier.cachedTokens ?? 0),
  outputTokens: now.outputTokens - earlier.outputTokens,
});

export class AcpConnection implements Connection {
  readonly channel: Channel;
  readonly ready: Promise<OpenedSession>;
  readonly #rpc: Rpc;
  /** Absent between turns, which is when a loaded session replays its history. */
  #current?: Current;
  #introduced: boolean;
  /** The session's cost so far. Unknown after a load, until the agent says. */
  #dollars?: number;
  #usageSoFar: Usage = { inputTokens: 0, outputTokens: 0 };

  constructor(
    { command, cwd, cleanUp }: Launch,
    tools: ToolServer,
    private readonly spec: SessionSpec,
    private readonly preset: Preset,
  ) {
    this.#introduced = Boolean(spec.resumeID);
    this.#dollars = spec.resumeID ? undefined : 0;
    this.channel = new Channel(command, cwd, async () => {
      tools.close();
      await cleanUp?.();
    });
    this.#rpc = new Rpc(this.channel);
    this.#rpc.onNotification = (method, params) => method === 'session/update' && this.#read(params);
    this.#rpc.onRequest = (method, params) =>
      this.#serve((turn) => serveRequest(method, params, spec.access, turn));
    tools.onCall = async (name, input) =>
      this.#serve((turn) => turn && runFileTool({ id: randomUUID(), name, input }, spec.access, turn)) ?? {
        ok: false,
        text: 'The turn is over.',
      };
    this.ready = openSession(this.#rpc, spec, { cwd, toolServer: tools.address, release: preset.release });
  }

  async start(turn: Turn, prompt: string) {
    const { id: sessionId, model } = await this.ready;
    if (turn.stopping.aborted) return turn.finish({ outcome: 'interrupted' });
    const current: Current = {
      turn,
      reply: new Reply(turn, this.preset.speaksNotices),
      sessionId,
      served: [],
    };
    const dollarsBefore = this.#dollars;
    this.#current = current;
    turn.model = model;
    const ending = await this.#rpc
      .call('session/prompt', { sessionId, prompt: [{ type: 'text', text: this.#worded(prompt) }] })
      .then((answer) => this.#ending(current, answer))
      .catch((error) => failed(failureOf(error)));
    this.#current = undefined;
    const { begun } = current.reply;
    if (ending.outcome === 'done' || (this.preset.keepsPrompt?.({ begun, ending }) ?? begun)) {
      turn.sessionID = sessionId;
      this.#introduced = true;
    }
    const costUSD = (this.#dollars ?? 0) - (dollarsBefore ?? Number.POSITIVE_INFINITY);
    if (costUSD > 0) turn.usage = { inputTokens: 0, outputTokens: 0, ...turn.usage, costUSD };
    // A write that is under way has to be reported as part of this turn.
    await Promise.allSettled(current.served);
    turn.finish(ending);
  }

  interrupt() {
    const sessionId = this.#current?.sessionId;
    if (sessionId) this.#rpc.send({ method: 'session/cancel', params: { sessionId } });
  }

  /** ACP has no system prompt, and agents take a prompt that starts with `/`, `$` or `!` for a command. */
  #worded(prompt: string) {
    if (this.#introduced) return /^\s*[/$!]/.test(prompt) ? `Message:\n${prompt}` : prompt;
    const { systemPrompt, access } = this.spec;
    const reading = access.readFolders.map((folder) => ` You may read ${folder}.`).join('');
    return `${systemPrompt} Your folder is ${access.writeFolder}, whatever your working directory.${reading}\n\n${prompt}`;
  }

  #ending({ turn, reply }: Current, answer: unknown): Ending {
    const { stopReason, usage } = messages.promptAnswer.parse(answer);
    if (usage) turn.usage = this.preset.totalsUsage ? since(this.#usageSoFar, usage) : usage;
    this.#usageSoFar = usage ?? this.#usageSoFar;
    if (stopReason === 'cancelled') return { outcome: 'interrupted' };
    if (reply.error) return failed({ kind: kindOf(reply.error), message: reply.error.slice(0, 2000) });
    if (stopReason === 'end_turn') return { outcome: 'done' };
    const kind = stopReason === 'max_tokens' && !reply.begun ? 'context-full' : 'other';
    return failed({ kind, message: `The agent ended the turn (${stopReason}).` });
  }

  #serve<T>(work: (turn?: Turn) => Promise<T> | undefined) {
    const current = this.#current?.turn.stopping.aborted ? undefined : this.#current;
    const answer = work(current?.turn);
    if (answer) current?.served.push(answer);
    return answer;
  }

  #read(params: unknown) {
    const { sessionId, update } = messages.notification.parse(params);
    if (update.sessionUpdate === 'usage_update') {
      const { cost } = messages.spending.parse(update);
      if (cost?.currency === 'USD') this.#dollars = cost.amount;
    } else if (sessionId === this.#current?.sessionId) this.#current.reply.read(update);
  }
}
