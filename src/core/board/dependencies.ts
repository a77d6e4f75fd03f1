// Which task waits for which, for use inside a write.
import { describeCycle, findCycle } from '../contract/cycles.ts';
import { invalidField } from '../contract/errors.ts';
import type { BoardStore } from './store.ts';

export interface Links {
  id: string;
  dependencies: string[];
  /** The input to blame, such as `tasks.3.dependencies`. */
  field: string;
}

/** Replaces these tasks' dependencies. Each must be a task of the project, and none may lead back to itself. */
export function setDependencies(store: BoardStore, projectID: string, tasks: Links[]): void {
  for (const { id, dependencies, field } of tasks) {
    store.run('DELETE FROM dependencies WHERE task_id = ?', id);
    let blockers = 0;
    for (const [position, other] of [...new Set(dependencies)].entries()) {
      const found = store.get<{ status: string }>(
        'SELECT status FROM tasks WHERE id = ? AND project_id = ?',
        other,
        projectID,
      );
      if (!found) throw invalidField(field, `No task in this project is “${other}”.`);
      if (found.status !== 'done') blockers++;
      store.run('INSERT INTO dependencies VALUES (?, ?, ?)', id, other, position);
    }
    store.run('UPDATE tasks SET blockers = ? WHERE id = ?', blockers, id);
  }

  // Followed towards the tasks that wait, since a new task has none and so costs nothing on a long chain.
  const cycle = findCycle(
    tasks.map(({ id }) => id),
    (id) => dependantsOf(store, id),
  )?.reverse();
  if (!cycle) return;
  const inCycle = new Set(cycle);
  const field = tasks.find(({ id }) => inCycle.has(id))?.field ?? 'dependencies';
  throw invalidField(field, describeCycle(cycle.map((id) => `“${titleOf(store, id)}”`)));
}

export const dependantsOf = (store: BoardStore, id: string) =>
  store
    .all<{ task_id: string }>('SELECT task_id FROM dependencies WHERE depends_on = ?', id)
    .map(({ task_id }) => task_id);

export const titleOf = (store: BoardStore, id: string) =>
  store.get<{ title: string }>('SELECT title FROM tasks WHERE id = ?', id)?.title;
