import { session } from 'electron';
import { isOwn } from './app-scheme.ts';

const granted = new Set(['clipboard-sanitized-write', 'notifications']);

/** Electron grants every permission unless it is told otherwise. */
export function limitPermissions(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(granted.has(permission) && isOwn(requestingUrl)),
  );
  session.defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin) => granted.has(permission) && isOwn(origin),
  );
}
