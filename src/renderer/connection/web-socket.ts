import { RPCLink } from '@orpc/client/websocket';
import { useConnection } from './store.ts';

const TOKEN_KEY = 'riff.token';
const RETRY_MS = 500;
const UNAUTHORIZED_RETRY_MS = 2000;
const MESSAGE_TOO_BIG = 1009;

/** Storage belongs to one port, whereas a cookie would be sent to every server on localhost. */
function moveTokenToStorage(): void {
  const url = new URL(location.href);
  const token = url.searchParams.get('token');
  if (!token) return;
  localStorage.setItem(TOKEN_KEY, token);
  url.searchParams.delete('token');
  history.replaceState(history.state, '', url);
}

function holdOpen(url: URL): Promise<void> {
  const websocket = new WebSocket(url.href.replace(/^http/, 'ws'));
  websocket.binaryType = 'arraybuffer';
  const closed = new AbortController();
  return new Promise((resolve) => {
    // Added before the link's own listener, so that the calls it fails find the reason.
    websocket.addEventListener('close', ({ code }) => {
      closed.abort(
        new Error(
          code === MESSAGE_TOO_BIG
            ? 'That is too much text to send. Put the detail in a support folder.'
            : 'The connection to Riff was lost before it answered. Check that `riff ui` is still running.',
        ),
      );
      resolve();
    });
    const link = new RPCLink({ websocket });
    websocket.addEventListener('open', () =>
      useConnection.setState({ status: 'open', channel: { link, closed: closed.signal } }),
    );
  });
}

/** Stays connected for the life of the page. */
export async function connectToServer(): Promise<never> {
  moveTokenToStorage();
  for (;;) {
    const url = new URL('/rpc', location.href);
    // Read each time: another tab may have been opened with a newer token.
    url.searchParams.set('token', localStorage.getItem(TOKEN_KEY) ?? '');
    // A failed WebSocket does not say why, and browsers slow down its retries. A plain request has neither fault.
    const answer = await fetch(url, { cache: 'no-store' }).catch(() => undefined);
    if (answer?.ok) await holdOpen(url);
    const refused = answer?.status === 401;
    useConnection.setState({ status: refused ? 'unauthorized' : 'lost', channel: undefined });
    await new Promise((resolve) => setTimeout(resolve, refused ? UNAUTHORIZED_RETRY_MS : RETRY_MS));
  }
}
