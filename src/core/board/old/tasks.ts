// The old database's tasks, each with as much history as its one row tells.
import { createHash } from 'node:crypto';
import { DEFAULT_PROJECT } from '../../contract/board.ts';
import { firstWords } from '../../contract/format.ts';
import { limits } from '../../contract/limits.ts';
import { recordEvent } from '../events.ts';
import { projectNamed } from '../find-project.ts';
import { ensureProject } from '../projects.ts';
import { getTask } from '../queries.ts';
import type { BoardStore } from '../store.ts';
import { about } from '../task-state.ts';
import { insertColumns } from '../tasks.ts';
import { importDependencies } from './dependencies.ts';
import type { OldRow } from './file.ts';
import { isFirstSight, mendTask } from './values.ts';

function projectFor(store: BoardStore, named: string, mended: string[]): string {
  if (store.get('SELECT 1 FROM projects WHERE id = ?', named)) return named;
  const project = projectNamed(store, named) ?? ensureProject(store, DEFAULT_PROJECT);
  mended.push(`No project has the id “${named}”, so it is now in “${project.name}”.`);
  return project.id;
}

function insertOldTask(store: BoardStore, id: string, row: OldRow, held: boolean) {
  const mended: string[] = [];
  const { columns, result } = mendTask(row, store.timestamp(), mended);
  const { status } = columns;
  const isInHand = status === 'claimed' || status === 'working';
  const task = {
    ...columns,
    id,
    project_id: projectFor(store, row.project_id ?? '', mended),
    held: Number(held && status !== 'done'),
    claimed_by: status === 'available' ? null : row.claimed_by || (isInHand ? 'unknown' : null),
    // The old daemon knew no owners. Its local clients now come with the person's token.
    owner: status === 'available' ? null : 'person',
    lease_until: isInHand ? store.timestamp(limits.board.leaseMs) : null,
  };
  insertColumns(store, task);
  return { ...task, result, mended, feedback: row.feedback, dependencies: row.dependencies };
}

function recordHistory(store: BoardStore, old: ReturnType<typeof insertOldTask>): void {
  const { id: task_id, status, result, feedback, mended } = old;
  const task = getTask(store, old);
  const last = { ...about(old), timestamp: old.updated_at };
  recordEvent(store, 'task.created', { task }, { ...last, timestamp: old.created_at });
  const give = () =>
    feedback ? recordEvent(store, 'task.feedback_given', { task_id, feedback }, last) : null;
  // Work that has reached review has answered its feedback.
  const isAnswered = status === 'review' || status === 'done';
  if (isAnswered) give();
  const submitted = result
    ? recordEvent(
        store,
        'task.result_submitted',
        { task_id, result_type: result.result_type },
        { ...last, by: old.claimed_by, result },
      )
    : null;
  store.run(
    'UPDATE tasks SET result_event = ?, feedback_event = ? WHERE id = ?',
    status === 'available' ? null : submitted,
    isAnswered ? null : give(),
    task_id,
  );
  if (status === 'done') recordEvent(store, 'task.completed', { task_id }, last);
  if (status === 'failed') recordEvent(store, 'task.failed', { task_id }, last);
  const change = { task, message: ['Mended on import.', ...mended].join('\n') };
  if (mended.length > 0) recordEvent(store, 'task.updated', change, about(old));
}

const idOf = (row: OldRow) =>
  row.id || `task_${createHash('sha256').update(JSON.stringify(row)).digest('hex').slice(0, 26)}`;

/** Inside a write. Returns how many were new. */
export function importTasks(store: BoardStore, rows: OldRow[], held: boolean, notes: string[]): number {
  const tasks = rows
    .filter((row) => isFirstSight(store, 'task', idOf(row)))
    .map((row) => insertOldTask(store, idOf(row), row, held));
  importDependencies(store, tasks);
  if (tasks.some((task) => task.held))
    notes.push(
      'The old bridge took writes from outside, so `riff work` leaves each open task until you `riff allow` it.',
    );
  for (const task of tasks) {
    recordHistory(store, task);
    for (const note of task.mended)
      notes.push(`${task.id} “${firstWords(task.title, 40)}”: ${firstWords(note, 200)}`);
  }
  return tasks.length;
}
