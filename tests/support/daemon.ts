import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createKey } from '../../src/core/board/keys.ts';
import { loadToken } from '../../src/server/access.ts';
import { loadConfig } from '../../src/server/board/config.ts';
import { startDaemon } from '../../src/server/board/daemon.ts';
import { scratchBoard } from './board.ts';

/** Not fetch, which will not send a Host of ours. A body of `{ chunks }` is sent chunked. */
function send(url: string, method: string, body, headers) {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers, agent: false }, resolve).on('error', reject);
    if (body?.chunks) for (const chunk of body.chunks) outgoing.write(chunk);
    outgoing.end(body?.chunks ? undefined : typeof body === 'string' ? body : JSON.stringify(body));
  });
}

export function client(url: string, secret?: string) {
  const open = (line: string, body, headers) => {
    const [method, path] = line.split(' ');
    const address =
      path.startsWith('/api/') || path.startsWith('//') ? path.replace('//', '/') : `/api/v1${path}`;
    return send(url + address, method, body, {
      ...(secret && { authorization: `Bearer ${secret}` }),
      ...headers,
    });
  };

  /** `call('POST /tasks', body)`. A path that starts with `//` is from the root. */
  async function call(line: string, body?, headers = {}) {
    const reply = await open(line, body, headers);
    const text = Buffer.concat(await reply.toArray()).toString();
    return { status: reply.statusCode, headers: reply.headers, body: text ? JSON.parse(text) : undefined };
  }

  call.stream = async (query = '', headers = {}) => {
    const reply = await open(`GET /events${query}`, undefined, headers);
    onTestFinished(() => void reply.destroy());
    const stream = {
      reply,
      text: '',
      ended: false,
      events: () =>
        [...stream.text.matchAll(/^event: (.+)\nid: (\d+)\ndata: (.+)\n\n/gm)].map(([, event, id, data]) => ({
          event,
          id: Number(id),
          ...JSON.parse(data),
        })),
      titles: () => stream.events().flatMap(({ data }) => data.task?.title ?? []),
    };
    reply.setEncoding('utf8').on('data', (text) => {
      stream.text += text;
    });
    reply.on('error', () => {}).on('close', () => Object.assign(stream, { ended: true }));
    return stream;
  };
  return call;
}

export async function writeUserConfig(home: string, yaml: string) {
  await mkdir(join(home, '.config', 'riff'), { recursive: true });
  await writeFile(join(home, '.config', 'riff', 'config.yaml'), yaml);
}

/** A daemon in this process with its bridge on, both on free ports. `store` is a second connection to its board. */
export async function scratchDaemon(yaml = '') {
  const board = await scratchBoard();
  const { home, store } = board;
  const env = { HOME: home, PATH: await standInTunnels(home) };
  await writeUserConfig(home, yaml);
  const { config } = await loadConfig({ port: 0, bridge: true }, env, home);
  const { state, close } = await startDaemon({
    home,
    config,
    env,
    signal: new AbortController().signal,
    now: store.now,
  });
  onTestFinished(close);
  const token = await loadToken(home, 'daemon');
  return {
    ...board,
    state,
    token,
    api: client(state.url, token),
    async key(name: string, scopes: string, lifeMs?: number) {
      const { key } = await createKey(store, { name, scopes: scopes.split(' '), lifeMs });
      return { secret: key, local: client(state.url, key), remote: client(state.bridge.url, key) };
    },
  };
}

/** Prints what the real program does, and forwards nothing. It notes its id and arguments in ~/tunnel.json. */
const STAND_IN = `
const { HOME, TUNNEL_FAULT } = process.env;
const name = require('path').basename(process.argv[1]);
require('fs').writeFileSync(HOME + '/tunnel.json', JSON.stringify({ pid: process.pid, args: process.argv.slice(2) }));
if (TUNNEL_FAULT === 'fail') {
  console.error('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no route');
  process.exit(1);
}
if (TUNNEL_FAULT !== 'hang') {
  if (name === 'cloudflared') console.error('INF Requesting new quick Tunnel on trycloudflare.com...\\nINF |  https://stand-in.trycloudflare.com    |');
  if (name === 'ngrok') console.log('{"addr":"http://127.0.0.1:1","lvl":"info","msg":"started tunnel","name":"command_line","url":"https://stand-in.ngrok-free.app"}');
  if (name === 'tailscale') console.log('Available on the internet:\\n\\nhttps://stand-in.example.ts.net/\\n|-- proxy http://127.0.0.1:1');
}
setInterval(() => {}, 1000);
`;

/** Returns a folder for PATH that holds all three. */
export async function standInTunnels(home: string): Promise<string> {
  const folder = join(home, 'tunnels');
  await mkdir(folder);
  for (const name of ['cloudflared', 'ngrok', 'tailscale']) {
    await writeFile(join(folder, name), `#!${process.execPath}${STAND_IN}`);
    await chmod(join(folder, name), 0o755);
  }
  return `${folder}:${join(process.execPath, '..')}`;
}
