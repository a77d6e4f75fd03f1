// API keys. Only a hash of each is kept, so a key is shown once.
import { createHash, randomBytes } from 'node:crypto';
import { ulid } from 'ulid';
import type { KeyScope } from '../contract/board.ts';
import { RiffError } from '../contract/errors.ts';
import { newID } from './ids.ts';
import type { BoardStore } from './store.ts';
import { releaseWhere } from './task-state.ts';

export interface ApiKey {
  id: string;
  name: string;
  key_prefix: string;
  scopes: KeyScope[];
  status: 'active' | 'expired' | 'revoked';
  expires_at: string | null;
  last_used: string | null;
  created_at: string;
  revoked_at: string | null;
}

export interface IssuedKey extends ApiKey {
  key: string;
}

const PREFIX_CHARS = 16;
/** How exact `last_used` is. Any finer, and every read would cost a write. */
const USE_NOTED_MS = 60_000;

export const hashOfKey = (secret: string) => createHash('sha256').update(secret).digest('hex');

function newSecret() {
  const key = `rk_live_${ulid().toLowerCase()}${randomBytes(12).toString('hex')}`;
  return { key, hash: hashOfKey(key), prefix: key.slice(0, PREFIX_CHARS) };
}

function keysWhere(store: BoardStore, condition: string, ...values: string[]): ApiKey[] {
  return store
    .all<Omit<ApiKey, 'scopes'> & { scopes: string }>(
      `SELECT id, name, key_prefix, scopes,
         CASE WHEN revoked_at IS NOT NULL THEN 'revoked' WHEN expires_at <= ? THEN 'expired' ELSE 'active' END AS status,
         expires_at, last_used, created_at, revoked_at
       FROM api_keys WHERE ${condition} ORDER BY rowid`,
      store.timestamp(),
      ...values,
    )
    .map((key) => ({ ...key, scopes: key.scopes.split(',') as KeyScope[] }));
}

export const listKeys = (store: BoardStore) => keysWhere(store, 'true');

export const keyWithHash = (store: BoardStore, hash: string): ApiKey | undefined =>
  keysWhere(store, 'key_hash = ?', hash)[0];

const NAMED = 'name = ? COLLATE NOCASE AND revoked_at IS NULL';

/** The hash of the newest key of that name which has not been revoked. */
export const hashOfKeyNamed = (store: BoardStore, name: string) =>
  store.get<{ key_hash: string }>(`SELECT key_hash FROM api_keys WHERE ${NAMED} ORDER BY rowid DESC`, name)
    ?.key_hash;

export const noSuchKey = (name: string) =>
  new RiffError('NOT_FOUND', `There is no key “${name}”, or it has been revoked.`);

const issued = (store: BoardStore, { key, hash }: { key: string; hash: string }): IssuedKey => ({
  ...(keyWithHash(store, hash) as ApiKey),
  key,
});

export const createKey = (
  store: BoardStore,
  { name, scopes, lifeMs }: { name: string; scopes: KeyScope[]; lifeMs?: number },
) =>
  store.write(() => {
    if (hashOfKeyNamed(store, name))
      throw new RiffError('CONFLICT', `There is already a key “${name}”. Rotate it, or revoke it first.`);
    const secret = newSecret();
    store.run(
      'INSERT INTO api_keys (id, name, key_hash, key_prefix, scopes, expires_at, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
      newID('key'),
      name,
      secret.hash,
      secret.prefix,
      [...new Set(scopes)].join(),
      lifeMs === undefined ? null : store.timestamp(lifeMs),
      store.timestamp(),
    );
    return issued(store, secret);
  });

function revoke(store: BoardStore, { id }: ApiKey): void {
  store.run('UPDATE api_keys SET revoked_at = ? WHERE id = ?', store.timestamp(), id);
  releaseWhere(store, 'Its key was revoked.', 'owner = ?', `key:${id}`);
}

/** Frees its claims too. Imported keys can share a name, and then all of them go. */
export const revokeKey = (store: BoardStore, name: string) =>
  store.write(() => {
    const keys = keysWhere(store, NAMED, name);
    if (keys.length === 0) throw noSuchKey(name);
    for (const key of keys) revoke(store, key);
  });

/** A new secret for the same key, so its claims and scopes stay. So does its expiry, unless `lifeMs` is given. */
export const rotateKey = (store: BoardStore, name: string, lifeMs?: number) =>
  store.write(() => {
    const namesakes = keysWhere(store, NAMED, name);
    const key = namesakes.pop();
    if (!key) throw noSuchKey(name);
    if (key.status === 'expired' && lifeMs === undefined)
      throw new RiffError(
        'CONFLICT',
        `The key “${key.name}” has expired. Give it a new life with --expires.`,
      );
    for (const older of namesakes) revoke(store, older);
    const secret = newSecret();
    store.run(
      'UPDATE api_keys SET key_hash = ?, key_prefix = ?, expires_at = ? WHERE id = ?',
      secret.hash,
      secret.prefix,
      lifeMs === undefined ? key.expires_at : store.timestamp(lifeMs),
      key.id,
    );
    return issued(store, secret);
  });

export async function noteUse(store: BoardStore, { id, last_used }: ApiKey): Promise<void> {
  if (last_used === null || last_used < store.timestamp(-USE_NOTED_MS))
    await store.write(() =>
      store.run('UPDATE api_keys SET last_used = ? WHERE id = ?', store.timestamp(), id),
    );
}
