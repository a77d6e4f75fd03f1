// Turns on one Codex thread.
import { addUsage } from '../../contract/entry.ts';
import { type Connection, fromEpochSeconds } from '../adapter.ts';
import type { Channel } from '../channel.ts';
import { runFileTool } from '../file-tools/tools.ts';
import type { SessionSpec } from '../session.ts';
import { failed, type Turn } from '../turn.ts';
import type { AppServer } from './app-server.ts';
import * as messages from './messages.ts';
import { makeRoom, openThread, type Thread } from './thread.ts';

interface Current {
  turn: Turn;
  thread: Thread;
  /** Known once the prompt is in the thread's history. An interrupt waits for that, to leave no doubt. */
  turnId?: string;
  resetsAt?: string;
  toolCalls: Promise<unknown>[];
}

export class CodexConnection implements Connection {
  readonly channel: Channel;
  readonly ready: Promise<Thread>;
  /** The thread that took the latest prompt. */
  #thread?: Thread;
  #current?: Current;
  #tokensSoFar = 0;

  constructor(
    private readonly server: AppServer,
    private readonly spec: SessionSpec,
    useApiKey: boolean,
  ) {
    this.channel = server.channel;
    server.onNotification = (method, params) => this.#read(method, params);
    server.onRequest = (method, params) =>
      method === 'item/tool/call' ? this.#serveTool(params) : undefined;
    this.ready = openThread(server, spec, useApiKey);
  }

  async start(turn: Turn, prompt: string) {
    const { thread, text } = await makeRoom(
      this.server,
      this.#thread ?? (await this.ready),
      prompt,
      this.spec.access,
    );
    if (turn.stopping.aborted) return turn.finish({ outcome: 'interrupted' });
    turn.model = thread.model;
    this.#current = { turn, thread, toolCalls: [] };
    await this.server.call('turn/start', {
      threadId: thread.id,
      input: [{ type: 'text', text }],
      effort: this.spec.reasoning,
      // On every turn, since `thread/resume` has no such field.
      environments: [],
    });
  }

  interrupt() {
    const { thread, turnId } = this.#current ?? {};
    if (turnId) this.server.call('turn/interrupt', { threadId: thread?.id, turnId }).catch(() => {});
  }

  #serveTool(params: unknown) {
    const current = this.#current;
    if (!current || current.turn.stopping.aborted) return undefined;
    const { callId: id, tool: name, arguments: input } = messages.toolCall.parse(params);
    const call = runFileTool({ id, name, input }, this.spec.access, current.turn);
    current.toolCalls.push(call);
    return call.then(({ ok, text }) => ({ success: ok, contentItems: [{ type: 'inputText', text }] }));
  }

  #read(method: string, params: unknown) {
    if (method === 'thread/tokenUsage/updated') return this.#countTokens(params);
    const current = this.#current;
    if (!current) return;
    const { turn } = current;
    switch (method) {
      case 'item/agentMessage/delta':
        return turn.say(messages.delta.parse(params).delta);
      case 'item/started':
        return this.#itemStarted(current, params);
      case 'item/completed':
        return this.#itemCompleted(current, params);
      case 'model/rerouted':
        turn.model = messages.rerouted.parse(params).toModel;
        return;
      case 'account/rateLimits/updated': {
        const windows = Object.values(messages.rateLimits.parse(params).rateLimits);
        const resets = windows.map((window) => (window && window.usedPercent >= 100 && window.resetsAt) || 0);
        current.resetsAt = fromEpochSeconds(Math.max(0, ...resets));
        return;
      }
      case 'error': {
        const { error, willRetry } = messages.error.parse(params);
        if (willRetry) turn.retrying(messages.failureFrom(error));
        return;
      }
      case 'turn/completed':
        return this.#finish(current, params);
    }
  }

  #itemStarted({ turn }: Current, params: unknown) {
    const { item } = messages.item.parse(params);
    turn.answering();
    if (item.type === 'contextCompaction') turn.wait('Summarising its context');
  }

  #itemCompleted(current: Current, params: unknown) {
    const { turn } = current;
    const { item, turnId } = messages.item.parse(params);
    if (item.type === 'userMessage') {
      current.turnId = turnId;
      turn.sessionID = current.thread.id;
      this.#thread = { ...current.thread, hasHistory: true };
      if (turn.stopping.aborted) this.interrupt();
    } else if (item.type === 'agentMessage') {
      if (turn.draft !== item.text) {
        turn.dropDraft();
        turn.say(item.text ?? '');
      }
      turn.keep();
    } else if (item.type === 'webSearch') {
      // Its query is known only now.
      turn.startTool({ id: item.id, kind: 'web', target: item.query ?? '' });
      turn.endTool(item.id, true);
    }
  }

  /** The latest request's tokens are announced again after a resume or an error, with the total unchanged. */
  #countTokens(params: unknown) {
    const { turnId, tokenUsage } = messages.tokenUsage.parse(params);
    const { inputTokens, cachedInputTokens: cachedTokens, outputTokens } = tokenUsage.last;
    const isNew = tokenUsage.total.totalTokens !== this.#tokensSoFar;
    this.#tokensSoFar = tokenUsage.total.totalTokens;
    if (!isNew || turnId !== this.#current?.turnId) return;
    const { turn } = this.#current;
    turn.usage = addUsage(turn.usage, { inputTokens, cachedTokens, outputTokens });
  }

  #finish({ turn, resetsAt, toolCalls }: Current, params: unknown) {
    const { status, error } = messages.turn.parse(params).turn;
    const failure = messages.failureFrom(error ?? { message: `Codex ended the turn (${status}).` });
    if (failure.kind === 'usage-limit') failure.resetsAt = resetsAt;
    this.#current = undefined;
    // A write that is under way has to be reported as part of this turn.
    void Promise.all(toolCalls).then(() =>
      turn.finish(status === 'completed' ? { outcome: 'done' } : failed(failure)),
    );
  }
}
