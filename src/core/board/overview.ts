// The board as the window and the terminal show it, once or live.
import { setTimeout as sleep } from 'node:timers/promises';
import { type BoardOverview, DEFAULT_PROJECT, type Lane, lanes, type TaskDetail } from '../contract/board.ts';
import type { OverviewQuery } from '../contract/board-input.ts';
import { lastEventID, nextLook } from './events.ts';
import { activeProject, findProject, listProjects } from './find-project.ts';
import { listAgents } from './presence.ts';
import { countTasks, DEFAULT_LIMIT, latestDone, listCards, listInitiatives, taskDetail } from './queries.ts';
import type { BoardStore } from './store.ts';

/** A burst of changes is shown as one. */
const LEAST_GAP_MS = 80;

export async function boardOverview(store: BoardStore, query: OverviewQuery): Promise<BoardOverview> {
  const active = await activeProject(store).catch(() => findProject(store, DEFAULT_PROJECT));
  const group = { projectID: query.project, initiative: query.initiative };
  return store.read(() => {
    const totals = countTasks(store, group);
    const column = (status: Lane) => {
      const limit = query.limits?.[status] ?? DEFAULT_LIMIT;
      const cards =
        status === 'done'
          ? latestDone(store, group, limit)
          : listCards(store, { ...group, status, limit }).tasks;
      return [status, { total: totals[status], cards }];
    };
    return {
      projects: listProjects(store, true),
      activeProject: active.id,
      initiatives: listInitiatives(store, query.project),
      agents: listAgents(store),
      lanes: Object.fromEntries(lanes.map(column)),
    };
  });
}

/** What `look` gives now, and again whenever `stamp` changes. */
async function* follow<T>(
  store: BoardStore,
  stamp: () => unknown,
  look: () => T | Promise<T>,
  signal?: AbortSignal,
) {
  for (let shown: unknown; store.isOpen && !signal?.aborted; ) {
    const now = stamp();
    if (now === shown) {
      await nextLook(store, signal);
    } else {
      shown = now;
      yield await look();
      await sleep(LEAST_GAP_MS);
    }
  }
}

export const followBoard = (store: BoardStore, query: OverviewQuery, signal?: AbortSignal) =>
  follow(
    store,
    () => lastEventID(store),
    () => boardOverview(store, query),
    signal,
  );

export function followTask(
  store: BoardStore,
  id: string,
  signal?: AbortSignal,
): AsyncGenerator<TaskDetail | null> {
  const stamp = () =>
    store.get<{ versions: number | null }>(
      `SELECT version || '.' || (SELECT total(other.version) FROM dependencies JOIN tasks AS other ON other.id = depends_on
         WHERE task_id = tasks.id) AS versions FROM tasks WHERE id = ?`,
      id,
    )?.versions ?? null;
  return follow(
    store,
    stamp,
    () => store.read(() => (stamp() === null ? null : taskDetail(store, { id }))),
    signal,
  );
}
