// Reads the messages of one Claude turn into a Turn.

import type { ToolUse } from '../../contract/entry.ts';
import { fromEpochSeconds } from '../adapter.ts';
import { failed, type Turn } from '../turn.ts';
import { SERVED_PREFIX } from './confinement.ts';
import * as messages from './messages.ts';

const toolKinds: Record<string, ToolUse['kind']> = {
  Read: 'read',
  Write: 'write',
  Edit: 'write',
  Glob: 'list',
  Grep: 'search',
  WebSearch: 'web',
};

export class ClaudeReply {
  #streamedID?: string;
  #errorCode = '';

  constructor(
    readonly turn: Turn,
    private readonly absolute: (path: string) => string,
  ) {}

  stream(message: unknown) {
    const { event } = messages.streamEvent.parse(message);
    if (event.message) {
      this.#streamedID = event.message.id;
      this.#beginMessage(event.message.model);
    }
    if (event.delta?.text) this.turn.say(event.delta.text);
    // Not message_stop, which a dead attempt gets too.
    if (event.delta?.stop_reason) this.turn.keep();
  }

  assistant(raw: unknown) {
    const { error, message } = messages.chatMessage.parse(raw);
    if (error || message.model === '<synthetic>') {
      this.#errorCode = error ?? this.#errorCode;
      return;
    }
    // After some broken streams Claude asks again without streaming.
    if (message.id !== this.#streamedID) {
      this.#beginMessage(message.model);
      for (const { text } of message.content) this.turn.say(text ?? '');
      this.turn.keep();
    }
    for (const block of message.content) if (block.type === 'tool_use') this.#startTool(block);
  }

  toolResults(raw: unknown) {
    for (const { tool_use_id: id, is_error } of messages.chatMessage.parse(raw).message.content) {
      if (id) this.turn.endTool(id, !is_error);
    }
  }

  retry(raw: unknown) {
    const { error, error_status: status, retry_delay_ms, usage_limit } = messages.apiRetry.parse(raw);
    const kind = usage_limit ? 'usage-limit' : (messages.failureKinds[error ?? ''] ?? 'overload');
    const message = status ? `The API answered ${status} (${error}).` : 'The connection to the API failed.';
    this.turn.retrying({ kind, message, resetsAt: fromEpochSeconds(usage_limit?.resets_at) }, retry_delay_ms);
  }

  status(raw: unknown) {
    if (messages.status.parse(raw).status === 'compacting') this.turn.wait('Summarising its context');
  }

  /** A failed turn can have the subtype `success`, so only `is_error` counts. */
  finish(result: messages.Result, resetsAt?: string) {
    const { turn } = this;
    const reason = result.terminal_reason ?? '';
    turn.usage = messages.usageOf(result);
    if (!result.is_error) return turn.finish({ outcome: 'done' });
    const kind = messages.failureKinds[reason] ?? messages.failureKinds[this.#errorCode] ?? 'other';
    const message = result.result || result.errors.join('\n') || `Claude ended the turn (${reason}).`;
    turn.finish(failed({ kind, message, resetsAt: kind === 'usage-limit' ? resetsAt : undefined }));
  }

  #beginMessage(model?: string | null) {
    this.turn.answering();
    this.turn.dropDraft();
    this.turn.model = model ?? this.turn.model;
  }

  #startTool({ id, name, input }: messages.Block) {
    // Riff reports the tools that it serves.
    if (name?.startsWith(SERVED_PREFIX)) return;
    const target = input?.file_path ? this.absolute(input.file_path) : (input?.pattern ?? input?.query);
    const kind = (target && toolKinds[name ?? '']) || 'other';
    this.turn.startTool({ id: id ?? '', kind, target: (kind === 'other' ? name : target) ?? '' });
  }
}
