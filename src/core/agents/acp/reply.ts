// A session's updates, as one turn's text and tools.
import type { ToolUse } from '../../contract/entry.ts';
import type { Turn } from '../turn.ts';
import { kindOf } from './failures.ts';
import * as messages from './messages.ts';
import { isServedTool } from './tool-server.ts';

/** ACP has no message for a retry. Gemini tells of one in a thought. */
const retryNotice = /^\[Retry \d+\/\d+\] (.*)\. Retrying in (\d+)s\.\.\.$/s;

export class Reply {
  /** The model has answered, so the prompt is in the session. */
  begun = false;
  #messageId?: string | null;

  /** Text that is the agent's own error notice if the turn ends here, and the model's words if not. */
  error = '';

  constructor(
    private readonly turn: Turn,
    private readonly speaksNotices = false,
  ) {}

  read(update: { sessionUpdate: string }) {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        return this.#say(update);
      case 'agent_thought_chunk':
        return this.#think(update);
      case 'tool_call':
        this.#startTool(messages.toolCall.parse(update));
        return this.#endTool(update);
      case 'tool_call_update':
        return this.#endTool(update);
    }
  }

  #answering() {
    this.begun = true;
    this.turn.answering();
    this.turn.say(this.error);
    this.error = '';
  }

  #say(update: unknown) {
    const { content, messageId } = messages.chunk.parse(update);
    const text = content.text ?? '';
    if (this.speaksNotices && /^Info: (Disabled tools|Unknown tool name)/.test(text)) return;
    if (this.speaksNotices && /^Info: .*Retrying/.test(text)) {
      return this.turn.retrying({ kind: kindOf(text), message: text });
    }
    if (messageId !== this.#messageId) this.turn.keep();
    this.#messageId = messageId;
    this.#answering();
    if (this.speaksNotices && text.startsWith('Error: ')) this.error = text;
    else this.turn.say(text);
  }

  #think(update: unknown) {
    const { content, _meta } = messages.chunk.parse(update);
    const [, message, seconds] = content.text?.match(retryNotice) ?? [];
    if (message) this.turn.retrying({ kind: kindOf(message), message }, Number(seconds) * 1000);
    else if (_meta?.retry) this.turn.dropDraft();
    else this.#answering();
  }

  #startTool({ toolCallId: id, kind, title, locations }: messages.ToolCall) {
    this.#answering();
    this.turn.keep();
    // Riff reports what it serves, and nothing else can write, whatever the agent says.
    if (kind === 'edit' || isServedTool(title ?? '')) return;
    const path = kind === 'read' ? locations?.[0]?.path : undefined;
    const kinds: Record<string, ToolUse['kind']> = { search: 'search', fetch: 'web' };
    this.turn.startTool({
      id,
      kind: path ? 'read' : (kinds[kind ?? ''] ?? 'other'),
      target: path ?? title ?? '',
    });
  }

  #endTool(update: unknown) {
    const { toolCallId, status } = messages.toolCall.parse(update);
    if (status === 'completed' || status === 'failed') this.turn.endTool(toolCallId, status === 'completed');
  }
}
