// The earlier app's list of conversations. Riff needs it only to find those kept outside its home.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { readText, writeJson } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';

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
export async function forgetRecent(home: string, id: string): Promise<void> {
  const recents = await read(home).catch((): Recents => []);
  const kept = recents.filter((recent) => recent.id !== id);
  if (kept.length < recents.length) await writeJson(recentsFile(home), kept);
}
