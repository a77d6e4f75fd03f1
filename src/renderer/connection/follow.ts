import { type Channel, useConnection } from './store.ts';

/**
 * Keeps a subscription going until the returned function is called, opening it afresh on each new connection.
 * `onError` hears of refusals, such as NOT_FOUND. A lost connection shows in `useConnection` instead.
 */
export function follow<T>(
  open: (signal: AbortSignal) => Promise<AsyncIteratorObject<T>>,
  onMessage: (message: T) => void,
  onError: (error: unknown) => void = console.error,
): () => void {
  const stopped = new AbortController();

  async function read({ closed }: Channel) {
    const signal = AbortSignal.any([stopped.signal, closed]);
    try {
      // Not `signal`: aborting a call sends a message, which a closed connection cannot take.
      for await (const message of await open(stopped.signal)) {
        if (signal.aborted) return;
        onMessage(message);
      }
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }

  const unsubscribe = useConnection.subscribe(({ channel }, previous) => {
    if (channel && channel !== previous.channel) void read(channel);
  });
  const { channel } = useConnection.getState();
  if (channel) void read(channel);

  return () => {
    unsubscribe();
    stopped.abort();
  };
}
