// The window's files come from a scheme of their own: a file: page could read any file on the disk.
import { join } from 'node:path';
import { app, protocol } from 'electron';
import { windowFiles } from '../server/window-files.ts';

const SCHEME = 'riff';
const APP_ORIGIN = `${SCHEME}://app`;
export const APP_URL = `${APP_ORIGIN}/`;

/** Takes an origin or a URL. Node's `URL` gives no origin for a scheme it does not know. */
export const isOwn = (url: string) => url === APP_ORIGIN || url.startsWith(APP_URL);

export const builtPath = (...path: string[]) => join(app.getAppPath(), 'out', ...path);

export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

export function serveAppScheme(): void {
  const files = windowFiles(builtPath('renderer'));
  protocol.handle(SCHEME, (request) =>
    isOwn(request.url) ? files.fetch(request) : new Response(null, { status: 404 }),
  );
}
