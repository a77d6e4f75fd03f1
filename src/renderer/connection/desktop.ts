import { RPCLink } from '@orpc/client/message-port';
import { channels, type DesktopBridge } from '../../core/contract/desktop.ts';
import { useConnection } from './store.ts';

/** Absent in a browser. */
export const desktop = (window as { riffDesktop?: DesktopBridge }).riffDesktop;

/** Hands one end of a channel to the preload, which passes it to the main process. It lasts as long as the page. */
export function connectToDesktop(): void {
  const { port1: port, port2: farEnd } = new MessageChannel();
  window.postMessage(channels.connect, '/', [farEnd]);
  const link = new RPCLink({ port });
  port.start();
  useConnection.setState({ status: 'open', channel: { link, closed: new AbortController().signal } });
}
