// Tasks that stand for the entries of a manifest or a plan, so that sending it again adds nothing twice.
import { createHash } from 'node:crypto';
import type { Project } from '../contract/board.ts';
import type { NewTask } from '../contract/board-input.ts';
import { person } from './actor.ts';
import { type Links, setDependencies } from './dependencies.ts';
import { requireActive } from './find-project.ts';
import { ensureProject } from './projects.ts';
import type { BoardStore } from './store.ts';
import { updateTask } from './task-state.ts';
import { announce, insertTask, requireBatchSize, writtenColumns } from './tasks.ts';

export interface Entries {
  /** A name. The project is made if it is new. */
  project: string;
  initiatives?: string[];
  /** Says which manifest or plan they are from; `''` for a manifest, whose entries go by their titles. */
  origin: string;
  /** A dependency is another entry's `key`, or the title or id of a task that is already in the project. */
  tasks: (NewTask & { key: string })[];
}

export interface Synced {
  project: Project;
  /** Task ids. */
  added: string[];
  updated: string[];
  unchanged: string[];
  /** Their entries have changed, but they have been claimed and so stay as they were. */
  kept: string[];
}

/** All or none. A fault names its entry in `fields`, as `tasks.3.dependencies`. */
export const syncEntries = (store: BoardStore, { project: name, initiatives = [], origin, tasks }: Entries) =>
  store.write((): Synced => {
    requireBatchSize(tasks);
    const project = requireActive(store, ensureProject(store, name).id);
    for (const initiative of initiatives)
      store.run('REPLACE INTO initiatives VALUES (?, ?)', project.id, initiative);

    type Known = {
      id: string;
      title: string;
      status: string;
      held: number;
      entry_key: string | null;
      entry_digest: string | null;
    };
    const known = store.all<Known>(
      'SELECT id, title, status, held, entry_key, entry_digest FROM tasks WHERE project_id = ? ORDER BY seq',
      project.id,
    );
    const byKey = new Map(known.map((task) => [task.entry_key, task]));
    const byTitle = new Map(known.map((task) => [task.title, task]));
    const synced: Synced = { project, added: [], updated: [], unchanged: [], kept: [] };
    const ids = new Map<string, string>();
    const changed: Links[] = [];

    for (const [index, task] of tasks.entries()) {
      const entryKey = `${origin}:${task.key}`;
      const digest = createHash('sha256')
        .update(JSON.stringify([writtenColumns(task), task.dependencies ?? []]))
        .digest('base64');
      const namesake = origin === '' ? byTitle.get(task.title) : undefined;
      // What a key wrote under the same title does not stand in for the user's own entry.
      const found =
        byKey.get(entryKey) ?? (namesake?.entry_key === null && !namesake.held ? namesake : undefined);
      const id = found?.id ?? insertTask(store, person, project.id, task);
      ids.set(task.key, id);
      // An entry that has not changed leaves its task alone, edits and all.
      const isSame = found && (found.entry_digest ?? digest) === digest;
      const outcome = !found
        ? 'added'
        : isSame
          ? 'unchanged'
          : found.status === 'available'
            ? 'updated'
            : 'kept';
      synced[outcome].push(id);
      if (outcome === 'kept') continue;
      store.run('UPDATE tasks SET entry_key = ?, entry_digest = ? WHERE id = ?', entryKey, digest, id);
      if (outcome === 'updated') updateTask(store, id, writtenColumns(task));
      if (!isSame)
        changed.push({ id, dependencies: task.dependencies ?? [], field: `tasks.${index}.dependencies` });
    }

    for (const links of changed)
      links.dependencies = links.dependencies.map(
        (other) => ids.get(other) ?? byTitle.get(other)?.id ?? other,
      );
    setDependencies(store, project.id, changed);
    for (const id of synced.added) announce(store, person, 'task.created', id);
    for (const id of synced.updated) announce(store, person, 'task.updated', id);
    return synced;
  });
