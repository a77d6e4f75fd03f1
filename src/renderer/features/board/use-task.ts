import { useEffect, useState } from 'react';
import type { TaskDetail } from '../../../core/contract/board.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api, follow } from '../../connection/index.ts';

interface Reading {
  shown?: TaskDetail;
  /** What is kept from the screen until the reader asks for it. */
  newer?: { detail: TaskDetail; why: string };
  removed?: boolean;
  error?: string;
}

/** Why `next` must not slip in under the reader's eyes: they could approve or allow what they have not read. */
function reasonToWait({ history }: TaskDetail, next: TaskDetail): string | undefined {
  const news = next.history.slice(history.length);
  if (history.some(({ result }) => result) && news.some(({ result }) => result))
    return 'A new result has replaced the one that you are reading.';
  const edit = news.find(({ type, by }) => by && (type === 'task.updated' || type === 'task.feedback_given'));
  return edit && `“${edit.by}” changed this task while you were reading it.`;
}

function receive({ shown }: Reading, detail: TaskDetail | null): Reading {
  if (!detail) return { shown, removed: true };
  const why = shown && reasonToWait(shown, detail);
  return why ? { shown, newer: { detail, why } } : { shown: detail };
}

export function useTask(id: string) {
  const [reading, setReading] = useState<Reading>({});
  useEffect(
    () =>
      follow(
        (signal) => api.board.watchTask({ id }, { signal }),
        (detail) => setReading((before) => receive(before, detail)),
        (error) => setReading(({ shown }) => ({ shown, error: messageOf(error) })),
      ),
    [id],
  );
  const showNewer = () => setReading((before) => (before.newer ? { shown: before.newer.detail } : before));
  return { ...reading, showNewer };
}
