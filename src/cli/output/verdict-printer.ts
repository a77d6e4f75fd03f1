import type { DebateView } from '../../core/contract/debate-view.ts';
import { totalUsage } from '../../core/contract/entry.ts';
import { formatUsage } from '../../core/contract/format.ts';
import {
  describeAgreement,
  type Opinion,
  otherDecision,
  type Point,
  readingLabels,
  type Verdict,
} from '../../core/contract/verdict.ts';
import { bodyWriter } from './margin.ts';
import { inertLine, out } from './terminal.ts';

const point = ({ text, turns }: Point) =>
  `- ${inertLine(text)}${turns.length ? ` (turn${turns.length > 1 ? 's' : ''} ${turns.join(', ')})` : ''}`;

const details = ({ reasons, dissent, settle }: Opinion) => [
  reasons.map(point).join('\n'),
  dissent.length ? `Dissent\n${dissent.map(point).join('\n')}` : 'No dissent remains.',
  `What would settle it: ${inertLine(settle)}`,
];

export function printVerdict(verdict: Verdict): void {
  const { agreed, opinions, positions, confidence, decision } = verdict;
  const readings = agreed
    ? details(opinions[0])
    : opinions.flatMap((opinion, index) => [
        `${readingLabels[index]}: ${inertLine(opinion.decision)}`,
        ...details(opinion),
      ]);
  const moves = positions.map(({ name, opening, final }) =>
    inertLine(`${name}: ${opening}${final === opening ? ' (unchanged)' : ` → ${final}`}`),
  );
  out.line(
    `\n${out.paint('bold', 'Verdict')}${out.paint('dim', ` · confidence ${confidence} · ${describeAgreement(verdict)}`)}`,
  );
  const body = bodyWriter('red');
  body.write(
    [inertLine(decision), inertLine(otherDecision(verdict) ?? ''), ...readings, moves.join('\n')]
      .filter(Boolean)
      .join('\n\n'),
  );
  body.endLine();
}

/** Tokens and reported cost: in all, then by role. Nothing where none was reported. */
export function spendingLines({
  conversation,
  entries,
  judge,
}: Pick<DebateView, 'conversation' | 'entries' | 'judge'>): string[] {
  const rows = [
    { name: 'In all', usage: totalUsage([...entries, judge]) },
    ...conversation.agents.map(({ id, name }) => ({
      name: inertLine(name),
      usage: totalUsage(entries.filter(({ speakerID }) => speakerID === id)),
    })),
    { name: 'Judge', usage: judge.usage },
  ];
  const width = Math.max(...rows.map(({ name }) => name.length));
  return rows.flatMap(({ name, usage }) => (usage ? `  ${name.padEnd(width)}  ${formatUsage(usage)}` : []));
}
