import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Project } from '../contract/board.ts';
import { activeProject, findProject, projectNamed } from './find-project.ts';
import { boundProject } from './manifest-binding.ts';
import type { BoardStore } from './store.ts';

/** The riff.yaml at the root of the repository that holds a folder. */
function manifestAbove(folder: string): string | undefined {
  if (!existsSync(join(folder, '.git')))
    return dirname(folder) === folder ? undefined : manifestAbove(dirname(folder));
  const path = join(folder, 'riff.yaml');
  return existsSync(path) ? path : undefined;
}

/** The project that was named, or else the one that the folder's repository is bound to, or else the active one. */
export async function chooseProject(
  store: BoardStore,
  { named, folder }: { named?: string; folder: string },
): Promise<Project> {
  if (named !== undefined) return findProject(store, named);
  const manifest = manifestAbove(folder);
  const bound = manifest && (await boundProject(manifest));
  if (!bound) return activeProject(store);
  const found = projectNamed(store, bound);
  if (found) return found;
  const { ensureProject } = await import('./projects.ts');
  return store.write(() => ensureProject(store, bound));
}
