// The earlier app's list of conversations. Riff needs it only to find those kept outside its home.
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readText, writeJson } from '../../system/files.ts';

type Recents = { id: string; url: string }[];

const recentsFile = (home: string) => join(home, 'config', 'recent-conversations.json');

/** Checked without a schema, which would take longer to load than `riff debate list` takes to run. */
async function read(home: string): Promise<Recents> {
  const recents = JSON.parse((await readText(recentsFile(home)))?.trim() || '[]') as Recents;
  if (recents.every(({ id, url }) => typeof id === 'string' && typeof url === 'string')) return recents;
  throw new Error('Not a list of conversations.');
}

export function pathOfURL(url: string): string | undefined {
  try {
    return resolve(fileURLToPath(url));
  } catch {
    return undefined;
  }
}

export async function readRecents(home: string): Promise<{ id: string; folder: string }[]> {
  const recents = await read(home).catch((): Recents => []);
  return recents.flatMap(({ id, url }) => {
    const folder = pathOfURL(url);
    return folder ? [{ id, folder }] : [];
  });
}

/** A list that cannot be read is left as it is. */
async function edit(home: string, change: (recents: Recents) => Recents): Promise<void> {
  const { withLock } = await import('../../system/lock.ts');
  return withLock(dirname(recentsFile(home)), 'recents', async () => {
    const recents = await read(home).catch(() => undefined);
    if (recents) await writeJson(recentsFile(home), change(recents));
  });
}

export function addRecent(home: string, { id, folder }: { id: string; folder: string }): Promise<void> {
  return edit(home, (recents) => [{ id, url: pathToFileURL(folder + sep).href }, ...recents]);
}

export async function forgetRecent(home: string, id: string): Promise<void> {
  const recents = await read(home).catch((): Recents => []);
  if (recents.some((recent) => recent.id === id))
    await edit(home, (current) => current.filter((recent) => recent.id !== id));
}
