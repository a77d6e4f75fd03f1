// Serves the built renderer, to the desktop window and to a browser alike.
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "frame-ancestors 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const headers = {
  'Content-Security-Policy': contentSecurityPolicy,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** Answers only with files inside `root`. */
export const windowFiles = (root: string) =>
  new Hono()
    .use((context, next) => {
      for (const [name, value] of Object.entries(headers)) context.header(name, value);
      return next();
    })
    .get('*', serveStatic({ root }));
