// A log that is safe to attach to a report. It takes no free text, since any message may quote a prompt or a key.
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, PRIVATE_FILE, PRIVATE_FOLDER } from '../core/system/files.ts';
import { riffHome } from '../core/system/home.ts';

const ROTATE_BYTES = 1024 * 1024;

export const logFolder = join(riffHome(process.env), 'logs');
const logFile = join(logFolder, 'desktop.log');

/** `facts` are Riff's own words and numbers: versions, ids, states. */
export function log(event: string, facts: Record<string, unknown> = {}): void {
  try {
    mkdirSync(logFolder, { recursive: true, mode: PRIVATE_FOLDER });
    if ((statSync(logFile, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_BYTES) {
      renameSync(logFile, join(logFolder, 'desktop.old.log'));
    }
    appendFileSync(logFile, `${JSON.stringify({ time: new Date(), event, ...facts })}\n`, {
      mode: PRIVATE_FILE,
    });
  } catch {
    // A full disk is reported where it matters, in the debate.
  }
}

/** The kind of fault and where it arose, without its message. */
export function logFault(event: string, error: unknown): void {
  if (!(error instanceof Error)) {
    log(event);
    return;
  }
  const frames = error.stack?.replace(error.message, '').match(/[\w.-]+\.[cm]?js:\d+:\d+(?=\)?$)/gm);
  log(event, { error: error.name, code: errorCode(error), frames: frames?.slice(0, 8) });
}
