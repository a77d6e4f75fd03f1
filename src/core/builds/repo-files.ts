// Riff's folders inside a repository.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RiffError } from '../contract/errors.ts';
import { errorCode, pathWithin } from '../system/files.ts';

/** Lower case, with letters of any script kept. */
export const slugOf = (text: string) =>
  [
    ...(
      text
        .slice(0, 400)
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, '')
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
    ).join('-'),
  ]
    .slice(0, 40)
    .join('')
    .replace(/-$/, '');

/** A cloned repository could hold a link here, which would send Riff's writes anywhere. */
export async function requireInside(repo: string, path: string): Promise<void> {
  if (existsSync(path) && pathWithin(await realpath(repo), await realpath(path)) === undefined) {
    throw new RiffError('INVALID', `${path} is a link that leads out of the repository. Remove it.`);
  }
}

/** A new folder under .riff/, which ignores itself. A name that is taken gets a number. */
export async function makeBuildFolder(
  repo: string,
  kind: 'sessions' | 'plans',
  name: string,
): Promise<string> {
  const parent = join(repo, '.riff', kind);
  for (const path of [dirname(parent), parent]) await requireInside(repo, path);
  await mkdir(parent, { recursive: true });
  await writeFile(join(repo, '.riff', '.gitignore'), '*\n', { flag: 'wx' }).catch(() => {});
  for (let number = 1; ; number++) {
    const folder = join(parent, number === 1 ? name : `${name}-${number}`);
    try {
      await mkdir(folder);
      return folder;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

export function appendLog(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text);
  } catch {
    // A log is not worth a build.
  }
}
