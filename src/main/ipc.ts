import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import { type IpcMainEvent, ipcMain } from 'electron';
import { channels } from '../core/contract/desktop.ts';
import { isOwn } from './app-scheme.ts';

/** Hears only the top frame of Riff's own page. */
export function onPageMessage(
  channel: string,
  listener: (event: IpcMainEvent, payload: unknown) => void,
): void {
  ipcMain.on(channel, (event, payload) => {
    const { senderFrame } = event;
    if (senderFrame && !senderFrame.parent && isOwn(senderFrame.origin)) listener(event, payload);
    else for (const port of event.ports ?? []) port.close();
  });
}

/** A port closes when its page is reloaded or closed, and the handler then ends that page's subscriptions. */
export function acceptConnections(router: AnyRouter): void {
  const handler = new RPCHandler(router);
  onPageMessage(channels.connect, ({ ports: [port] }) => {
    if (!port) return;
    handler.upgrade(port);
    port.start();
  });
}
