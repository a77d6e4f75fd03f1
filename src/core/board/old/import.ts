// Importing the old daemon's database.
import { realpath, stat } from 'node:fs/promises';
import { messageOf, RiffError } from '../../contract/errors.ts';
import { plural } from '../../contract/format.ts';
import { errorCode } from '../../system/files.ts';
import { type BoardStore, boardFile } from '../store.ts';
import { importAgents, importBridge, importKeys, tookWrites } from './access.ts';
import { type OldBoard, oldStamp, readOldBoard } from './file.ts';
import { importedFact, leaveNotices } from './notices.ts';
import { importProjects } from './projects.ts';
import { importTasks } from './tasks.ts';

export interface Imported {
  /** How many of each were new. */
  projects: number;
  tasks: number;
  agents: number;
  keys: number;
  /** What was mended, and what else the user should know. */
  notes: string[];
}

const nothing = (): Imported => ({ projects: 0, tasks: 0, agents: 0, keys: 0, notes: [] });

function importRows(store: BoardStore, old: OldBoard, path: string): Imported {
  const imported = nothing();
  const { notes } = imported;
  importBridge(store, old, notes);
  imported.projects = importProjects(store, old.projects, notes);
  imported.keys = importKeys(store, old.api_keys, notes);
  imported.agents = importAgents(store, old.agents);
  imported.tasks = importTasks(store, old.tasks, tookWrites(old.bridge_request_log), notes);
  const counts = (['task', 'project', 'agent', 'key'] as const)
    .filter((noun) => imported[`${noun}s`] > 0)
    .map((noun) => plural(imported[`${noun}s`], noun));
  if (counts.length > 0)
    leaveNotices(store, [`Imported ${counts.join(', ')} from ${path}, which is unchanged.`]);
  leaveNotices(store, notes);
  return imported;
}

/**
 * Adds, all or none, whatever an old database holds that no earlier import has seen. The file is not changed, and
 * costs nothing while it stays as it was. What the user should be told waits in `takeNotices`.
 */
export async function importOldBoard(store: BoardStore, path: string): Promise<Imported> {
  try {
    const file = await realpath(path);
    const [theirs, ours] = await Promise.all([stat(file), stat(boardFile(store.home))]);
    if (!theirs.isFile()) throw new Error('it is not a file');
    // Before it is opened: closing it again would drop this process's locks.
    if (theirs.ino === ours.ino && theirs.dev === ours.dev) throw new Error('it is this board itself');
    const stamp = await oldStamp(file);
    if (store.fact(importedFact(path)) === stamp) return nothing();
    const old = await readOldBoard(file);
    return await store.write(() => {
      store.setFact(importedFact(path), stamp);
      return importRows(store, old, path);
    });
  } catch (error) {
    if (errorCode(error) === 'ENOENT') throw new RiffError('NOT_FOUND', `There is no ${path}.`);
    throw new RiffError('INVALID', `Cannot import ${path}: ${messageOf(error)}.`);
  }
}
