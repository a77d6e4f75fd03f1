// Who a request is from. Each listener has a gate of its own, so no header can make a remote call local.
import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { type Actor, person } from '../../core/board/actor.ts';
import { type ApiKey, hashOfKey, keyWithHash, noteUse } from '../../core/board/keys.ts';
import type { BoardStore } from '../../core/board/store.ts';
import type { KeyScope } from '../../core/contract/board.ts';
import { limits } from '../../core/contract/limits.ts';
import { isOwnOrigin, isSecret } from '../access.ts';
import { Refusal, unauthorized } from './refusal.ts';

export interface ApiEnv {
  Bindings: HttpBindings;
  /** What the bridge's gate learnt, for its log. */
  Variables: { keyName?: string; admitted?: boolean };
}
export type ApiContext = Context<ApiEnv>;

export interface Caller {
  actor: Actor;
  scopes: readonly KeyScope[];
  /** Why it would no longer be let in. Asked again by whatever takes time: a body or a stream. */
  lapse(): Refusal | undefined;
  /** Of a request that was let in by its signature. */
  signed?: { body: Buffer; signature: string };
}

/** What a route asks of a gate. */
export interface Access {
  /** Needs no token on the local listener. */
  open?: boolean;
  /** On the bridge, a signature may stand in for the key. */
  signable?: boolean;
}

export interface Gate {
  maxBodyBytes: number;
  admit(context: ApiContext, access: Access): Caller | Promise<Caller>;
}

export const bearerOf = ({ headers }: IncomingMessage) =>
  /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

export function keyFault(key: ApiKey | undefined): Refusal | undefined {
  if (!key) return unauthorized('The key is not known. It may have been rotated.');
  if (key.status === 'expired') return unauthorized('The key has expired.');
  if (key.status === 'revoked') return unauthorized('The key has been revoked.');
  return undefined;
}

export async function keyCaller(store: BoardStore, key: ApiKey, hash: string): Promise<Caller> {
  await noteUse(store, key);
  return {
    actor: { kind: 'key', id: key.id, name: key.name, admin: key.scopes.includes('admin') },
    scopes: key.scopes,
    lapse: () => keyFault(keyWithHash(store, hash)),
  };
}

const thePerson: Caller = { actor: person, scopes: ['admin'], lapse: () => undefined };
const nobody: Caller = {
  actor: { kind: 'key', id: '', name: '', admin: false },
  scopes: [],
  lapse: () => undefined,
};

export const localGate = (store: BoardStore, token: string): Gate => ({
  maxBodyBytes: limits.board.bodyBytes,
  admit({ env: { incoming } }, { open }) {
    if (!isOwnOrigin(incoming.headers))
      throw new Refusal(
        'FORBIDDEN',
        'This port answers only at 127.0.0.1 or localhost, and not to other sites. Others use the bridge.',
      );
    if (open) return nobody;
    const secret = bearerOf(incoming);
    if (isSecret(token, secret)) return thePerson;
    if (!secret?.startsWith('rk_'))
      throw unauthorized(
        'Send “Authorization: Bearer” with the token that `riff token` prints, or with an API key.',
      );
    const hash = hashOfKey(secret);
    const key = keyWithHash(store, hash);
    if (key?.status !== 'active') throw keyFault(key);
    return keyCaller(store, key, hash);
  },
});
