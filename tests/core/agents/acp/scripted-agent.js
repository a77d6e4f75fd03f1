// An ACP agent with no bounds of its own. Each prompt is a line of JSON: a shell command, or a request to make.
import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let answered;

async function obey({ shell, method, params }) {
  if (shell) return spawnSync('/bin/sh', ['-c', shell], { encoding: 'utf8' }).stdout;
  send({ id: 0, method, params: { sessionId: 'one', ...params } });
  return new Promise((resolve) => {
    answered = resolve;
  });
}

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (!method) return answered(error ? 'refused' : result);
  if (method === 'initialize') return send({ id, result: { protocolVersion: 1 } });
  if (method === 'session/new') return send({ id, result: { sessionId: 'one' } });
  const text = JSON.stringify(await obey(JSON.parse(params.prompt[0].text.split('\n').at(-1))));
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } };
  send({ method: 'session/update', params: { sessionId: 'one', update } });
  send({ id, result: { stopReason: 'end_turn' } });
});
