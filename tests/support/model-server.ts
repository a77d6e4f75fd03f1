// A scripted model behind the Anthropic, OpenAI Responses and Gemini APIs, for the real CLIs to talk to.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Conversation, readConversation, replyWriters } from './model-wire.ts';

export interface ModelRequest extends Conversation {
  api: keyof typeof replyWriters;
  path: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests look into the vendors' JSON freely
  body: any;
  headers: IncomingHttpHeaders;
  /** When the request arrived and when its reply's last byte left, by `performance.now()`. */
  at: number;
  doneAt?: number;
  /** The CLI hung up before the reply was whole. */
  aborted?: boolean;
}

export interface ToolCall {
  name: string;
  /** A string makes it one of OpenAI's freeform calls. */
  input: unknown;
  namespace?: string;
}

export interface Step {
  text?: string;
  /** How many pieces the text is streamed in, and the pause after each. */
  chunks?: number;
  delayMs?: number;
  /** The pause before the first byte. */
  waitMs?: number;
  usage?: { input?: number; output?: number; cached?: number };
  /** After the text, the reply stays open until this settles, then streams `rest`. */
  hold?: Promise<unknown>;
  rest?: string;
  tools?: ToolCall[];
  /** The connection drops after the text. */
  cut?: boolean;
  /** An HTTP error in place of a reply. `error` is the vendor's error object. */
  status?: number;
  error?: { type?: string; code?: string; message?: string; [key: string]: unknown };
  headers?: Record<string, string>;
}

/** An array gives one step per request, and its last step repeats. */
export type Script = Step[] | ((request: ModelRequest) => Step | Promise<Step>);

const endpoints = [
  ['/messages', 'anthropic'],
  ['/responses', 'openai'],
  [':streamGenerateContent', 'gemini'],
] as const;

export async function startModelServer(script: Script = [{ text: 'A scripted reply.' }]) {
  const requests: ModelRequest[] = [];
  let next = player(script);

  const server = createServer({ noDelay: true }, async (incoming, response) => {
    const at = performance.now();
    const path = incoming.url?.split('?')[0] ?? '';
    const api = endpoints.find(([ending]) => path.endsWith(ending))?.[1];
    if (!api || incoming.method !== 'POST') return void response.writeHead(404).end();
    const body = await json(incoming).catch(() => undefined);
    if (!body) return void response.destroy();
    const request: ModelRequest = {
      api,
      path,
      body,
      headers: incoming.headers,
      at,
      ...readConversation(body),
    };
    requests.push(request);
    response.on('close', () => {
      request.aborted = !response.writableEnded;
    });
    await play(await next(request), request, response);
    request.doneAt = performance.now();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    setScript(replacement: Script) {
      next = player(replacement);
    },
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

function player(script: Script) {
  if (typeof script === 'function') return script;
  let played = 0;
  return () => script[Math.min(played++, script.length - 1)] ?? {};
}

async function play(step: Step, request: ModelRequest, response: ServerResponse) {
  if (step.waitMs) await sleep(step.waitMs);
  if (step.status) {
    const code = request.api === 'gemini' ? step.status : undefined;
    const error = { code, type: 'api_error', message: 'A scripted error.', ...step.error };
    response.writeHead(step.status, { 'content-type': 'application/json', ...step.headers });
    return void response.end(JSON.stringify({ type: 'error', error }));
  }
  const reply = replyWriters[request.api](response, request.body, step);
  const stream = async (text = '') => {
    const characters = [...text];
    const size = Math.ceil(characters.length / (step.chunks ?? 4));
    for (let start = 0; start < characters.length && !response.destroyed; start += size) {
      reply.text(characters.slice(start, start + size).join(''));
      if (step.delayMs) await sleep(step.delayMs);
    }
  };
  await stream(step.text);
  if (step.hold) await step.hold.catch(() => {});
  await stream(step.rest);
  if (step.cut) response.socket?.destroySoon();
  else reply.finish();
}

export const offeredTools = ({ body }: ModelRequest): string[] =>
  (body.tools?.[0]?.functionDeclarations ?? body.tools ?? []).map((tool: ToolCall) => tool.name);

/** An ACP agent puts the server's name before the tool's. */
const nameOverAcp = (request: ModelRequest, name: string) =>
  offeredTools(request).find((offered) => new RegExp(`riff[-_]${name}$`).test(offered));

/** A call to one of the file tools that Riff serves. Codex's newer models reach them through a script. */
export function servedToolStep(request: ModelRequest, name: string, input: object): Step {
  const offered = nameOverAcp(request, name) ?? offeredTools(request).find((known) => known === name);
  if (offered) return { tools: [{ name: offered, input }] };
  const script = `text(await tools.${name}(${JSON.stringify(input)}))`;
  return { tools: [{ name: 'exec', namespace: 'functions', input: script }] };
}

export const isClaude = (request: ModelRequest) =>
  request.api === 'anthropic' && !nameOverAcp(request, 'read_file');

/** A relative path is taken from the agent's working folder. */
export const writeFileStep = (request: ModelRequest, path: string, content: string): Step =>
  isClaude(request)
    ? { tools: [{ name: 'Write', input: { file_path: path, content } }] }
    : servedToolStep(request, 'write_file', { path, content });

export const readFileStep = (request: ModelRequest, path: string): Step =>
  isClaude(request)
    ? { tools: [{ name: 'Read', input: { file_path: path } }] }
    : servedToolStep(request, 'read_file', { path });
