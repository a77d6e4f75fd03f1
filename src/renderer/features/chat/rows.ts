import type { Entry } from '../../../core/contract/entry.ts';
import type { Problem } from '../../../core/contract/stored.ts';

export type Row = { key: string } & (
  | { type: 'question' }
  | { type: 'problem'; problem: Problem }
  /** `index` counts the entries, then the live turns. `opens` is the round that begins here. */
  | { type: 'turn'; index: number; opens?: number }
  | { type: 'verdict' }
  | { type: 'end' }
);

/**
 * A turn's key is its id, so it keeps its row when it ends and when earlier turns arrive.
 * Old transcripts repeat ids: there the latest keeps it, and the others count back from it.
 */
function keysOf(turns: { id: string }[]): string[] {
  const repeats = new Map(['question', 'verdict', 'end'].map((key) => [key, 1]));
  const keys = turns.map(({ id }) => id);
  for (let index = keys.length - 1; index >= 0; index--) {
    const id = keys[index] ?? '';
    const later = repeats.get(id) ?? 0;
    repeats.set(id, later + 1);
    if (later) keys[index] = `${id}, ${later} back`;
  }
  return keys;
}

export function buildRows(
  entries: Pick<Entry, 'id' | 'round' | 'turn'>[],
  live: Pick<Entry, 'id' | 'round'>[],
  problems: Problem[],
  judgedThrough?: number,
): Row[] {
  const problemsAt = new Map<number, Row[]>();
  problems.forEach((problem, index) => {
    const position = Math.min(problem.position ?? 0, entries.length);
    const here = problemsAt.get(position) ?? [];
    here.push({ type: 'problem', key: `problem ${index}`, problem });
    problemsAt.set(position, here);
  });

  const rows: Row[] = [{ type: 'question', key: 'question' }];
  const recorded: typeof live = entries;
  const turns = live.length ? recorded.concat(live) : recorded;
  const keys = keysOf(turns);
  const lastJudged =
    judgedThrough === undefined ? undefined : entries.findLastIndex(({ turn }) => turn <= judgedThrough);
  let current = 0;
  for (let index = 0; index <= turns.length; index++) {
    for (const row of problemsAt.get(index) ?? []) rows.push(row);
    const round = turns[index]?.round;
    if (round === undefined) break;
    // The user's entries are in round 0, and belong to whichever round is going on.
    const opens = round > 0 && round !== current ? round : undefined;
    current = opens ?? current;
    rows.push({ type: 'turn', key: keys[index] ?? '', index, opens });
    if (index === lastJudged) rows.push({ type: 'verdict', key: 'verdict' });
  }
  rows.push({ type: 'end', key: 'end' });
  return rows;
}
