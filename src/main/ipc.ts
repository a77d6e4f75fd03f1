import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import { ipcMain } from 'electron';
import { isOwn } from './app-scheme.ts';
import { CONNECT_CHANNEL } from './connect-channel.ts';

/** A port closes when its page is reloaded or closed, and the handler then ends that page's subscriptions. */
export function acceptConnections(router: AnyRouter): void {
  const handler = new RPCHandler(router);
  ipcMain.on(CONNECT_CHANNEL, ({ senderFrame, ports: [port] }) => {
    if (!port) return;
    if (!senderFrame || senderFrame.parent || !isOwn(senderFrame.origin)) {
      port.close();
      return;
    }
    handler.upgrade(port);
    port.start();
  });
}
