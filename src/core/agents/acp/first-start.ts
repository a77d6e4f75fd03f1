// Holds back an agent's other starts until one has got through its handshake.
import { within } from '../../system/child.ts';
import { serial } from '../../system/serial.ts';

/** So that one start that hangs does not hang the rest. */
const LONGEST_WAIT_MS = 20_000;

const inTurn = serial();
const started = new Set<string>();

export function firstAlone<T extends { ready: Promise<unknown> }>(key: string, start: () => Promise<T>) {
  return new Promise<T>((resolve) => {
    void inTurn(async () => {
      const starting = start();
      resolve(starting);
      if (started.has(key)) return;
      const handshake = starting.then(({ ready }) => ready).then(() => started.add(key));
      await within(LONGEST_WAIT_MS, Promise.allSettled([handshake]));
    });
  });
}
