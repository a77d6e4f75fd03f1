import { createORPCClient } from '@orpc/client';
import type { Api } from '../../core/contract/api.ts';
import { type Channel, useConnection } from './store.ts';

/** Long enough for a first connection or a quick restart; short enough that a click still gets its answer. */
const WAIT_MS = 3000;

function notConnected(): Error {
  return new Error(
    useConnection.getState().status === 'unauthorized'
      ? 'This tab has no access to Riff. Open the link that `riff ui` printed.'
      : 'Riff is not reachable. Check that `riff ui` is still running, then try again.',
  );
}

function nextChannel(): Promise<Channel> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      unsubscribe();
      reject(notConnected());
    }, WAIT_MS);
    const unsubscribe = useConnection.subscribe(({ channel }) => {
      if (!channel) return;
      clearTimeout(timer);
      unsubscribe();
      resolve(channel);
    });
  });
}

/** A call that a broken connection cut short is never sent again: it may already have started a paid turn. */
export const api: Api = createORPCClient({
  async call(path, input, options) {
    const { link, closed } = useConnection.getState().channel ?? (await nextChannel());
    try {
      return await link.call(path, input, options);
    } catch (error) {
      throw closed.aborted ? closed.reason : error;
    }
  },
});
