// The board over MCP. One process is one connection, and the owner of whatever it claims.
import { once } from 'node:events';
// Not McpServer, whose refusals of bad input are prose where callers expect `{error}`.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { version } from '../../../package.json';
import { connect, disconnect } from '../../core/board/presence.ts';
import type { BoardStore } from '../../core/board/store.ts';
import { messageOf } from '../../core/contract/errors.ts';
import { limits } from '../../core/contract/limits.ts';
import { serial } from '../../core/system/serial.ts';
import { instructions, type ToolSession, tools } from './tools.ts';

/** Room for the longest result, escaped. */
const MAX_MESSAGE_BYTES = limits.board.resultChars * 4;

const reply = (value: object) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

/** Resolves once the agent has gone, or `stopped` settles, and its claims are freed. */
export async function serveMcp(store: BoardStore, folder: string, stopped: Promise<unknown>): Promise<void> {
  const server = new Server({ name: 'riff', version }, { capabilities: { tools: {} }, instructions });
  const actor = await connect(store);
  const session: ToolSession = { store, actor, folder, agentID: 'agent' };
  const inTurn = serial();

  server.oninitialized = () => {
    session.agentID = server.getClientVersion()?.name.slice(0, limits.board.nameChars) || session.agentID;
  };
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: Object.entries(tools).map(([name, { description, schema, readOnly = false }]) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(schema, { io: 'input' }),
      annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
    })),
  }));
  // In the order sent, since an agent may send a claim and the calls that rest on it together.
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    inTurn(async () => {
      const tool = Object.hasOwn(tools, params.name) ? tools[params.name] : undefined;
      try {
        if (!tool) throw new Error(`There is no tool “${params.name}”.`);
        return reply(await tool.call(session, params.arguments ?? {}));
      } catch (error) {
        return { ...reply({ ...tool?.refusal, error: messageOf(error) }), isError: true };
      }
    }),
  );
  server.onerror = (error) => console.error(error.message);

  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport(undefined, undefined, { maxBufferSize: MAX_MESSAGE_BYTES }));
  await Promise.race([once(process.stdin, 'end'), closed, stopped]).finally(async () => {
    // Calls that came with the end of the input are answered first.
    await new Promise(setImmediate);
    await inTurn(() => disconnect(store, actor.id));
    process.stdin.destroy();
  });
}
