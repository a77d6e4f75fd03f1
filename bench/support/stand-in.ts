// An ACP agent that only relays, so that a benchmark sets the pace of every delta and the CLI costs next to nothing.
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { quote } from 'shell-quote';
import { writeJson } from '../../src/core/system/files.ts';
import type { World } from '../../tests/support/cli-world.ts';

export type Say = (text: string) => void;

export const TOKEN_CHARS = 4;

const RELAY = `const socket = net.connect(process.argv[1], '127.0.0.1').setNoDelay();
  process.stdin.pipe(socket).pipe(process.stdout);`.replace(/\s+/g, ' ');

function serve(socket: Socket, answer: (say: Say) => Promise<void>): void {
  const sessionId = 'one';
  const send = (message: object) => socket.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const say: Say = (text) => {
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } };
    send({ method: 'session/update', params: { sessionId, update } });
  };
  // Riff ends an agent by killing it, which resets the connection.
  createInterface(socket)
    .on('error', () => {})
    .on('line', async (line) => {
      const { id, method } = JSON.parse(line);
      if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
      if (method === 'session/new') send({ id, result: { sessionId } });
      if (method !== 'session/prompt') return;
      await answer(say);
      send({ id, result: { stopReason: 'end_turn' } });
    });
}

/** Makes it the world's custom agent. Each of its turns lasts until `answer` resolves. */
export async function seatStandIn(world: World, answer: (say: Say) => Promise<void>): Promise<void> {
  const server = createServer({ noDelay: true }, (socket) => serve(socket, answer)).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const port = String((server.address() as AddressInfo).port);
  await writeJson(join(world.riffHome, 'config', 'runtime.json'), {
    acpCommand: quote(['node', '-e', RELAY, port]),
  });
}

/** Keeps to the clock, so a late timer is made up for. Resolves to the number of deltas. */
export async function stream(say: Say, text: string, chars: number, everyMs: number): Promise<number> {
  const start = performance.now();
  const deltas = Math.ceil(text.length / chars);
  for (let delta = 0; delta < deltas; delta++) {
    const early = start + delta * everyMs - performance.now();
    if (early > 0) await sleep(early);
    say(text.slice(delta * chars, (delta + 1) * chars));
  }
  return deltas;
}

/** 200 tokens a second, each in a delta of its own. */
export const streamFast = (say: Say, text: string) => stream(say, text, TOKEN_CHARS, 5);
