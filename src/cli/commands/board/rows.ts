// Tasks as lines of a table.
import { type Card, type Lane, laneOf, type Project } from '../../../core/contract/board.ts';
import { inertLine, out, type Style } from '../../output/terminal.ts';

export const laneColours = {
  blocked: 'gray',
  available: 'blue',
  claimed: 'cyan',
  working: 'cyan',
  review: 'yellow',
  done: 'green',
  failed: 'red',
} as const satisfies Record<Lane, Style>;

const WIDEST_PADDING = 40;

export type Cell = [text: string, style?: Style];

/** Lines up the columns, and leaves out those that are empty in every row. */
export function table(rows: Cell[][], indent = ''): string {
  const texts = rows.map((row) => row.map(([text]) => inertLine(text)));
  const widths = (texts[0] ?? []).map((_, at) =>
    texts.reduce((widest, row) => Math.max(widest, row[at]?.length ?? 0), 0),
  );
  const lines = texts.map((row, line) => {
    const last = row.findLastIndex(Boolean);
    const cells = row.slice(0, last + 1).flatMap((text, at) => {
      const style = rows[line]?.[at]?.[1];
      // One long cell would otherwise push the columns after it off the screen in every row.
      const padded = at < last ? text.padEnd(Math.min(widths[at] ?? 0, WIDEST_PADDING)) : text;
      return widths[at] ? [style ? out.paint(style, padded) : padded] : [];
    });
    return indent + cells.join('  ');
  });
  return lines.join('\n');
}

/** What else to know of a task at a glance. */
export const remarksOn = (card: Card) =>
  [
    card.initiative && `#${card.initiative}`,
    card.claimed_by && `@${card.claimed_by}`,
    laneOf(card) === 'blocked' && `waits for ${card.blocked_by.length}`,
    card.held && 'held',
    card.has_feedback && 'has feedback',
  ]
    .filter(Boolean)
    .join(' · ');

/** With `projects`, each row names its own. */
export function cardTable(
  cards: Card[],
  { projects = [], indent }: { projects?: Project[]; indent?: string },
) {
  const names = new Map(projects.map(({ id, name }) => [id, name]));
  const rows = cards.map((card): Cell[] => [
    [card.id, 'dim'],
    // An indented table stands under its lane's name.
    [indent ? '' : laneOf(card), laneColours[laneOf(card)]],
    [`P${card.priority}`, card.priority < 2 ? 'bold' : 'dim'],
    [names.get(card.project_id) ?? ''],
    [card.title],
    [remarksOn(card), 'dim'],
  ]);
  return table(rows, indent);
}
