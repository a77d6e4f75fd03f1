// One long-lived `claude -p` process, spoken to in stream-json.

import { type Connection, fromEpochSeconds, requireVersion } from '../adapter.ts';
import { AgentError } from '../agent-error.ts';
import type { Channel } from '../channel.ts';
import { mcpReply, SERVER_NAME } from '../file-tools/mcp.ts';
import { fileToolSpecs, RUN_COMMAND, runFileTool } from '../file-tools/tools.ts';
import type { Access } from '../session.ts';
import type { Turn } from '../turn.ts';
import * as messages from './messages.ts';
import { ClaudeReply } from './reply.ts';

/** The first with `client_composed`. */
const OLDEST = '2.1.248';

export class ClaudeConnection implements Connection {
  readonly ready: Promise<messages.Greeting>;
  #reply?: ClaudeReply;
  /** An interrupt that overtakes its prompt is lost, so it waits until Claude has begun. */
  #begun = false;
  /** Kept across turns, since Claude announces a limit only when it changes. */
  #resetsAt?: string;

  constructor(
    readonly channel: Channel,
    private readonly absolute: (path: string) => string,
    private readonly access?: Access,
  ) {
    channel.onMessage = (message) => this.#read(message);
    this.ready = this.#control('initialize', access?.runCommand && { sdkMcpServers: [SERVER_NAME] }).then(
      (answer) => {
        const greeting = messages.greeting.parse(answer);
        requireVersion('Claude Code', greeting.claude_code_version, OLDEST);
        return greeting;
      },
    );
  }

  async start(turn: Turn, content: string) {
    this.#reply = new ClaudeReply(turn, this.absolute);
    this.#begun = false;
    // Without client_composed, `@path` would inline a file and `/name` would run a command.
    this.channel.send({ type: 'user', client_composed: true, message: { role: 'user', content } });
  }

  interrupt() {
    if (this.#begun) this.#control('interrupt').catch(() => {});
  }

  #control(subtype: string, more?: object) {
    return this.channel.request((id) => ({
      type: 'control_request',
      request_id: id,
      request: { subtype, ...more },
    }));
  }

  #read(message: unknown) {
    const { type, subtype, session_id } = messages.envelope.parse(message);
    if (type === 'control_response') {
      const { request_id, response, error } = messages.controlResponse.parse(message).response;
      return this.channel.answer(request_id, error ? new Error(error) : response);
    }
    if (type === 'control_request') {
      const served = messages.mcpRequest.safeParse(message);
      if (served.success && this.access) return void this.#serve(served.data, this.access);
      const response = { ...messages.controlRequest.parse(message), subtype: 'error', error: 'Not allowed.' };
      return this.channel.send({ type: 'control_response', response });
    }
    if (type === 'rate_limit_event') {
      const { status, resetsAt } = messages.rateLimit.parse(message).rate_limit_info;
      this.#resetsAt = status === 'rejected' ? fromEpochSeconds(resetsAt) : undefined;
    }
    const result = type === 'result' ? messages.result.parse(message) : undefined;
    if (result?.is_error && (result.startup_failure_reason || !this.#reply)) return this.#failToStart(result);
    const reply = this.#reply;
    if (!reply || reply.turn.settled) return;

    if (result) {
      // Claude saves its history lazily, so a process that dies before its result may have lost the prompt.
      reply.turn.sessionID = session_id ?? undefined;
      return reply.finish(result, this.#resetsAt);
    }
    switch (type === 'system' ? subtype : type) {
      case 'init':
        this.#begun = true;
        if (reply.turn.stopping.aborted) this.interrupt();
        return;
      case 'stream_event':
        return reply.stream(message);
      case 'assistant':
        return reply.assistant(message);
      case 'user':
        return reply.toolResults(message);
      case 'api_retry':
        return reply.retry(message);
      case 'status':
        return reply.status(message);
    }
  }

  async #serve({ request_id, request: { message } }: messages.McpRequest, access: Access) {
    const tools = fileToolSpecs(access).filter(({ name }) => name === RUN_COMMAND);
    const reply = await mcpReply(message.method, message.params, tools, async (name, input) => {
      const turn = this.#reply?.turn;
      return turn && name === RUN_COMMAND
        ? runFileTool({ id: request_id, name, input }, access, turn)
        : { ok: false, text: 'Not allowed.' };
    }).catch(() => ({ error: { code: -32602, message: 'Invalid params' } }));
    const response = { mcp_response: { jsonrpc: '2.0', id: message.id ?? 0, ...reply } };
    this.channel.send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  }

  #failToStart({ startup_failure_reason: reason, errors }: messages.Result) {
    const message = errors.join('\n');
    const gone = /no conversation found|valid session ID/i.test(message) ? 'session-gone' : 'other';
    this.channel.fail(new AgentError(messages.failureKinds[reason ?? ''] ?? gone, message));
  }
}
