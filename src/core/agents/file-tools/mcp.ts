// The served tools in MCP's words, whatever carries them.
import { z } from 'zod';

export const SERVER_NAME = 'riff';

const toolCall = z.object({ name: z.string(), arguments: z.unknown().default({}) });

export type OnCall = (name: string, input: unknown) => Promise<{ ok: boolean; text: string }>;

export async function mcpReply(method: string | undefined, params: unknown, tools: object[], onCall: OnCall) {
  if (method === 'initialize') {
    const serverInfo = { name: SERVER_NAME, version: '1' };
    return { result: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo } };
  }
  if (method === 'ping' || method?.startsWith('notifications/')) return { result: {} };
  if (method === 'tools/list') return { result: { tools } };
  if (method !== 'tools/call') return { error: { code: -32601, message: 'Method not found' } };
  const call = toolCall.parse(params);
  const { ok, text } = await onCall(call.name, call.arguments);
  return { result: { content: [{ type: 'text', text }], isError: !ok } };
}
