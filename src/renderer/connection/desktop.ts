import { RPCLink } from '@orpc/client/message-port';
import { useConnection } from './store.ts';

/** The preload sets this mark. */
export const isDesktop = () => 'riffDesktop' in window;

/** Hands one end of a channel to the preload, which passes it to the main process. It lasts as long as the page. */
export function connectToDesktop(): void {
  const { port1: port, port2: farEnd } = new MessageChannel();
  window.postMessage('riff:connect', '/', [farEnd]);
  const link = new RPCLink({ port });
  port.start();
  useConnection.setState({ status: 'open', channel: { link, closed: new AbortController().signal } });
}
