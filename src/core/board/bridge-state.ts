// What the bridge keeps between runs: whether it is paused, and its audit log.
import { limits } from '../contract/limits.ts';
import type { BoardStore } from './store.ts';

export const PAUSED = 'bridge.paused';
const DAY_MS = 24 * 60 * 60_000;
const { bridgeLog } = limits.board;

export const isPaused = (store: BoardStore) => store.fact(PAUSED) === 'true';

export const setPaused = (store: BoardStore, paused: boolean) =>
  store.write(() => store.setFact(PAUSED, String(paused)));

export interface BridgeRequest {
  key_name: string | null;
  method: string;
  path: string;
  ip: string | null;
  status_code: number;
  created_at: string;
}

export const logRequest = (store: BoardStore, request: Omit<BridgeRequest, 'created_at'>) =>
  store.write(() =>
    store.run(
      'INSERT INTO bridge_log (key_name, method, path, ip, status_code, created_at) VALUES (?, ?, ?, ?, ?, ?)',
      request.key_name,
      request.method,
      request.path.slice(0, bridgeLog.pathChars),
      request.ip,
      request.status_code,
      store.timestamp(),
    ),
  );

/** The latest, oldest first. */
export const readLog = (store: BoardStore, { key = null, last }: { key?: string | null; last: number }) =>
  store
    .all<BridgeRequest>(
      `SELECT key_name, method, path, ip, status_code, created_at FROM bridge_log
       WHERE ? IS NULL OR key_name = ? COLLATE NOCASE ORDER BY id DESC LIMIT ?`,
      key,
      key,
      Math.min(last, Number.MAX_SAFE_INTEGER),
    )
    .reverse();

/** Rows without a key are counted apart, so that strangers cannot push out the record of what a key did. */
export const pruneLog = (store: BoardStore) =>
  store.write(() => {
    store.run('DELETE FROM bridge_log WHERE created_at < ?', store.timestamp(-bridgeLog.days * DAY_MS));
    for (const [kind, kept] of [
      ['key_name IS NULL', bridgeLog.rowsWithoutKey],
      ['key_name IS NOT NULL', bridgeLog.rows],
    ] as const)
      store.run(
        `DELETE FROM bridge_log WHERE ${kind}
         AND id <= (SELECT id FROM bridge_log WHERE ${kind} ORDER BY id DESC LIMIT 1 OFFSET ?)`,
        kept,
      );
  });
