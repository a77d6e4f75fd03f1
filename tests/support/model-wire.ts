// The vendors' wire formats, as far as the CLIs use them.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Step } from './model-server.ts';

export interface Conversation {
  /** The latest user message, without the context that the CLI adds. */
  prompt: string;
  /** Every user and assistant text, oldest first, the prompt included. */
  history: string[];
  /** What tools have returned since the prompt. */
  toolResults: string[];
}

type Content = string | Part[];
interface Part {
  type?: string;
  role?: string;
  text?: string;
  content?: Content;
  output?: Content;
  parts?: Part[];
  functionResponse?: { response: object };
}

const addedByCli =
  /^\s*(<(system-reminder|environment_context|turn_aborted|session_context)>|# AGENTS\.md|\[Request interrupted)/;
const partsOf = (content: Content = []): Part[] =>
  typeof content === 'string' ? [{ text: content }] : content;
const textOf = (content?: Content) =>
  partsOf(content)
    .map((part) => part.text ?? '')
    .join('\n');

export function readConversation(body: {
  messages?: Part[];
  input?: Part[];
  contents?: Part[];
}): Conversation {
  const read: Conversation = { prompt: '', history: [], toolResults: [] };
  for (const item of body.messages ?? body.input ?? body.contents ?? []) {
    if (item.type?.endsWith('_call_output')) read.toolResults.push(textOf(item.output));
    if (!['user', 'assistant', 'model'].includes(item.role ?? '')) continue;
    for (const part of partsOf(item.content ?? item.parts)) {
      if (part.functionResponse) read.toolResults.push(JSON.stringify(part.functionResponse.response));
      if (part.type === 'tool_result') read.toolResults.push(textOf(part.content));
      if (part.text === undefined || addedByCli.test(part.text)) continue;
      read.history.push(part.text);
      if (item.role === 'user') Object.assign(read, { prompt: part.text, toolResults: [] });
    }
  }
  return read;
}

interface ReplyWriter {
  text(piece: string): void;
  finish(): void;
}
type Body = { model: string; stream?: boolean };

const newID = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;
const tokens = (step: Step) => ({ input: 100, output: 10, cached: 0, ...step.usage });

function eventStream(response: ServerResponse, step: Step) {
  response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers });
  return (type: string, data: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
}

function anthropic(response: ServerResponse, body: Body, step: Step): ReplyWriter {
  const { input, output, cached } = tokens(step);
  const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
  const message = { id: newID('msg'), type: 'message', role: 'assistant', model: body.model };
  const calls = (step.tools ?? []).map((call) => ({ type: 'tool_use', id: newID('toolu'), ...call }));
  const stop = { stop_reason: calls.length ? 'tool_use' : 'end_turn', stop_sequence: null };
  let said = '';

  // Claude Code asks again without streaming after some broken streams.
  if (!body.stream) {
    return {
      text(piece) {
        said += piece;
      },
      finish() {
        const content = [...(said ? [{ type: 'text', text: said }] : []), ...calls];
        response.writeHead(200, { 'content-type': 'application/json' });
        response.end(JSON.stringify({ ...message, ...stop, content, usage }));
      },
    };
  }

  const send = eventStream(response, step);
  send('message_start', { message: { ...message, content: [], usage: { ...usage, output_tokens: 0 } } });
  return {
    text(text) {
      if (!said) send('content_block_start', { index: 0, content_block: { type: 'text', text: '' } });
      said += text;
      send('content_block_delta', { index: 0, delta: { type: 'text_delta', text } });
    },
    finish() {
      if (said) send('content_block_stop', { index: 0 });
      for (const [position, call] of calls.entries()) {
        const index = position + (said ? 1 : 0);
        const delta = { type: 'input_json_delta', partial_json: JSON.stringify(call.input) };
        send('content_block_start', { index, content_block: { ...call, input: {} } });
        send('content_block_delta', { index, delta });
        send('content_block_stop', { index });
      }
      send('message_delta', { delta: stop, usage: { output_tokens: output } });
      send('message_stop');
      response.end();
    },
  };
}

function openai(response: ServerResponse, body: Body, step: Step): ReplyWriter {
  const { input, output, cached } = tokens(step);
  const head = { id: newID('resp'), model: body.model };
  const message = { type: 'message', id: newID('msg'), role: 'assistant' };
  const send = eventStream(response, step);
  let said = '';
  send('response.created', { response: head });
  return {
    text(delta) {
      if (!said) send('response.output_item.added', { item: { ...message, content: [] } });
      said += delta;
      send('response.output_text.delta', { item_id: message.id, delta });
    },
    finish() {
      const content = [{ type: 'output_text', text: said }];
      if (said) send('response.output_item.done', { item: { ...message, content } });
      for (const { input, ...call } of step.tools ?? []) {
        const form =
          typeof input === 'string'
            ? { type: 'custom_tool_call', input }
            : { type: 'function_call', arguments: JSON.stringify(input) };
        send('response.output_item.done', { item: { ...call, ...form, call_id: newID('call') } });
      }
      const usage = {
        input_tokens: input,
        input_tokens_details: { cached_tokens: cached },
        output_tokens: output,
        total_tokens: input + output,
      };
      send('response.completed', { response: { ...head, status: 'completed', usage } });
      response.end();
    },
  };
}

function gemini(response: ServerResponse, _: Body, step: Step): ReplyWriter {
  const { input, output, cached } = tokens(step);
  response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers });
  const send = (parts: object[], ending = {}, rest = {}) => {
    const candidates = [{ content: { role: 'model', parts }, ...ending }];
    response.write(`data: ${JSON.stringify({ candidates, ...rest })}\n\n`);
  };
  return {
    text: (text) => send([{ text }]),
    finish() {
      const calls = (step.tools ?? []).map(({ name, input }) => ({ functionCall: { name, args: input } }));
      const usageMetadata = {
        promptTokenCount: input,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output,
      };
      send(calls, { finishReason: 'STOP' }, { usageMetadata });
      response.end();
    },
  };
}

export const replyWriters = { anthropic, openai, gemini };
