import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { api } from '../../../src/renderer/connection/api.ts';
import { follow } from '../../../src/renderer/connection/follow.ts';
import { useConnection } from '../../../src/renderer/connection/store.ts';

/** Opens a channel, and returns what breaks it. */
function connect(call = async () => 'answer') {
  const closed = new AbortController();
  useConnection.setState({ status: 'open', channel: { link: { call }, closed: closed.signal } });
  return () => {
    closed.abort(new Error('The connection was lost'));
    useConnection.setState({ status: 'lost', channel: undefined });
  };
}

const untilAborted = (signal) =>
  new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(new Error('aborted'))));

beforeEach(() => useConnection.setState({ status: 'connecting', channel: undefined }));
afterEach(() => vi.useRealTimers());

test('a call made before the connection opens waits for it', async () => {
  const answer = api.host.info();
  connect();
  expect(await answer).toBe('answer');
});

test.each([
  ['lost', /still running/],
  ['unauthorized', /Open the link/],
])('while the connection is %s, a call fails and says why', async (status, message) => {
  vi.useFakeTimers();
  useConnection.setState({ status });
  await Promise.all([expect(api.host.info()).rejects.toThrow(message), vi.runAllTimersAsync()]);
});

test('a call cut short fails clearly and is not sent again', async () => {
  const call = vi.fn(() => untilAborted(useConnection.getState().channel.closed));
  const drop = connect(call);
  const answer = api.debates.run({ id: 'a' });
  drop();
  connect(call);
  await expect(answer).rejects.toThrow('The connection was lost');
  expect(call).toHaveBeenCalledOnce();
});

test('a subscription starts again on each connection, until it is stopped', async () => {
  const signals = [];
  async function* messages(signal) {
    yield signals.push(signal);
    await untilAborted(signal);
  }
  const seen = [];
  const onError = vi.fn();
  const stop = follow(
    async (signal) => messages(signal),
    (message) => seen.push(message),
    onError,
  );

  const drop = connect();
  await expect.poll(() => seen).toEqual([1]);
  drop();
  const dropAgain = connect();
  await expect.poll(() => seen).toEqual([1, 2]);
  stop();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  dropAgain();
  connect();
  await new Promise(setImmediate);
  expect(seen).toEqual([1, 2]);
  expect(onError).not.toHaveBeenCalled();
});

test('a refused subscription is reported', async () => {
  connect();
  const refusal = new Error('No such debate');
  const onError = vi.fn();
  const stop = follow(() => Promise.reject(refusal), vi.fn(), onError);
  await expect.poll(() => onError.mock.calls).toEqual([[refusal]]);
  stop();
});
