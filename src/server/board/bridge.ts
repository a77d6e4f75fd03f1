// The listener for other machines. Every request needs a key, whatever its Host or address.
import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { cors } from 'hono/cors';
import { isPaused, logRequest } from '../../core/board/bridge-state.ts';
import { hashOfKey, hashOfKeyNamed, keyWithHash } from '../../core/board/keys.ts';
import type { BoardStore } from '../../core/board/store.ts';
import { limits } from '../../core/contract/limits.ts';
import { isSecret } from '../access.ts';
import { newApp, serveApi } from './api.ts';
import { readBody, requireDeclaredSize } from './body.ts';
import type { BridgeConfig } from './config.ts';
import { type Access, type ApiContext, bearerOf, type Caller, keyCaller, keyFault } from './gate.ts';
import { rateLimit } from './rate-limit.ts';
import { Refusal, unauthorized } from './refusal.ts';
import { SIGNATURE_HEADER, signatureOf, signingSecret } from './signature.ts';

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function addressList(ranges: string[]): (address: string | null) => boolean {
  const list = new BlockList();
  for (const [address = '', bits] of ranges.map((range) => range.split('/'))) {
    if (bits) list.addSubnet(address, Number(bits), familyOf(address));
    else list.addAddress(address, familyOf(address));
  }
  return (address) => ranges.length === 0 || (address !== null && list.check(address, familyOf(address)));
}

/** All three tunnels put the address that they saw last in X-Forwarded-For. What comes before is the client's say. */
function addressOf({ headers, socket }: IncomingMessage, isBehindProxy: boolean): string | null {
  const forwarded = isBehindProxy && headers['x-forwarded-for'];
  const address = forwarded ? String(forwarded).split(',').at(-1)?.trim() : socket.remoteAddress;
  return address && isIP(address) ? address : null;
}

export function bridgeApi(store: BoardStore, token: string, config: BridgeConfig) {
  const { maxBodyBytes, origins } = config;
  const isBehindProxy = config.tunnel !== 'none' || config.trustProxy;
  const isListed = addressList(config.allowlist);
  const rates = new Map(Object.entries(config.perKey));
  const [requests, loggedRefusals] = [rateLimit(store.now), rateLimit(store.now)];

  function requireRate(name: string, perMinute: number, kind: string): void {
    const seconds = requests(name, perMinute);
    if (seconds > 0)
      throw new Refusal('RATE_LIMITED', `Over ${perMinute} a minute ${kind}. Try again in ${seconds} s.`, {
        'Retry-After': String(seconds),
      });
  }

  const pause = () => (isPaused(store) ? new Refusal('PAUSED', 'The bridge is paused.') : undefined);

  /** The hash of the key that the request shows, or why it shows none. */
  async function credentialOf({ env, req }: ApiContext, { signable }: Access) {
    const secret = bearerOf(env.incoming);
    if (secret?.startsWith('rk_')) return { hash: hashOfKey(secret) };
    const [name, signature] = [req.query('key'), req.header(SIGNATURE_HEADER)];
    if (!signable || !name || !signature)
      return { fault: 'Send “Authorization: Bearer” with an API key. The local token does not work here.' };
    const body = await readBody(env.incoming, maxBodyBytes);
    const hash = hashOfKeyNamed(store, name);
    return hash && isSecret(signatureOf(signingSecret(token, hash), body), signature)
      ? { hash, signed: { body, signature } }
      : { fault: "The signature does not match the body and that key's signing secret." };
  }

  async function admit(context: ApiContext, access: Access): Promise<Caller> {
    const { incoming } = context.env;
    const { hash, signed, fault } = await credentialOf(context, access);
    const key = hash ? keyWithHash(store, hash) : undefined;
    context.set('keyName', key?.name);
    requireDeclaredSize(incoming, maxBodyBytes);
    if (!hash || key?.status !== 'active') {
      // Counted only once the key has failed, so that strangers cannot lock out those who have one.
      requireRate('', limits.board.strangersPerMinute, 'without a valid key');
      throw fault ? unauthorized(fault) : keyFault(key);
    }
    const paused = pause();
    if (paused) throw paused;
    if (!isListed(addressOf(incoming, isBehindProxy)))
      throw new Refusal('FORBIDDEN', 'Your address is not in bridge.ip_allowlist.');
    const { origin } = incoming.headers;
    if (origin !== undefined && !origins.includes(origin) && !origins.includes('*'))
      throw new Refusal('FORBIDDEN', 'This page’s origin is not in bridge.cors.origins.');
    requireRate(key.id, rates.get(key.name.toLowerCase()) ?? config.perMinute, 'with this key');
    context.set('admitted', true);
    const caller = await keyCaller(store, key, hash);
    return { ...caller, signed, lapse: () => caller.lapse() ?? pause() };
  }

  const app = newApp();
  app.use(async (context, next) => {
    const ip = addressOf(context.env.incoming, isBehindProxy);
    await next();
    const { keyName = null, admitted } = context.var;
    if (!admitted && loggedRefusals(keyName ?? '', limits.board.bridgeLog.refusalsPerMinute) > 0) return;
    // Without the query, where a sender may have put a secret.
    const { pathname: path } = new URL(context.req.url);
    const request = {
      key_name: keyName,
      method: context.req.method,
      path,
      ip,
      status_code: context.res.status,
    };
    // What the request did is done, so it gets its reply even if the log cannot be written.
    await logRequest(store, request).catch(console.error);
  });
  app.use(
    cors({
      origin: origins.includes('*') ? '*' : origins,
      allowMethods: ['GET', 'POST', 'PATCH', 'DELETE'],
      exposeHeaders: ['Link', 'Retry-After'],
      maxAge: 600,
    }),
  );
  return serveApi(store, { maxBodyBytes, admit }, app);
}
