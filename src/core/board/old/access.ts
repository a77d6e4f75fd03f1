// Who could reach the old board: its agents, its keys, and the bridge's log and pause. All for use inside a write.

import { keyScopes } from '../../contract/board.ts';
import { PAUSED } from '../bridge-state.ts';
import type { BoardStore } from '../store.ts';
import type { OldBoard, OldRow } from './file.ts';
import { freeName } from './projects.ts';
import { isFirstSight, listOf, timeOf } from './values.ts';

export function importAgents(store: BoardStore, rows: OldRow[]): number {
  let count = 0;
  for (const { agent_id, runtime, capabilities, scope, connected_at } of rows) {
    if (!agent_id || !isFirstSight(store, 'agent', agent_id)) continue;
    const time = timeOf(connected_at) ?? store.timestamp();
    count += store.run(
      `INSERT OR IGNORE INTO agents VALUES (?, '', ?, ?, ?, ?, ?)`,
      agent_id,
      runtime || null,
      JSON.stringify(listOf(capabilities)),
      scope || null,
      time,
      time,
    ).changes;
  }
  return count;
}

export function importKeys(store: BoardStore, rows: OldRow[], notes: string[]): number {
  const now = store.timestamp();
  // A date that cannot be read must not leave a key working for good.
  const endOf = (text?: string) => (text ? (timeOf(text) ?? now) : null);
  const isTaken = (name: string) =>
    store.get('SELECT 1 FROM api_keys WHERE name = ? COLLATE NOCASE AND revoked_at IS NULL', name);
  let count = 0;
  for (const { id, key_hash, ...row } of rows) {
    if (!id || !key_hash) continue;
    const revoked = endOf(row.revoked_at);
    store.run('UPDATE api_keys SET revoked_at = ifnull(revoked_at, ?) WHERE key_hash = ?', revoked, key_hash);
    if (!isFirstSight(store, 'key', key_hash)) continue;
    const was = row.name || 'unnamed';
    const name = revoked ? was : freeName(was, isTaken);
    const note = (text: string) => notes.push(`Key “${was}”: ${text}`);
    if (name !== was) note(`Its name was taken, and is now “${name}”.`);
    if (row.expires_at && !timeOf(row.expires_at))
      note(`Its expiry was “${row.expires_at}”, so it has expired.`);
    const listed = row.scopes?.split(',').map((scope) => scope.trim()) ?? [];
    const scopes = listed.filter((scope) => keyScopes.some((known) => known === scope));
    if (scopes.length < listed.length)
      note(`Its scopes were “${row.scopes}”, and only the real ones are kept.`);
    store.run(
      'INSERT INTO api_keys VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      freeName(id, (other) => store.get('SELECT 1 FROM api_keys WHERE id = ?', other)),
      name,
      key_hash,
      row.key_prefix ?? '',
      scopes.join(),
      endOf(row.expires_at),
      timeOf(row.last_used) ?? null,
      timeOf(row.created_at) ?? now,
      revoked,
    );
    count++;
  }
  return count;
}

export function importBridge(store: BoardStore, old: OldBoard, notes: string[]): void {
  const log = old.bridge_request_log;
  // The old log only ever grew, so its first row says which log it is, and a count how much of it is here.
  const mark = `imported:log:${log[0]?.id}:${log[0]?.created_at}`;
  const known = Number(store.fact(mark) ?? 0);
  for (const row of log.slice(known))
    store.run(
      'INSERT INTO bridge_log (key_name, method, path, ip, status_code, created_at) VALUES (?, ?, ?, ?, ?, ?)',
      row.key_name ?? null,
      row.method ?? '',
      row.path ?? '',
      row.ip ?? null,
      Number(row.status_code) || 0,
      timeOf(row.created_at) ?? store.timestamp(),
    );
  if (log.length > known) store.setFact(mark, String(log.length));

  const [state] = old.bridge_state;
  if (/^(1|true)$/i.test(state?.paused ?? '') && isFirstSight(store, 'pause', state?.updated_at)) {
    store.setFact(PAUSED, 'true');
    notes.push('The bridge was paused, and stays so until `riff bridge resume`.');
  }
}

export const tookWrites = (log: OldRow[]) =>
  log.some(
    ({ method = '', status_code }) => !/^(GET|HEAD|OPTIONS)$/i.test(method) && Number(status_code) < 300,
  );
