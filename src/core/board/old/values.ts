// The old daemon checked nothing. These make its values valid, and say what each was so that none is lost.
import {
  DEFAULT_PRIORITY,
  priorityLabels,
  resultTypes,
  type TaskResult,
  type TaskStatus,
  taskStatuses,
} from '../../contract/board.ts';
import { newTaskSchema } from '../../contract/board-input.ts';
import type { BoardStore } from '../store.ts';
import type { OldRow } from './file.ts';

/** Inside a write. True only once for a thing, so that what is removed after an import stays removed. */
export const isFirstSight = (store: BoardStore, ...thing: (string | undefined)[]) =>
  store.run(`INSERT OR IGNORE INTO facts VALUES (?, '')`, `imported:${thing.join(':')}`).changes > 0;

/** What is not JSON stays the text that it is. */
export function jsonOf(text: string | undefined): unknown {
  try {
    return JSON.parse(text || 'null');
  } catch {
    return text;
  }
}

export const textOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
export const listOf = (text: string | undefined) => [jsonOf(text) ?? []].flat().map(textOf);

export function timeOf(text = ''): string | undefined {
  // SQLite's own form of a time is UTC, but does not say so.
  const time = new Date(text.replace(/^([\d-]{10}) ([\d:.]+)$/, '$1T$2Z'));
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

function priorityOf(text: string): number {
  const named = priorityLabels.findIndex((label) => label.toLowerCase() === text.trim().toLowerCase());
  if (named >= 0) return named;
  const number = Number.parseFloat(text);
  return Number.isNaN(number) ? DEFAULT_PRIORITY : Math.min(3, Math.max(0, Math.round(number)));
}

function resultOf(text: string | undefined, mended: string[]): TaskResult | undefined {
  const value = jsonOf(text);
  if (value === null) return undefined;
  const { result_type, result_data, summary }: Record<string, unknown> = Object(value);
  if (result_data === undefined || result_data === null) {
    mended.push('Its result could not be read, and is kept whole as text.');
    return { result_type: 'text', result_data: text ?? '', summary: null };
  }
  const type = resultTypes.find((known) => known === result_type);
  if (!type) mended.push(`Its result's type was “${textOf(result_type) ?? ''}”, and is now text.`);
  return {
    result_type: type ?? 'text',
    result_data: textOf(result_data),
    summary: summary === undefined || summary === null ? null : textOf(summary),
  };
}

/** Adds a sentence to `mended` for each value that it changes. */
export function mendTask(row: OldRow, now: string, mended: string[]) {
  function settle<T extends string | number>(column: string, value: T): T {
    const was = row[column];
    if (was !== undefined && was !== String(value))
      mended.push(`Its ${column} was “${was}”, and is now ${value}.`);
    return value;
  }
  const status: TaskStatus = taskStatuses.find((known) => known === row.status?.toLowerCase()) ?? 'available';
  const created_at = settle('created_at', timeOf(row.created_at) ?? now);
  const context = newTaskSchema.shape.context.safeParse(jsonOf(row.context));
  if (!context.success)
    mended.push('Its context was not a usable object, and is kept as text in `imported`.');
  return {
    result: resultOf(row.result, mended),
    columns: {
      title: settle('title', row.title?.trim() ? row.title : 'Untitled'),
      status: settle('status', status),
      priority: settle('priority', priorityOf(row.priority ?? '')),
      description: row.description ?? null,
      scope: row.scope || null,
      initiative: row.initiative || null,
      source: row.source ?? null,
      source_session_id: row.source_session_id ?? null,
      context: context.data === null ? null : JSON.stringify(context.data ?? { imported: row.context }),
      created_at,
      updated_at: settle('updated_at', timeOf(row.updated_at) ?? created_at),
    },
  };
}
