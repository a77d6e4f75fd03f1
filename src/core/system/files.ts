// By way of `node:fs`, which loads it at the first call: a short command may make none.
import { promises as fs } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { RiffError } from '../contract/errors.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

/** For `.catch()`: a path that is not there gives `undefined`, and any other fault is thrown. */
export function unlessMissing(error: unknown): undefined {
  if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
  throw error;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new RiffError('INVALID', `${source} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export async function readText(path: string): Promise<string | undefined> {
  const bytes = await fs.readFile(path).catch(unlessMissing);
  return bytes && decodeText(bytes, path);
}

export const listNames = async (folder: string) => (await fs.readdir(folder).catch(unlessMissing)) ?? [];

/** Changes whenever the file does. */
export async function fileStamp(path: string): Promise<string> {
  const stats = await fs.stat(path).catch(unlessMissing);
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : 'missing';
}

/** Replaces the file whole or not at all. */
export const writePrivate = async (path: string, text: string) => {
  await fs.mkdir(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  // Not `atomically`: it sends each signal to the process a second time, which ends it before a debate can stop.
  const { default: writeFile } = await import('write-file-atomic');
  await writeFile(path, text, { mode: PRIVATE_FILE });
};

export const writeJson = (path: string, value: unknown) =>
  writePrivate(path, `${JSON.stringify(value, null, 2)}\n`);

/** The way from a folder to a path within it, with forward slashes; nothing for a path outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : way.replaceAll(sep, '/');
}
