// Where a path really leads, and whether an agent may go there.
import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { pathWithin } from '../../system/files.ts';
import type { Access } from '../session.ts';

/** Other programs obey these: git runs what its config names, and the CLIs and editors load theirs. */
const configNames =
  /^\.(git|gitignore|riff|rafa|claude|codex|gemini|opencode|copilot|agents|mcp\.json|vscode)[. ]*$/i;

const contains = (folder: string, path: string) => pathWithin(folder, path) !== undefined;

/** Resolves the links in as much of the path as exists, so that a refusal says nothing of what is outside. */
async function realPath(path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real || dirname(path) === path) return real ?? path;
  const unresolved = join(await realPath(dirname(path)), basename(path));
  const isLink = (await lstat(unresolved).catch(() => undefined))?.isSymbolicLink();
  if (isLink) throw new Error('A dangling link could lead anywhere.');
  return unresolved;
}

async function confine(path: string, access: Access, folders: string[], verb: string) {
  const refusal = new Error(`Refused: you may ${verb} only in ${folders.join(', ')}`);
  if (path.length > 4096) throw new Error('That path is too long.');
  const named = resolve(access.writeFolder, path);
  // On Windows, merely looking up \\host\share sends the user's credentials to that host.
  if (named.startsWith('\\\\') && !folders.some((folder) => contains(folder, named))) throw refusal;
  const real = await realPath(named).catch(() => undefined);
  const root = real && folders.find((folder) => contains(folder, real));
  if (!real || !root) throw refusal;
  return { real, root };
}

/** The real path, and the allowed folder that holds it. Relative paths start at the write folder. */
export const readable = (path: string, access: Access) =>
  confine(path, access, [access.writeFolder, ...access.readFolders], 'read');

export async function writable(path: string, access: Access): Promise<string> {
  const { real, root } = await confine(path, access, [access.writeFolder], 'write');
  const config = relative(root, real)
    .split(sep)
    .find((name) => configNames.test(name));
  if (config) throw new Error(`Refused: ${config} configures other programs. Use another name.`);
  return real;
}
