import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_PROJECT, type Project } from '../contract/board.ts';
import { RiffError } from '../contract/errors.ts';
import { readText } from '../system/files.ts';
import type { BoardStore } from './store.ts';

export const activeProjectFile = (store: BoardStore) => join(store.home, 'active-project');

export const listProjects = (store: BoardStore, withArchived = false) =>
  store.all<Project>(
    `SELECT * FROM projects WHERE status = 'active' OR ? ORDER BY rowid`,
    Number(withArchived),
  );

export function getProject(store: BoardStore, id: string): Project {
  const project = store.get<Project>('SELECT * FROM projects WHERE id = ?', id);
  if (!project) throw new RiffError('NOT_FOUND', `No project has the id “${id}”.`);
  return project;
}

/** In any letter case, though an exact match comes first. */
export const projectNamed = (store: BoardStore, name: string) =>
  store.get<Project>(
    'SELECT * FROM projects WHERE name = ? COLLATE NOCASE ORDER BY name = ? DESC',
    name,
    name,
  );

export function findProject(store: BoardStore, nameOrID: string): Project {
  const project =
    projectNamed(store, nameOrID) ?? store.get<Project>('SELECT * FROM projects WHERE id = ?', nameOrID);
  if (!project) throw new RiffError('NOT_FOUND', `There is no project “${nameOrID}”.`);
  return project;
}

/** The one that `riff project use` chose, or else the default one. */
export async function activeProject(store: BoardStore): Promise<Project> {
  const file = activeProjectFile(store);
  // Most homes have no such file, and a first asynchronous read costs `riff list` more than a millisecond.
  const isChosen = statSync(file, { throwIfNoEntry: false });
  const name = (isChosen && (await readText(file))?.trim()) || DEFAULT_PROJECT;
  const project = projectNamed(store, name);
  if (!project)
    throw new RiffError(
      'NOT_FOUND',
      `The active project, “${name}”, does not exist. Choose one with \`riff project use\`.`,
    );
  return project;
}

export function requireActive(store: BoardStore, projectID: string): Project {
  const project = getProject(store, projectID);
  if (project.status === 'archived')
    throw new RiffError('CONFLICT', `The project “${project.name}” is archived.`);
  return project;
}
