// Adding, editing and removing tasks.
import { type BoardTask, DEFAULT_PRIORITY } from '../contract/board.ts';
import type { NewTask, TaskEdit } from '../contract/board-input.ts';
import { invalidField, RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { type Actor, nameOf, ownerOf, requireInCharge } from './actor.ts';
import { dependantsOf, setDependencies, titleOf } from './dependencies.ts';
import { recordEvent } from './events.ts';
import { requireActive } from './find-project.ts';
import { newID } from './ids.ts';
import { getTask, type TaskRef } from './queries.ts';
import type { BoardStore, SqlValue } from './store.ts';
import { about, stateOf, updateTask } from './task-state.ts';

/** The columns that a person writes. */
export const writtenColumns = (task: NewTask) => ({
  title: task.title,
  description: task.description || null,
  priority: task.priority ?? DEFAULT_PRIORITY,
  scope: task.scope || null,
  initiative: task.initiative || null,
  context: task.context ? JSON.stringify(task.context) : null,
});

/** Inside a write. The keys of `columns` are always Riff's own. */
export function insertColumns(store: BoardStore, columns: Record<string, SqlValue>): void {
  const names = Object.keys(columns);
  store.run(
    `INSERT INTO tasks (${names.join()}) VALUES (${names.map(() => '?').join()})`,
    ...Object.values(columns),
  );
}

/** Inside a write. Returns its id; the caller sets its dependencies and then calls `announce`. */
export function insertTask(store: BoardStore, actor: Actor, projectID: string, task: NewTask): string {
  const now = store.timestamp();
  const columns = {
    id: newID('task'),
    project_id: projectID,
    status: 'available',
    held: Number(actor.kind === 'key'),
    source: task.source || null,
    source_session_id: task.source_session_id || null,
    created_at: now,
    updated_at: now,
    ...writtenColumns(task),
  };
  insertColumns(store, columns);
  return columns.id;
}

export function announce(
  store: BoardStore,
  actor: Actor,
  type: 'task.created' | 'task.updated',
  id: string,
): BoardTask {
  const task = getTask(store, { id });
  // A result can be large, and has an event of its own.
  recordEvent(store, type, { task: { ...task, result: null } }, about(task, nameOf(actor)));
  return task;
}

export function requireBatchSize({ length }: unknown[]): void {
  if (length > limits.board.batch)
    throw invalidField('tasks', `There are over ${limits.board.batch.toLocaleString('en')} at once.`);
}

export interface Delivery {
  id: string;
  /** It is a repeat whichever project it is sent to. */
  anywhere?: boolean;
}

/**
 * All or none. Among the dependencies, `$0` is the first of `drafts`. A `delivery` that this actor has made before
 * adds nothing, and gives its tasks as they were then, since leave to add a task is not leave to read it.
 */
export const addTasks = (
  store: BoardStore,
  actor: Actor,
  projectID: string,
  drafts: NewTask[],
  delivery?: Delivery,
) =>
  store.write((): { tasks: BoardTask[]; repeated: boolean } => {
    requireBatchSize(drafts);
    const deliveryID =
      delivery && JSON.stringify([ownerOf(actor), delivery.anywhere ? null : projectID, delivery.id]);
    if (deliveryID && store.get('SELECT 1 FROM deliveries WHERE id = ?', deliveryID)) {
      const left = store.all<{ data: string }>(
        `SELECT data FROM deliveries, json_each(task_ids) CROSS JOIN events ON task_id = value
         WHERE deliveries.id = ? AND events.type = 'task.created' ORDER BY events.id`,
        deliveryID,
      );
      return { tasks: left.map(({ data }) => JSON.parse(data).task), repeated: true };
    }
    requireActive(store, projectID);
    const ids = drafts.map((draft) => insertTask(store, actor, projectID, draft));
    const links = ids.map((id, index) => ({
      id,
      field: drafts.length > 1 ? `tasks.${index}.dependencies` : 'dependencies',
      dependencies: (drafts[index]?.dependencies ?? []).map(
        (other) => (/^\$\d+$/.test(other) && ids[Number(other.slice(1))]) || other,
      ),
    }));
    setDependencies(
      store,
      projectID,
      links.filter(({ dependencies }) => dependencies.length > 0),
    );
    if (deliveryID) store.run('INSERT INTO deliveries VALUES (?, ?)', deliveryID, JSON.stringify(ids));
    return { tasks: ids.map((id) => announce(store, actor, 'task.created', id)), repeated: false };
  });

export const addTask = async (store: BoardStore, actor: Actor, projectID: string, draft: NewTask) =>
  (await addTasks(store, actor, projectID, [draft])).tasks[0] as BoardTask;

export const editTask = (store: BoardStore, actor: Actor, ref: TaskRef, { seen, ...edit }: TaskEdit) =>
  store.write((): BoardTask => {
    const { id, project_id, status } = stateOf(store, ref, seen);
    requireActive(store, project_id);
    // Otherwise a key could change what an agent is doing, or what a person believes they approved.
    if (status !== 'available' && status !== 'failed')
      requireInCharge(actor, 'edit a task that has been claimed');
    const task = getTask(store, ref);
    const given = Object.fromEntries(Object.entries(edit).filter(([, value]) => value !== undefined));
    updateTask(store, id, {
      ...writtenColumns({ ...task, ...given }),
      ...(actor.kind === 'key' && { held: 1 }),
    });
    const dependencies = edit.dependencies === undefined ? task.dependencies : (edit.dependencies ?? []);
    if (dependencies.join() !== task.dependencies.join()) {
      if (status !== 'available' && status !== 'failed')
        throw new RiffError('CONFLICT', 'Its dependencies cannot change once it has been claimed.');
      setDependencies(store, project_id, [{ id, dependencies, field: 'dependencies' }]);
    }
    return announce(store, actor, 'task.updated', id);
  });

/** Lets `riff work` run a task that a key wrote. */
export const allowTask = (store: BoardStore, actor: Actor, ref: TaskRef, { seen }: { seen?: number } = {}) =>
  store.write((): BoardTask => {
    if (actor.kind !== 'person') throw new RiffError('FORBIDDEN', 'Only a person can let Riff run a task.');
    updateTask(store, stateOf(store, ref, seen).id, { held: 0 });
    return announce(store, actor, 'task.updated', ref.id);
  });

/** Its history goes with it. */
export const removeTask = (store: BoardStore, actor: Actor, ref: TaskRef) =>
  store.write(() => {
    requireInCharge(actor, 'remove a task');
    const { id, project_id, status } = stateOf(store, ref);
    const [waiting] = dependantsOf(store, id);
    if (waiting && status !== 'done')
      throw new RiffError(
        'CONFLICT',
        `“${titleOf(store, waiting)}” depends on this task. Edit or remove that one first.`,
      );
    // Recorded first, so that the newest event is never deleted and its id never given again.
    recordEvent(store, 'task.removed', { task_id: id }, { projectID: project_id, by: nameOf(actor) });
    store.run('DELETE FROM events WHERE task_id = ?', id);
    store.run('DELETE FROM dependencies WHERE task_id = ? OR depends_on = ?', id, id);
    store.run('DELETE FROM tasks WHERE id = ?', id);
  });
