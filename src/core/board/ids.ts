import { monotonicFactory } from 'ulid';

const nextUlid = monotonicFactory();

export const newID = (kind: 'task' | 'proj' | 'key' | 'conn') => `${kind}_${nextUlid()}`;
