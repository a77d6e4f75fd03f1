// Who may talk to the loopback server.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { join } from 'node:path';
import { readText, writePrivate } from '../core/system/files.ts';
import { withLock } from '../core/system/lock.ts';

const digest = (text: string) => createHash('sha256').update(text).digest();

export const isSecret = (secret: string, given: string | null | undefined) =>
  timingSafeEqual(digest(secret), digest(given ?? ''));

/**
 * Kept between runs, so that an open tab or a script gets back in after a restart. Deleting the file revokes it.
 * The window's and the daemon's differ, since only the window's can run agents.
 */
export async function loadToken(home: string, server: 'ui' | 'daemon' = 'ui'): Promise<string> {
  const folder = join(home, server);
  const path = join(folder, 'token');
  const read = async () => /^[\w-]{32,}$/.exec((await readText(path))?.trim() ?? '')?.[0];
  const create = async () => {
    const token = randomBytes(24).toString('hex');
    await writePrivate(path, `${token}\n`);
    return token;
  };
  return (await read()) ?? withLock(folder, 'token', async () => (await read()) ?? create());
}

/**
 * Browsers send a cookie to every port of localhost, so this one opens only the static files and does not give
 * the token away. Its name differs by token, so that servers on two data folders can be open side by side.
 */
export function filesCookie(token: string): { name: string; value: string } {
  const derived = digest(`files:${token}`).toString('hex');
  return { name: `riff-${derived.slice(0, 8)}`, value: derived.slice(8) };
}

/** Refuses DNS rebinding and other sites' pages. Any port will do, as an SSH tunnel may listen on another. */
export function isOwnOrigin({ host = '', origin }: IncomingHttpHeaders): boolean {
  const isLoopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);
  return isLoopback && (origin === undefined || origin === `http://${host.toLowerCase()}`);
}
