// When an old database is due, and what the user has yet to hear of it. Every command loads this, so it stays small.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../contract/errors.ts';
import type { BoardStore } from '../store.ts';

const UNTOLD = 'import.untold';
/** Not stored, because the import is tried again whenever the board is opened. */
const faults = new WeakMap<BoardStore, string>();

export const importedFact = (path: string) => `imported:file:${path}`;

/** The data folder's own riff.db, unless it has been imported. */
export function dueOldBoard(store: BoardStore): string | undefined {
  const path = join(store.home, 'riff.db');
  return existsSync(path) && store.fact(importedFact(path)) === undefined ? path : undefined;
}

export const noteImportFault = (store: BoardStore, error: unknown) =>
  faults.set(store, `${messageOf(error)} Its tasks are not on the board. Mend it, or move it away.`);

const untold = (store: BoardStore): string[] => JSON.parse(store.fact(UNTOLD) ?? '[]');

/** Inside a write. They are stored, since the process that imports may have nobody to tell. */
export const leaveNotices = (store: BoardStore, lines: string[]) =>
  store.setFact(UNTOLD, JSON.stringify([...untold(store), ...lines]));

/** Lines to show the user. Each is given once, but a fault comes back whenever the board is opened. */
export async function takeNotices(store: BoardStore): Promise<string[]> {
  const fault = faults.get(store) ?? [];
  faults.delete(store);
  if (untold(store).length === 0) return [fault].flat();
  return store.write(() => {
    const lines = untold(store).concat(fault);
    store.setFact(UNTOLD, '[]');
    return lines;
  });
}
