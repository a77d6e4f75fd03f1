// From a reviewer's words to a review. Pure. Only this can approve a tree.
import { z } from 'zod';
import { jsonIn } from '../agents/ask.ts';
import type { Finding } from '../contract/build.ts';
import { RiffError } from '../contract/errors.ts';
import { anyCase } from '../contract/stored.ts';
import { parseJson } from '../system/json.ts';

/** A finding that has been open in this many reviews running is a stalemate. */
const STALEMATE_REVIEWS = 3;

export interface Review {
  approved: boolean;
  summary: string;
  findings: Finding[];
}

const answerSchema = (tree: string) =>
  z.object({
    tree: z.literal(tree, { error: `expected "${tree}"` }),
    approved: z.boolean(),
    summary: z.string(),
    findings: z.array(
      z.object({
        id: z.string().nullish(),
        where: z.string().nullish(),
        text: z.string().trim().min(1),
        blocking: z.boolean(),
        status: anyCase(z.enum(['open', 'fixed'])),
      }),
    ),
  });

const blocks = ({ status, blocking }: Finding) => blocking && status === 'open';

export function readReview(reply: string, tree: string, earlier: readonly Finding[]): Review {
  const { approved, summary, findings: given } = parseJson(jsonIn(reply), answerSchema(tree));
  const findings = new Map(earlier.map((finding) => [finding.id, finding]));
  const reported = new Set<string>();
  for (const { id, where, ...rest } of given) {
    const known =
      earlier.find((finding) => finding.id === id?.toUpperCase()) ??
      earlier.find(({ text }) => text === rest.text);
    const key = known?.id ?? `F${findings.size + 1}`;
    const reviews = rest.status === 'open' ? (known?.reviews ?? 0) + 1 : 0;
    findings.set(key, { id: key, where: where ?? known?.where, ...rest, reviews });
    reported.add(key);
  }
  const forgotten = earlier.find((finding) => blocks(finding) && !reported.has(finding.id));
  if (forgotten)
    throw new RiffError(
      'UNREADABLE',
      `findings: ${forgotten.id} is missing; say whether it is open or fixed`,
    );
  const blocked = [...findings.values()].some(blocks);
  if (!approved && !blocked)
    throw new RiffError('UNREADABLE', 'findings: a refusal needs an open, blocking finding');
  return { approved: approved && !blocked, summary, findings: [...findings.values()] };
}

export const stuckFindings = (findings: Finding[]) =>
  findings.filter((finding) => blocks(finding) && finding.reviews >= STALEMATE_REVIEWS);

export function reviewMarkdown({ approved, summary, findings }: Review): string {
  const list = (blocking: boolean) =>
    findings
      .filter((finding) => finding.blocking === blocking)
      .map(({ id, status, where, text }) => `- **${id}** (${status})${where ? ` \`${where}\`` : ''}: ${text}`)
      .join('\n') || 'None.';
  const status = approved ? 'APPROVED' : 'CHANGES_REQUESTED';
  return `STATUS: ${status}\n\n## Summary\n\n${summary}\n\n## Issues\n\n${list(true)}\n\n## Suggestions\n\n${list(false)}\n`;
}
