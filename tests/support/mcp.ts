// An agent on the built `riff mcp`, through the official client.
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const RIFF = fileURLToPath(new URL('../../out/cli/riff.js', import.meta.url));

export async function connectMcp(home: string, { cwd = home, env = {}, args = [RIFF, 'mcp'] } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env: { HOME: home, RIFF_HOME: home, ...env },
    cwd,
  });
  const client = new Client({ name: 'test-client', version: '1' });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid as number,
    /** The reply's JSON, with `isError` beside it where that is set. */
    async call(name: string, input = {}) {
      const { content, isError } = await client.callTool({ name: `riff_${name}`, arguments: input });
      return { ...JSON.parse(content[0].text), ...(isError ? { isError } : {}) };
    },
  };
}
