// From the judge's words to a verdict. Pure.

import { z } from 'zod';
import { jsonIn } from '../../agents/ask.ts';
import { RiffError } from '../../contract/errors.ts';
import {
  confidenceSchema,
  type Opinion,
  otherDecision,
  TOO_CLOSE,
  type Verdict,
} from '../../contract/verdict.ts';
import { parseJson } from '../../system/json.ts';
import { withNames } from './blind.ts';
import type { Case } from './brief.ts';

export interface Reading {
  opinion: Opinion;
  positions: Verdict['positions'];
}

function answerSchema({ speakers, turns }: Case) {
  const numbers = new Set(turns.map(({ turn }) => turn));
  const words = z
    .string()
    .trim()
    .min(1)
    .transform((text) => withNames(text, speakers));
  const turn = z
    .int()
    .refine((number) => numbers.has(number), { error: ({ input }) => `there is no turn ${input}` });
  const labels = speakers.map(({ label }) => label);
  const speaker = z.enum(labels).transform((label) => speakers[labels.indexOf(label)]?.id ?? label);
  return z.object({
    decision: words,
    confidence: confidenceSchema,
    backs: z
      .array(speaker)
      .min(1)
      .transform((ids) => [...new Set(ids)]),
    reasons: z.array(z.object({ text: words, turns: z.array(turn).min(1) })).min(1),
    positions: z.array(z.object({ speaker, opening: words, final: words })),
    dissent: z.array(z.object({ text: words, turns: z.array(turn) })),
    settle: words,
  });
}

/** Throws a RiffError that says what is wrong, in words that the judge can act on. */
export function readAnswer(reply: string, debate: Case): Reading {
  const { positions: given, ...opinion } = parseJson(jsonIn(reply), answerSchema(debate));
  const positions = debate.speakers.map(({ id, name, label }) => {
    const position = given.find(({ speaker }) => speaker === id);
    if (!position) throw new RiffError('UNREADABLE', `positions: ${label} is missing`);
    // A role's own words for its position beat the judge's, where it gave them on that turn.
    const own = debate.turns.filter(
      (turn) => turn.speakerID === id && !turn.interrupted && turn.answers === undefined,
    );
    const opening = own[0]?.stance?.position ?? position.opening;
    return { speakerID: id, name, opening, final: own.at(-1)?.stance?.position ?? position.final };
  });
  return { opinion, positions };
}

/** Speakers who ended up together may be named singly, so a list within the other agrees, unless that is everyone. */
function backTheSame(a: Opinion, b: Opinion, speakers: number): boolean {
  const together = new Set([...a.backs, ...b.backs]).size;
  const [fewer, more] = [a.backs.length, b.backs.length].sort((x, y) => x - y);
  return together === more && (fewer === more || more < speakers);
}

export function combine(
  first: Reading,
  second: Reading,
): Pick<Verdict, 'agreed' | 'decision' | 'confidence' | 'opinions' | 'positions'> {
  const opinions: Verdict['opinions'] = [first.opinion, second.opinion];
  const agreed = backTheSame(...opinions, first.positions.length);
  const lower = (['low', 'medium'] as const).find((level) =>
    opinions.some(({ confidence }) => confidence === level),
  );
  return {
    agreed,
    decision: agreed ? first.opinion.decision : TOO_CLOSE,
    confidence: agreed ? (lower ?? (otherDecision({ agreed, opinions }) ? 'medium' : 'high')) : 'low',
    opinions,
    positions: first.positions,
  };
}
