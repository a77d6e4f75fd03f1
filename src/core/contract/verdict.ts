import { z } from 'zod';
import { usageSchema } from './entry.ts';
import { failureSchema } from './failure.ts';
import { runtimeSchema } from './runtime.ts';
import { anyCase, optional, storedDate } from './stored.ts';

export const confidenceSchema = anyCase(z.enum(['low', 'medium', 'high']));

/** `turns` are entries' turn numbers. */
const pointSchema = z.looseObject({ text: z.string(), turns: z.array(z.int()) });
export type Point = z.infer<typeof pointSchema>;

/** One reading by the judge, with the speakers' names put back. */
export const opinionSchema = z.looseObject({
  decision: z.string(),
  confidence: confidenceSchema,
  /** Ids of the roles whose final position the decision follows. */
  backs: z.array(z.string()),
  reasons: z.array(pointSchema),
  dissent: z.array(pointSchema),
  /** What would settle the question. */
  settle: z.string(),
});
export type Opinion = z.infer<typeof opinionSchema>;

export const verdictSchema = z.looseObject({
  createdAt: storedDate,
  /** The last turn that the judge saw. */
  throughTurn: z.int(),
  judge: z.looseObject({ runtime: runtimeSchema, model: optional(z.string()) }),
  /** Whether both readings back the same position. If not, it is too close to call, and both are shown. */
  agreed: z.boolean(),
  decision: z.string(),
  /** The lower of the two. */
  confidence: confidenceSchema,
  /** Long turns were cut, for the debate to fit the judge's context. */
  shortened: optional(z.boolean()),
  /** In seat order, then in reverse. */
  opinions: z.tuple([opinionSchema, opinionSchema]),
  positions: z.array(
    z.looseObject({ speakerID: z.string(), name: z.string(), opening: z.string(), final: z.string() }),
  ),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** One line of verdicts.jsonl: a call on the judge, whatever came of it. */
export const judgingSchema = z.looseObject({
  finishedAt: storedDate,
  runtime: runtimeSchema,
  usage: optional(usageSchema),
  verdict: optional(verdictSchema),
  failure: optional(failureSchema),
});
export type Judging = z.infer<typeof judgingSchema>;

export const TOO_CLOSE = 'Too close to call';

export const readingLabels = ['Read in seat order', 'Read in reverse order'] as const;

export const describeAgreement = ({ agreed, shortened }: Verdict) =>
  `Judged blind, in both orders · they ${agreed ? 'agree' : 'disagree'}${shortened ? ' · long turns were cut to fit' : ''}`;

/** Where the readings agree but one backs more speakers than the other, the reader gets to compare them. */
export const otherDecision = ({ agreed, opinions: [first, second] }: Pick<Verdict, 'agreed' | 'opinions'>) =>
  agreed && first.backs.length !== second.backs.length
    ? `${readingLabels[1]}: ${second.decision}`
    : undefined;

/** `turnLink` gives the Markdown for a reference to a turn. */
export function verdictMarkdown(verdict: Verdict, turnLink = (turn: number) => `turn ${turn}`): string {
  const oneLine = (text: string) => text.replace(/\s+/g, ' ');
  const points = (list: Point[]) =>
    list
      .map(
        ({ text, turns }) =>
          `- ${oneLine(text)}${turns.length ? ` (${turns.map(turnLink).join(', ')})` : ''}`,
      )
      .join('\n');
  const details = ({ reasons, dissent, settle }: Opinion, heading: string) => [
    points(reasons),
    `${heading} Dissent`,
    points(dissent) || 'None remains.',
    `${heading} What would settle it`,
    oneLine(settle),
  ];
  const row = (...cells: string[]) =>
    `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  const table = [
    row('Role', 'Opened with', 'Ended with'),
    row('---', '---', '---'),
    ...verdict.positions.map(({ name, opening, final }) => row(name, opening, final)),
  ];
  const readings = verdict.agreed
    ? ['## Reasons', ...details(verdict.opinions[0], '##')]
    : verdict.opinions.flatMap((opinion, index) => [
        `## ${readingLabels[index]}`,
        `**${oneLine(opinion.decision)}**`,
        ...details(opinion, '###'),
      ]);
  const summary = `Confidence: ${verdict.confidence}. ${describeAgreement(verdict)}.`;
  const blocks = [
    '# Verdict',
    `**${oneLine(verdict.decision)}**`,
    summary,
    oneLine(otherDecision(verdict) ?? ''),
    ...readings,
    '## Positions',
    table.join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
