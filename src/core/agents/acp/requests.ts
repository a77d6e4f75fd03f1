// What an agent may ask of Riff during a turn. Terminals are not among it.
import { randomUUID } from 'node:crypto';
import { readable, writable } from '../file-tools/bounds.ts';
import { readPlainText } from '../file-tools/text-files.ts';
import { runFileTool } from '../file-tools/tools.ts';
import type { Access } from '../session.ts';
import type { Turn } from '../turn.ts';
import * as messages from './messages.ts';
import { isServedTool } from './tool-server.ts';

async function isWithinBounds({ kind, title, locations }: messages.ToolCall, access: Access) {
  // Riff checks its own tools when they are called.
  if (kind !== 'execute' && isServedTool(title ?? '')) return true;
  const check = kind === 'edit' ? writable : kind === 'read' || kind === 'search' ? readable : undefined;
  if (!check || !locations?.length) return false;
  const checks = await Promise.allSettled(locations.map(({ path }) => check(path, access)));
  return checks.every(({ status }) => status === 'fulfilled');
}

async function decide(params: unknown, access: Access) {
  const { toolCall, options } = messages.permissionRequest.parse(params);
  // Never `allow_always`, after which the agent would stop asking.
  const wanted = (await isWithinBounds(toolCall, access)) ? 'allow_once' : 'reject_once';
  const optionId = options.find(({ kind }) => kind === wanted)?.optionId;
  return { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } };
}

async function read(params: unknown, access: Access) {
  const { path, line, limit } = messages.readRequest.parse(params);
  const lines = (await readPlainText((await readable(path, access)).real)).split(/(?<=\n)/);
  const start = Math.max(0, (line ?? 1) - 1);
  return { content: lines.slice(start, start + (limit ?? lines.length)).join('') };
}

async function write(input: unknown, access: Access, turn: Turn) {
  const { ok, text } = await runFileTool({ id: randomUUID(), name: 'write_file', input }, access, turn);
  if (!ok) throw new Error(text);
  return {};
}

export function serveRequest(method: string, params: unknown, access: Access, turn: Turn | undefined) {
  if (method === 'session/request_permission') {
    return turn ? decide(params, access) : Promise.resolve({ outcome: { outcome: 'cancelled' } });
  }
  if (turn && method === 'fs/read_text_file') return read(params, access);
  if (turn && method === 'fs/write_text_file') return write(params, access, turn);
  return undefined;
}
