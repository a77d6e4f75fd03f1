import type { HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { serverProof } from '../core/contract/server-proof.ts';
import { filesCookie, isOwnOrigin, isSecret } from './access.ts';
import { RPC_PATH } from './rpc-socket.ts';
import { windowFiles } from './window-files.ts';

const NEEDS_TOKEN = 'Riff needs its access token. Open the whole link that `riff ui` printed.\n';
const WRONG_ORIGIN = 'Riff answers only its own pages, at 127.0.0.1 or localhost.\n';
const COOKIE_SECONDS = 365 * 24 * 60 * 60;

export function createHttpApp({ token, rendererFolder }: { token: string; rendererFolder: string }) {
  const cookie = filesCookie(token);
  const app = new Hono<{ Bindings: HttpBindings }>();

  app.use(async (c, next) => (isOwnOrigin(c.env.incoming.headers) ? next() : c.text(WRONG_ORIGIN, 403)));

  app.get(RPC_PATH, async (c) => {
    const challenge = c.req.query('challenge');
    if (!challenge) return c.text(NEEDS_TOKEN, 401);
    return c.text(await serverProof(token, String(c.env.incoming.socket.localPort), challenge));
  });

  app.use(async (c, next) => {
    if (isSecret(token, c.req.query('token'))) {
      // Not Strict: the first visit comes from a file, which is another site, and so do reloads of it.
      setCookie(c, cookie.name, cookie.value, { httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_SECONDS });
    } else if (!isSecret(cookie.value, getCookie(c, cookie.name))) {
      return c.text(NEEDS_TOKEN, 401);
    } else if (c.req.query('token') !== undefined) {
      // The page would store the wrong token over the right one.
      return c.redirect('/');
    }
    return next();
  });

  return app.route('/', windowFiles(rendererFolder));
}
