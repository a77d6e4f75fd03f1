// The earlier app's list of conversations. Riff needs it only to find those kept outside its home.
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { z } from 'zod';
import { readText, writeJson } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';
import { withLock } from '../../system/lock.ts';

const recentsSchema = z.array(z.looseObject({ id: z.string(), url: z.string() }));
type Recents = z.infer<typeof recentsSchema>;

const recentsFile = (home: string) => join(home, 'config', 'recent-conversations.json');

async function read(home: string): Promise<Recents> {
  return parseJson((await readText(recentsFile(home)))?.trim() || '[]', recentsSchema);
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
function edit(home: string, change: (recents: Recents) => Recents): Promise<void> {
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
