// Reading tasks. Every list walks an index and stops at its limit, so none slows down as the board grows.
import { type BoardTask, type Card, type Lane, lanes, type TaskDetail } from '../contract/board.ts';
import type { TaskQuery } from '../contract/board-input.ts';
import { invalidField, RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { historyOf } from './events.ts';
import type { BoardStore, SqlValue } from './store.ts';

export const DEFAULT_LIMIT = 50;

// SQLite builds the JSON: one string crosses into JavaScript faster than twenty columns do.
const CARD_FIELDS = `
  'id', id, 'project_id', project_id, 'title', title, 'status', status, 'priority', priority,
  'initiative', initiative, 'claimed_by', claimed_by,
  'blocked_by', json(iif(blockers = 0, '[]', (
    SELECT json_group_array(depends_on ORDER BY position) FROM dependencies
    WHERE task_id = tasks.id AND (SELECT status FROM tasks AS other WHERE other.id = depends_on) IS NOT 'done'))),
  'held', json(iif(held, 'true', 'false')),
  'has_feedback', json(iif(feedback_event IS NULL, 'false', 'true')),
  'version', version, 'created_at', created_at, 'updated_at', updated_at`;
const CARD = `json_object(${CARD_FIELDS})`;
const TASK = `json_object(${CARD_FIELDS},
  'description', description, 'scope', scope, 'source', source, 'source_session_id', source_session_id,
  'context', json(context), 'build_id', build_id,
  'dependencies', json((SELECT json_group_array(depends_on ORDER BY position) FROM dependencies WHERE task_id = tasks.id)),
  'result', json((SELECT result FROM events WHERE events.id = result_event)))`;

const parsed = <T>(rows: { json: string }[]) => rows.map(({ json }): T => JSON.parse(json));

/** Names a task. With `projectID`, one in another project is not found. */
export interface TaskRef {
  id: string;
  projectID?: string;
}

export const noSuchTask = ({ id, projectID }: TaskRef) =>
  new RiffError('NOT_FOUND', `No task${projectID ? ' in this project' : ''} has the id “${id}”.`);

export function getTask(store: BoardStore, ref: TaskRef): BoardTask {
  const [task] = parsed<BoardTask>(store.all(`SELECT ${TASK} AS json FROM tasks WHERE id = ?`, ref.id));
  if (!task || (ref.projectID && task.project_id !== ref.projectID)) throw noSuchTask(ref);
  return task;
}

export const taskDetail = (store: BoardStore, ref: TaskRef): TaskDetail =>
  store.read(() => ({
    task: getTask(store, ref),
    history: historyOf(store, ref.id),
    dependencies: parsed(
      store.all(
        `SELECT ${CARD} AS json FROM dependencies AS own JOIN tasks ON id = own.depends_on
         WHERE own.task_id = ? ORDER BY own.position`,
        ref.id,
      ),
    ),
  }));

/** The whole id, from its start as people type it: in any letter case, with or without `task_`. */
export function findTaskID(store: BoardStore, typed: string): string {
  const start = typed.trim().replace(/^task_/i, '');
  const ids = [...new Set([start.toUpperCase(), start.toLowerCase(), start])].flatMap((spelling) =>
    store
      .all<{ id: string }>(
        'SELECT id FROM tasks WHERE id >= ? AND id < ? LIMIT 2',
        `task_${spelling}`,
        `task_${spelling}~`,
      )
      .map(({ id }) => id),
  );
  const [only, other] = ids.includes(typed) ? [typed] : ids;
  if (!start || !only) throw noSuchTask({ id: typed });
  if (other)
    throw new RiffError('INVALID', `More than one task's id starts with “${typed}”. Give more of it.`);
  return only;
}

export interface Selection extends TaskQuery {
  /** Without it, every project that is not archived. */
  projectID?: string;
  /** Leaves out the tasks that wait for a person. */
  unheld?: boolean;
}

const inProjects = (projectID?: string): [string, ...SqlValue[]] =>
  projectID
    ? ['project_id = ?', projectID]
    : [`project_id IN (SELECT id FROM projects WHERE status = 'active')`];

function where(conditions: [string, ...(SqlValue | undefined)[]][]): [string, SqlValue[]] {
  const given = conditions.filter(([, ...values]) => !values.includes(undefined));
  return [given.map(([sql]) => sql).join(' AND '), given.flatMap(([, ...values]) => values as SqlValue[])];
}

const ALL_LANES = `lane IN (${lanes.map((lane) => `'${lane}'`).join()})`;

function page<T>(store: BoardStore, shape: string, query: Selection): { tasks: T[]; next?: string } {
  const { status, scope, initiative, priority_max = 3, limit = DEFAULT_LIMIT, cursor = '0-0' } = query;
  const [, from, after] = /^([0-3])-(\d{1,15})$/.exec(cursor) ?? [];
  if (!from) throw invalidField('cursor', 'It is not one that Riff gave.');
  const index = scope ? 'tasks_by_scope' : initiative ? 'tasks_by_initiative' : 'tasks_in_order';
  const rows: { priority: number; seq: number; json: string }[] = [];
  let [chars, hasMore] = [0, false];
  // A priority at a time, because SQLite seeks to a row's number only when all before it in the index is fixed.
  store.read(() => {
    for (let priority = Number(from); priority <= priority_max && !hasMore; priority++) {
      const [conditions, values] = where([
        inProjects(query.projectID),
        status ? ['lane = ?', status] : [ALL_LANES],
        ['scope = ?', scope],
        ['initiative = ?', initiative],
        ['held = ?', query.unheld ? 0 : undefined],
        ['priority = ? AND seq > ?', priority, priority === Number(from) ? Number(after) : 0],
      ]);
      const found = store.each<(typeof rows)[number]>(
        `SELECT priority, seq, ${shape} AS json FROM tasks WHERE seq IN (
           SELECT seq FROM tasks INDEXED BY ${index} WHERE ${conditions} ORDER BY seq LIMIT ?) ORDER BY seq`,
        ...values,
        limit + 1 - rows.length,
      );
      for (const row of found) {
        hasMore = rows.length === limit || chars >= limits.board.pageChars;
        if (hasMore) break;
        rows.push(row);
        chars += row.json.length;
      }
    }
  });
  const last = hasMore ? rows.at(-1) : undefined;
  return { tasks: parsed(rows), next: last && `${last.priority}-${last.seq}` };
}

/** By priority, then by age. `next` is the cursor of the following page, if there is one. */
export const listTasks = (store: BoardStore, query: Selection) => page<BoardTask>(store, TASK, query);
export const listCards = (store: BoardStore, query: Selection) => page<Card>(store, CARD, query);

type Group = Pick<Selection, 'projectID' | 'initiative'>;

export function latestDone(store: BoardStore, { projectID, initiative }: Group, limit: number): Card[] {
  const [conditions, values] = where([inProjects(projectID), ['initiative = ?', initiative]]);
  return parsed(
    store.all(
      `SELECT ${CARD} AS json FROM tasks WHERE seq IN (
         SELECT seq FROM tasks INDEXED BY tasks_done WHERE status = 'done' AND ${conditions}
         ORDER BY updated_at DESC LIMIT ?) ORDER BY updated_at DESC, seq DESC`,
      ...values,
      limit,
    ),
  );
}

export function countTasks(store: BoardStore, { projectID, initiative }: Group): Record<Lane, number> {
  const [conditions, values] = where([inProjects(projectID), ['initiative = ?', initiative]]);
  const rows = store.all<{ lane: Lane; total: number }>(
    `SELECT lane, sum(total) AS total FROM task_counts WHERE ${conditions} GROUP BY lane`,
    ...values,
  );
  const totalOf = (wanted: Lane) => rows.find(({ lane }) => lane === wanted)?.total ?? 0;
  return Object.fromEntries(lanes.map((lane) => [lane, totalOf(lane)])) as Record<Lane, number>;
}

/** Those that a manifest lists, and those that a task carries. */
export function listInitiatives(store: BoardStore, projectID?: string): string[] {
  const [conditions, ...values] = inProjects(projectID);
  return store
    .all<{ name: string }>(
      `SELECT name FROM initiatives WHERE ${conditions}
       UNION SELECT initiative FROM task_counts WHERE ${conditions} AND initiative != '' AND total > 0
       ORDER BY 1 COLLATE NOCASE`,
      ...values,
      ...values,
    )
    .map(({ name }) => name);
}

/** The newest tasks whose title holds the words. */
export const findByTitle = (store: BoardStore, projectID: string, words: string) =>
  parsed<Card>(
    store.all(
      `SELECT ${CARD} AS json FROM tasks NOT INDEXED
       WHERE project_id = ? AND instr(lower(title), lower(?)) ORDER BY seq DESC LIMIT 20`,
      projectID,
      words.trim(),
    ),
  );

/** How many tasks `riff work` would take if a person allowed them. */
export const countHeld = (store: BoardStore, projectID: string) =>
  store.get<{ total: number }>(
    `SELECT count(*) AS total FROM tasks WHERE project_id = ? AND lane IN ('available', 'working') AND held`,
    projectID,
  )?.total ?? 0;
