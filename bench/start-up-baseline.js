// An MCP server that does nothing: it answers each request at once.
import { createInterface } from 'node:readline';

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const result =
    method === 'initialize'
      ? {
          protocolVersion: params.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'bare', version: '1' },
        }
      : { content: [{ type: 'text', text: '{}' }] };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
