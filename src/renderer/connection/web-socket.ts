import { RPCLink } from '@orpc/client/websocket';
import { serverProof } from '../../core/contract/server-proof.ts';
import { useConnection } from './store.ts';

const TOKEN_KEY = 'riff.token';
/** The port that the server really listens on, which a tunnel hides. */
const PORT_KEY = 'riff.port';
const RETRY_MS = 500;
const UNAUTHORIZED_RETRY_MS = 2000;
const MESSAGE_TOO_BIG = 1009;

/** Storage belongs to one port, whereas a cookie would be sent to every server on localhost. */
function moveTokenToStorage(): void {
  const url = new URL(location.href);
  const token = url.searchParams.get('token');
  if (!token) return;
  localStorage.setItem(TOKEN_KEY, token);
  localStorage.removeItem(PORT_KEY);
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

/** A failed WebSocket does not say why, and browsers slow down its retries. A plain request has neither fault. */
async function askForProof(token: string): Promise<'proved' | 'unauthorized' | 'lost'> {
  const challenge = crypto.randomUUID();
  const answer = await fetch(new URL(`/rpc?challenge=${challenge}`, location.href), { cache: 'no-store' })
    .then((response) => response.text())
    .catch(() => undefined);
  if (answer === undefined) return 'lost';
  const port = localStorage.getItem(PORT_KEY) ?? answer.split(' ')[0] ?? '';
  if (answer !== (await serverProof(token, port, challenge))) return 'unauthorized';
  localStorage.setItem(PORT_KEY, port);
  return 'proved';
}

/** Stays connected for the life of the page. */
export async function connectToServer(): Promise<never> {
  moveTokenToStorage();
  for (;;) {
    // Read each time: another tab may have been opened with a newer token.
    const token = localStorage.getItem(TOKEN_KEY) ?? '';
    const result = await askForProof(token);
    if (result === 'proved') await holdOpen(new URL(`/rpc?${new URLSearchParams({ token })}`, location.href));
    const refused = result === 'unauthorized';
    useConnection.setState({ status: refused ? 'unauthorized' : 'lost', channel: undefined });
    await new Promise((resolve) => setTimeout(resolve, refused ? UNAUTHORIZED_RETRY_MS : RETRY_MS));
  }
}
