// The daemon's life: its lock, the board, two listeners and a tunnel. It has all that it was asked for, or nothing.
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { pruneLog } from '../../core/board/bridge-state.ts';
import { openBoard } from '../../core/board/open.ts';
import { within } from '../../core/system/child.ts';
import { writeJson } from '../../core/system/files.ts';
import { makeHomePrivate } from '../../core/system/home.ts';
import { acquireLock } from '../../core/system/lock.ts';
import { loadToken } from '../access.ts';
import { LOOPBACK, listen } from '../listen.ts';
import { serveApi } from './api.ts';
import { bridgeApi } from './bridge.ts';
import type { DaemonConfig } from './config.ts';
import { alreadyRunning, type DaemonState, daemonFolder, LOCK, stateFile } from './daemon-state.ts';
import { type ApiEnv, localGate } from './gate.ts';
import { startTunnel } from './tunnel.ts';

const PRUNE_MS = 10 * 60_000;
/** For requests under way to get their replies. */
const CLOSING_MS = 500;
/** Longer than clients and tunnels keep an idle connection, so that it is not closed under their next request. */
const KEEP_ALIVE_MS = 120_000;

export interface DaemonOptions {
  home: string;
  config: DaemonConfig;
  env: NodeJS.ProcessEnv;
  /** Gives up waiting for a tunnel. */
  signal: AbortSignal;
  now?: () => Date;
}

export async function startDaemon({ home, config, env, signal, now }: DaemonOptions) {
  const undo: (() => unknown)[] = [];
  async function close() {
    while (undo.length > 0) await undo.pop()?.();
  }

  async function serve(app: Hono<ApiEnv>, wanted: number, flag: string): Promise<number> {
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
    const port = await listen(server, { wanted, hint: `Choose another with ${flag}.` });
    undo.push(async () => {
      const closed = once(server.close(), 'close');
      await within(CLOSING_MS, closed);
      server.closeAllConnections();
      await closed;
    });
    return port;
  }

  try {
    await makeHomePrivate(home);
    const lock = await acquireLock(daemonFolder(home), LOCK);
    if (typeof lock === 'number') throw await alreadyRunning(home, lock);
    undo.push(lock.release, () => rm(stateFile(home), { force: true }));
    const token = await loadToken(home, 'daemon');
    const store = await openBoard(home, now);
    undo.push(() => store.close());

    const port = await serve(serveApi(store, localGate(store, token)), config.port, '--port');
    const state: DaemonState = { pid: process.pid, url: `http://${LOOPBACK}:${port}`, bridge: null };
    let tunnelEnded: Promise<string> | undefined;
    if (config.bridge) {
      const { tunnel: choice, hostname } = config.bridge;
      await pruneLog(store);
      const pruning = setInterval(() => pruneLog(store).catch(console.error), PRUNE_MS);
      undo.push(() => clearInterval(pruning));
      const bridgePort = await serve(
        bridgeApi(store, token, config.bridge),
        config.bridge.port,
        '--bridge-port',
      );
      const tunnel = choice === 'none' ? undefined : await startTunnel(choice, bridgePort, { env, signal });
      if (tunnel) undo.push(tunnel.stop);
      tunnelEnded = tunnel?.ended;
      const ownUrl = hostname && (hostname.includes('://') ? hostname : `https://${hostname}`);
      const url = `http://${LOOPBACK}:${bridgePort}`;
      state.bridge = { url, tunnel: choice, public_url: tunnel?.url ?? ownUrl ?? null, problem: null };
    }
    await writeJson(stateFile(home), state);

    let isClosing = false;
    undo.push(() => (isClosing = true));
    tunnelEnded
      ?.then(async (problem) => {
        if (isClosing) return;
        console.error(problem);
        await writeJson(stateFile(home), {
          ...state,
          bridge: { ...state.bridge, public_url: null, problem },
        });
      })
      .catch(console.error);
    return { state, close };
  } catch (error) {
    await close();
    throw error;
  }
}
