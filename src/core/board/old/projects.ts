// The old database's projects. Each keeps its id, since scripts hold it.
import { DEFAULT_PROJECT, type Project } from '../../contract/board.ts';
import { recordEvent } from '../events.ts';
import { projectNamed } from '../find-project.ts';
import { insertProject } from '../projects.ts';
import type { BoardStore } from '../store.ts';
import type { OldRow } from './file.ts';
import { isFirstSight, timeOf } from './values.ts';

/** The name, or else the first of `name-2`, `name-3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => unknown): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** Makes one project of two, under the old one's id. */
function takeOver(store: BoardStore, own: Project, old: Project): void {
  const project = { ...own, id: old.id, description: own.description ?? old.description };
  store.run('PRAGMA defer_foreign_keys = ON');
  store.run(
    'UPDATE projects SET id = ?, description = ?, created_at = ? WHERE id = ?',
    old.id,
    project.description,
    old.created_at,
    own.id,
  );
  for (const table of ['tasks', 'initiatives', 'task_counts', 'events'])
    store.run(`UPDATE ${table} SET project_id = ? WHERE project_id = ?`, old.id, own.id);
  store.run('UPDATE events SET data = replace(data, ?, ?) WHERE project_id = ?', own.id, old.id, old.id);
  store.run('UPDATE deliveries SET id = replace(id, ?, ?)', own.id, old.id);
  recordEvent(
    store,
    'project.updated',
    { project: { ...project, created_at: old.created_at } },
    { projectID: old.id },
  );
}

/** Inside a write. Returns how many were new. */
export function importProjects(store: BoardStore, rows: OldRow[], notes: string[]): number {
  let count = 0;
  for (const row of rows) {
    if (!row.id || !isFirstSight(store, 'project', row.id)) continue;
    count++;
    const name = row.name?.trim() || 'unnamed';
    const project: Project = {
      id: row.id,
      name,
      description: row.description ?? null,
      status: row.status === 'archived' && name !== DEFAULT_PROJECT ? 'archived' : 'active',
      created_at: timeOf(row.created_at) ?? store.timestamp(),
    };
    if (row.status !== undefined && row.status !== project.status)
      notes.push(`Project “${name}”: Its status was “${row.status}”, and is now active.`);
    const namesake = projectNamed(store, name);
    if (namesake?.name === name && store.fact(`imported:project:${namesake.id}`) === undefined) {
      takeOver(store, namesake, project);
      notes.push(`Project “${name}”: It joined the one of that name here, whose id is now ${project.id}.`);
      continue;
    }
    if (namesake?.name === name) project.name = freeName(name, (other) => projectNamed(store, other));
    if (project.name !== row.name)
      notes.push(
        `Project “${row.name ?? ''}”: Its name was taken or unusable, and is now “${project.name}”.`,
      );
    else if (namesake)
      notes.push(
        `Project “${name}”: It differs from “${namesake.name}” only in case, so type either exactly.`,
      );
    insertProject(store, project);
  }
  return count;
}
