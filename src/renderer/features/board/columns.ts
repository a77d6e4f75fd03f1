// Which lanes share a column, and how much of each to ask for.
import type { BoardOverview, Card, Lane } from '../../../core/contract/board.ts';
import { limits } from '../../../core/contract/limits.ts';

export const columnLanes = {
  Failed: ['failed'],
  'To do': ['available', 'blocked'],
  'In progress': ['working', 'claimed'],
  Review: ['review'],
  Done: ['done'],
} satisfies Record<string, Lane[]>;
export type ColumnName = keyof typeof columnLanes;

const FIRST_CARDS = 50;
const CARDS_AHEAD = 20;

/** Doubles, so that a long scroll asks few times. It shrinks again too, since each change sends every card anew. */
export function limitFor(reached: number): number {
  const doublings = Math.max(0, Math.ceil(Math.log2((reached + CARDS_AHEAD) / FIRST_CARDS)));
  return Math.min(FIRST_CARDS * 2 ** doublings, limits.board.pageSize);
}

/** A lane's cards follow only once those of the lane before are all there, so that more only ever come at the end. */
export function columnOf({ lanes }: BoardOverview, name: ColumnName): { cards: Card[]; total: number } {
  const column = { cards: [] as Card[], total: 0 };
  for (const lane of columnLanes[name]) {
    if (column.cards.length === column.total) column.cards = column.cards.concat(lanes[lane].cards);
    column.total += lanes[lane].total;
  }
  return column;
}
