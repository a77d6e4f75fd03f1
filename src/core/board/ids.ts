import { randomInt } from 'node:crypto';
import { monotonicFactory } from 'ulid';

// randomInt draws from a pool. ulid's own source asks the system again for every character.
const nextUlid = monotonicFactory(() => randomInt(256) / 256);

export const newID = (kind: 'task' | 'proj' | 'key' | 'conn') => `${kind}_${nextUlid()}`;
