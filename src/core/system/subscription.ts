import { type EventEmitter, on } from 'node:events';

/** A first message, then each `message` event from the very moment that it was made, with none dropped. */
export async function* subscribe<T>(
  emitter: EventEmitter,
  first: () => T,
  signal?: AbortSignal,
): AsyncGenerator<T> {
  if (signal?.aborted) return;
  const events = on(emitter, 'message', { signal });
  try {
    yield first();
    for await (const [message] of events) yield message as T;
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await events.return?.();
  }
}
