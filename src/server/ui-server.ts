import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { AnyRouter } from '@orpc/server';
import { createHttpApp } from './http-app.ts';
import { LOOPBACK, listen } from './listen.ts';
import { acceptSockets } from './rpc-socket.ts';

/** RIFF on a telephone keypad. */
const USUAL_PORT = 7433;

export interface UiServerOptions {
  router: AnyRouter;
  token: string;
  rendererFolder: string;
  port?: number;
}

export interface UiServer {
  /** With the token. */
  url: URL;
  close(): Promise<void>;
}

export async function startUiServer(options: UiServerOptions): Promise<UiServer> {
  const server = createServer(getRequestListener(createHttpApp(options).fetch));
  const dropSockets = acceptSockets(server, options.router, options.token);
  const port = await listen(server, { wanted: options.port, usual: USUAL_PORT });
  return {
    url: new URL(`http://${LOOPBACK}:${port}/?token=${options.token}`),
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      dropSockets();
      await closed;
    },
  };
}
