import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { Api } from '../../src/core/contract/api.ts';

export const builtCli = fileURLToPath(new URL('../../out/cli/riff.js', import.meta.url));

export interface UiServer {
  /** With the token, as printed. */
  url: string;
  port: number;
  pid: number;
  /** Resolves to the exit code once the process is gone. Safe to call twice. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs the built `riff ui` with exactly this environment, on a free port unless one is given. */
export async function startUi(env: NodeJS.ProcessEnv, { port = 0 } = {}): Promise<UiServer> {
  const child = spawn(process.execPath, [builtCli, 'ui', '--no-open', '--port', String(port)], { env });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
  });
  const exited = once(child, 'close').then(([code]) => code as number | null);
  const line = await Promise.race([
    once(createInterface(child.stdout), 'line').then(([text]) => String(text)),
    exited.then(() => ''),
  ]);
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  const url = line.match(/http:\S+/)?.[0];
  if (!url || !child.pid) throw new Error(`riff ui printed no URL (exit ${await stop()}): ${line}${stderr}`);
  return { url, port: Number(new URL(url).port), pid: child.pid, stop };
}

export const socketUrl = (url: string) => url.replace(/^http/, 'ws').replace('/?', '/rpc?');

/** The API as a tab would have it. The connection ends with the server. */
export async function connectApi(url: string): Promise<Api> {
  const socket = new WebSocket(socketUrl(url));
  await once(socket, 'open');
  return createORPCClient(new RPCLink({ websocket: socket as unknown as globalThis.WebSocket }));
}
