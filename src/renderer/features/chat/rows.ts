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
 * Turns are keyed by place: old transcripts repeat ids, and a live turn keeps its row when it becomes an entry.
 */
export function buildRows(
  entries: Pick<Entry, 'round' | 'turn'>[],
  liveRounds: number[],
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
  const rounds = [...entries.map(({ round }) => round), ...liveRounds];
  const lastJudged =
    judgedThrough === undefined ? undefined : entries.findLastIndex(({ turn }) => turn <= judgedThrough);
  let current = 0;
  for (let index = 0; index <= rounds.length; index++) {
    for (const row of problemsAt.get(index) ?? []) rows.push(row);
    const round = rounds[index];
    if (round === undefined) break;
    // The user's entries are in round 0, and belong to whichever round is going on.
    const opens = round > 0 && round !== current ? round : undefined;
    current = opens ?? current;
    rows.push({ type: 'turn', key: `turn ${index}`, index, opens });
    if (index === lastJudged) rows.push({ type: 'verdict', key: 'verdict' });
  }
  rows.push({ type: 'end', key: 'end' });
  return rows;
}
