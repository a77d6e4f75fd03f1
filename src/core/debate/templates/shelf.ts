// The folders that drafts and templates are kept in.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { RiffError } from '../../contract/errors.ts';
import { limits } from '../../contract/limits.ts';
import { listNames, unlessMissing, writePrivate } from '../../system/files.ts';
import { makeHomePrivate } from '../../system/home.ts';

export type Shelf = 'draft' | 'template';

export const shelfFolder = (home: string, shelf: Shelf) => join(home, `${shelf}s`);

/** Letters and digits of any script are kept. A name with neither gets a digest, so that no two share a folder. */
export function slugOf(name: string): string {
  const plain = name.trim().toLowerCase().normalize();
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return words?.join('-') ?? `riff-${createHash('sha256').update(plain).digest('hex').slice(0, 8)}`;
}

export const titleOfSlug = (slug: string) =>
  slug
    .split('-')
    .map((word) => word.replace(/^./u, (letter) => letter.toUpperCase()))
    .join(' ');

export async function listShelf(home: string, shelf: Shelf): Promise<string[]> {
  const folder = shelfFolder(home, shelf);
  const names = (await listNames(folder)).filter((name) => !name.startsWith('.')).sort();
  const stats = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => undefined)));
  return names.filter((_, index) => stats[index]?.isDirectory());
}

/** A folder made by hand need not be named with its slug. */
export const pickByName = (folders: string[], name: string) =>
  folders.find((folder) => folder === name) ?? folders.find((folder) => slugOf(folder) === slugOf(name));

export interface Shelved {
  folder: string;
  /** From the folder, in written order. */
  files: string[];
}

/** The new folder is complete before the one it replaces is touched. */
export async function shelve(
  home: string,
  shelf: Shelf,
  { name, files, replace }: { name: string; files: Record<string, string>; replace?: boolean },
): Promise<Shelved> {
  if (!name.trim()) throw new RiffError('INVALID', `Give the ${shelf} a name.`);
  if (name.length > limits.nameChars)
    throw new RiffError('INVALID', `Shorten the ${shelf}'s name to ${limits.nameChars} characters.`);
  const large = Object.entries(files).find(
    ([file, text]) => file.endsWith('.yaml') && Buffer.byteLength(text) > limits.yaml.bytes,
  );
  if (large) {
    const limit = `${limits.yaml.bytes / 2 ** 20} MB`;
    throw new RiffError('INVALID', `${large[0]} would be over ${limit}. Put the detail in a support folder.`);
  }
  const root = shelfFolder(home, shelf);
  const folder = join(root, pickByName(await listShelf(home, shelf), name) ?? slugOf(name));
  if (existsSync(folder) && !replace)
    throw new RiffError('CONFLICT', `The ${shelf} ${folder} already exists.`);

  await makeHomePrivate(home);
  const aside = join(root, `.${randomUUID()}`);
  const replaced = `${aside}.replaced`;
  try {
    for (const [file, text] of Object.entries(files)) await writePrivate(join(aside, file), text);
    if (replace) await rename(folder, replaced).catch(unlessMissing);
    await rename(aside, folder);
  } catch (error) {
    await rename(replaced, folder).catch(() => {});
    await rm(aside, { recursive: true, force: true });
    throw error;
  }
  await rm(replaced, { recursive: true, force: true });
  return { folder, files: Object.keys(files) };
}
