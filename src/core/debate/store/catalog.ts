// Which conversations there are. A conversation goes by its folder's name, which stays unique when it is copied.
import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { RiffError } from '../../contract/errors.ts';
import { listNames } from '../../system/files.ts';
import { mapInBatches } from '../../system/serial.ts';
import { conversationsFolder, layout } from './layout.ts';
import { readRecents } from './recents.ts';

export interface Place {
  id: string;
  folder: string;
}

export const holdsConversation = (folder: string) =>
  existsSync(layout(folder).conversation) || existsSync(layout(folder).transcript);

/** Folders that may hold a conversation. */
export async function listPlaces(home: string): Promise<Place[]> {
  const root = conversationsFolder(home);
  const [names, recents] = await Promise.all([listNames(root), readRecents(home)]);
  const places = names.filter((name) => !name.startsWith('.')).map((id) => ({ id, folder: root + sep + id }));
  if (recents.length === 0) return places;
  const taken = new Set(places.flatMap(({ id, folder }) => [id, folder]));
  for (const recent of recents) {
    if (taken.has(recent.id) || taken.has(recent.folder)) continue;
    taken.add(recent.id).add(recent.folder);
    places.push(recent);
  }
  return places;
}

/** By its id or a unique prefix, in any letter case; failing that, by the id inside a folder that was renamed. */
export async function findPlace(home: string, id: string): Promise<Place> {
  const wanted = id.trim().toLowerCase();
  const fits = (candidate = '') => wanted !== '' && candidate.toLowerCase().startsWith(wanted);
  const places = await listPlaces(home);
  let found = places.filter((place) => fits(place.id) && holdsConversation(place.folder));
  const exact =
    found.find((place) => place.id === id) ?? found.find((place) => place.id.toLowerCase() === wanted);
  if (exact) return exact;
  if (found.length === 0) {
    const { readConversation } = await import('./conversation-file.ts');
    const stored = await mapInBatches(places, ({ folder }) =>
      readConversation(folder).catch(() => undefined),
    );
    found = places.filter((_, index) => fits(stored[index]?.id));
  }
  const [first, second] = found;
  if (!first)
    throw new RiffError('NOT_FOUND', `No debate has the id “${id}”. \`riff debate list\` shows them all.`);
  if (!second) return first;
  const some = found.slice(0, 5).map((place) => place.id);
  throw new RiffError(
    'INVALID',
    `“${id}” fits ${found.length} debates. Give more of the id: ${some.join(', ')}`,
  );
}
