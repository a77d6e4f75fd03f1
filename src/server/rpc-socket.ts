import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/ws';
import { WebSocketServer } from 'ws';
import { limits } from '../core/contract/limits.ts';
import { isOwnOrigin, isSecret } from './access.ts';

export const RPC_PATH = '/rpc';

/** JSON takes at most six bytes for a character, so the longest prompt fits with room for its roles. */
export const MAX_MESSAGE_BYTES = limits.promptChars * 8;

function refusalOf({ headers, url = '' }: IncomingMessage, token: string): number | undefined {
  const [path, query] = url.split('?');
  if (!isOwnOrigin(headers)) return 403;
  if (!isSecret(token, new URLSearchParams(query).get('token'))) return 401;
  return path === RPC_PATH ? undefined : 404;
}

/** Serves the router to WebSockets that bring the token. Returns a function that drops them all. */
export function acceptSockets(server: Server, router: AnyRouter, token: string): () => void {
  const handler = new RPCHandler(router);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  server.on('upgrade', (request, stream, head) => {
    const status = refusalOf(request, token);
    if (status) {
      stream.on('error', () => stream.destroy());
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () =>
        stream.destroy(),
      );
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // `ws` has already closed the socket with the reason. Unheard, the error would end the process.
      socket.on('error', () => {});
      void handler.upgrade(socket);
    });
  });

  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
