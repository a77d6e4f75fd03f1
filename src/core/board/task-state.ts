// A task's place in its lifecycle, for use inside a write.
import type { TaskStatus } from '../contract/board.ts';
import { RiffError } from '../contract/errors.ts';
import { recordEvent } from './events.ts';
import { noSuchTask, type TaskRef } from './queries.ts';
import type { BoardStore, SqlValue } from './store.ts';

export interface TaskState {
  id: string;
  project_id: string;
  status: TaskStatus;
  blockers: number;
  version: number;
  owner: string | null;
  claimed_by: string | null;
}

const STATE = 'id, project_id, status, blockers, version, owner, claimed_by';
export const IN_HAND = `status IN ('claimed', 'working')`;

export function stateOf(store: BoardStore, ref: TaskRef, seen?: number): TaskState {
  const state = store.get<TaskState>(`SELECT ${STATE} FROM tasks WHERE id = ?`, ref.id);
  if (!state || (ref.projectID && state.project_id !== ref.projectID)) throw noSuchTask(ref);
  if (seen !== undefined && seen !== state.version)
    throw new RiffError('CONFLICT', 'The task has changed since you read it. Read it again.');
  return state;
}

/** Nothing once it has been removed. */
export const versionOf = (store: BoardStore, id: string) =>
  store.get<{ version: number }>('SELECT version FROM tasks WHERE id = ?', id)?.version;

export const about = (
  { id, project_id }: Pick<TaskState, 'id' | 'project_id'>,
  by: string | null = null,
) => ({
  taskID: id,
  projectID: project_id,
  by,
});

/** The keys of `columns` are always Riff's own. */
export function updateTask(store: BoardStore, id: string, columns: Record<string, SqlValue>): void {
  const assignments = Object.keys(columns).map((column) => `${column} = ?, `);
  store.run(
    `UPDATE tasks SET ${assignments.join('')}version = version + 1, updated_at = ? WHERE id = ?`,
    ...Object.values(columns),
    store.timestamp(),
    id,
  );
}

/** Its results stay in its history, and feedback that nobody has answered waits for the next agent. */
export function makeAvailable(
  store: BoardStore,
  task: TaskState,
  message?: string,
  by?: string | null,
): void {
  const unclaimed = { owner: null, claimed_by: null, lease_until: null, result_event: null };
  updateTask(store, task.id, { status: 'available', ...unclaimed });
  recordEvent(
    store,
    'task.status_changed',
    { task_id: task.id, status: 'available', message },
    about(task, by),
  );
}

/** Frees the claimed and working tasks that meet a condition. One in review is never freed. */
export function releaseWhere(
  store: BoardStore,
  message: string,
  condition: string,
  ...values: SqlValue[]
): void {
  for (const task of store.all<TaskState>(
    `SELECT ${STATE} FROM tasks WHERE ${IN_HAND} AND ${condition}`,
    ...values,
  ))
    makeAvailable(store, task, message);
}
