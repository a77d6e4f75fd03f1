import { DEFAULT_PROJECT, type Project } from '../contract/board.ts';
import type { NewProject, ProjectEdit } from '../contract/board-input.ts';
import { RiffError } from '../contract/errors.ts';
import { readText, writePrivate } from '../system/files.ts';
import { recordEvent } from './events.ts';
import { activeProjectFile, getProject, projectNamed, requireActive } from './find-project.ts';
import { newID } from './ids.ts';
import type { BoardStore } from './store.ts';

function requireFree(store: BoardStore, name: string, ownID?: string): void {
  const taken = projectNamed(store, name);
  const message = `There is already a project “${taken?.name}”.`;
  if (taken && taken.id !== ownID) throw new RiffError('CONFLICT', message, { name: message });
}

/** Inside a write. */
export function insertProject(store: BoardStore, project: Project): Project {
  const { id, name, description, status, created_at } = project;
  store.run('INSERT INTO projects VALUES (?, ?, ?, ?, ?)', id, name, description, status, created_at);
  recordEvent(store, 'project.created', { project }, { projectID: id });
  return project;
}

/** Inside a write. The project of that name, made if there is none. */
export const ensureProject = (store: BoardStore, name: string, description: string | null = null): Project =>
  projectNamed(store, name) ??
  insertProject(store, {
    id: newID('proj'),
    name,
    description,
    status: 'active',
    created_at: store.timestamp(),
  });

export const createProject = (store: BoardStore, { name, description }: NewProject) =>
  store.write(() => {
    requireFree(store, name);
    return ensureProject(store, name, description);
  });

export async function editProject(store: BoardStore, id: string, edit: ProjectEdit): Promise<Project> {
  const { before, project } = await store.write(() => {
    const before = getProject(store, id);
    const { name = before.name, description = before.description, status = before.status } = edit;
    if (before.name === DEFAULT_PROJECT && (name !== before.name || status === 'archived'))
      throw new RiffError('CONFLICT', 'The default project cannot be renamed or archived.');
    requireFree(store, name, id);
    store.run(
      'UPDATE projects SET name = ?, description = ?, status = ? WHERE id = ?',
      name,
      description,
      status,
      id,
    );
    store.run('UPDATE agents SET scope = ? WHERE scope = ?', name, before.name);
    const project = { ...before, name, description, status };
    recordEvent(store, 'project.updated', { project }, { projectID: id });
    return { before, project };
  });
  const file = activeProjectFile(store);
  if ((await readText(file))?.trim() === before.name)
    await writePrivate(file, `${project.status === 'active' ? project.name : DEFAULT_PROJECT}\n`);
  return project;
}

export const useProject = async (store: BoardStore, id: string) =>
  writePrivate(activeProjectFile(store), `${requireActive(store, id).name}\n`);
