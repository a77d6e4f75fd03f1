// Riff's file tools as an MCP server on loopback, which is how ACP lets a client give an agent tools.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { limits } from '../../contract/limits.ts';
import { mcpReply, SERVER_NAME } from '../file-tools/mcp.ts';
import { fileToolSpecs } from '../file-tools/tools.ts';
import { envelope } from './messages.ts';

export const servedNames = fileToolSpecs().map(({ name }) => name);
const names = servedNames.join('|');
const servedTitle = new RegExp(`^(?:(?:mcp_+)?${SERVER_NAME}\\W?_*(?:${names})$|(?:${names}) ?\\()`);

/** Whether this is an agent's name for one of these tools. Each has its own way to join server and tool. */
export const isServedTool = (title: string) => servedTitle.test(title);

export type ToolServer = Awaited<ReturnType<typeof startToolServer>>;

export async function startToolServer() {
  const authorization = `Bearer ${randomUUID()}`;
  const tools = {
    onCall: async (_name: string, _input: unknown) => ({ ok: false, text: 'Not allowed.' }),
  };

  async function handle(request: IncomingMessage): Promise<[status: number, body?: object]> {
    if (request.headers.authorization !== authorization) return [403];
    if (request.method !== 'POST') return [405];
    if (!(Number(request.headers['content-length']) <= limits.lineBytes)) return [413];
    const { id, method, params } = envelope.parse(await json(request));
    return id === undefined
      ? [202]
      : [200, { jsonrpc: '2.0', id, ...(await mcpReply(method, params, fileToolSpecs(), tools.onCall)) }];
  }

  const server = createServer({ noDelay: true }, async (request, response) => {
    const [status, body] = await handle(request).catch((): [number, undefined] => [400, undefined]);
    response.writeHead(status, body && { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(tools, {
    /** An entry of `mcpServers`. */
    address: {
      type: 'http',
      name: SERVER_NAME,
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
      headers: [{ name: 'Authorization', value: authorization }],
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
