import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { firstAlone } from '../../../../src/core/agents/acp/first-start.ts';

test('starts go one at a time until a handshake succeeds, and then together', async () => {
  const handshakes = [];
  const start = async () => ({
    ready: new Promise((resolve, reject) => handshakes.push({ resolve, reject })),
  });
  for (let seat = 0; seat < 4; seat++) void firstAlone('agent', start);
  await tick();
  expect(handshakes).toHaveLength(1);
  handshakes[0].reject(new Error('Stopped'));
  await tick();
  expect(handshakes).toHaveLength(2);
  handshakes[1].resolve();
  await tick();
  expect(handshakes).toHaveLength(4);
});
