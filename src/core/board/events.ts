// Each change writes its event in the same transaction, so following this table follows every process.
import type {
  BoardEventData,
  BoardEventType,
  HistoryEntry,
  TaskResult,
  TaskStatus,
} from '../contract/board.ts';
import type { BoardStore } from './store.ts';

/** How soon a change from another process is seen. This process's own are seen at once. */
const POLL_MS = 100;
const EVENTS_AT_ONCE = 200;
/** A batch ends once it is this long, since a slow reader keeps one in memory. */
const CHARS_AT_ONCE = 2 ** 20;

interface About {
  projectID?: string;
  taskID?: string;
  by?: string | null;
  result?: TaskResult;
  timestamp?: string;
}

/** Inside a write. Returns the event's id. */
export function recordEvent<Type extends BoardEventType>(
  store: BoardStore,
  type: Type,
  data: BoardEventData[Type],
  { projectID, taskID, by, result, timestamp = store.timestamp() }: About = {},
): number {
  return store.run(
    'INSERT INTO events (type, timestamp, project_id, task_id, actor, data, result) VALUES (?, ?, ?, ?, ?, ?, ?)',
    type,
    timestamp,
    projectID ?? null,
    taskID ?? null,
    by ?? null,
    JSON.stringify(data),
    result ? JSON.stringify(result) : null,
  ).lastInsertRowid;
}

export interface StoredEvent {
  id: number;
  type: BoardEventType;
  timestamp: string;
  /** JSON of `BoardEventData[type]`. */
  data: string;
}

export const lastEventID = (store: BoardStore) =>
  store.get<{ id: number | null }>('SELECT max(id) AS id FROM events')?.id ?? 0;

/** Resolves when there may be news. */
export function nextLook(store: BoardStore, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      store.off('commit', wake).off('close', wake);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, POLL_MS);
    store.on('commit', wake).on('close', wake);
    signal?.addEventListener('abort', wake);
  });
}

/** The events after an id, in order and as fast as the reader takes them. With a project, only its own. */
export async function* followEvents(
  store: BoardStore,
  { after, projectID = null, signal }: { after: number; projectID?: string | null; signal?: AbortSignal },
): AsyncGenerator<StoredEvent[]> {
  let cursor = Math.min(after, lastEventID(store));
  while (store.isOpen && !signal?.aborted) {
    const until = Math.min(lastEventID(store), cursor + EVENTS_AT_ONCE);
    if (until === cursor) {
      await nextLook(store, signal);
      continue;
    }
    const events: StoredEvent[] = [];
    let chars = 0;
    const found = store.each<StoredEvent>(
      `SELECT id, type, timestamp, data FROM events
       WHERE id > ? AND id <= ? AND (? IS NULL OR project_id = ?) ORDER BY id`,
      cursor,
      until,
      projectID,
      projectID,
    );
    cursor = until;
    for (const event of found) {
      events.push(event);
      chars += event.data.length;
      if (chars < CHARS_AT_ONCE) continue;
      cursor = event.id;
      break;
    }
    if (events.length > 0) yield events;
  }
}

export function historyOf(store: BoardStore, taskID: string): HistoryEntry[] {
  type Row = StoredEvent & { actor: string | null; result: string | null };
  return store
    .all<Row>(
      'SELECT id, type, timestamp, actor, data, result FROM events WHERE task_id = ? ORDER BY id',
      taskID,
    )
    .map(({ id, type, timestamp, actor, data, result }) => {
      const said: { status?: TaskStatus; message?: string; feedback?: string } = JSON.parse(data);
      const { status, message, feedback } = said;
      return {
        id,
        type,
        timestamp,
        by: actor,
        status,
        text: feedback ?? message,
        result: result ? JSON.parse(result) : undefined,
      };
    });
}
