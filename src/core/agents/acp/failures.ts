// ACP has an error code for a missing sign-in and no other, so the rest is told from the agent's words.
import type { FailureKind } from '../../contract/failure-kinds.ts';

const AUTH_REQUIRED = -32000;

const signs: [FailureKind, RegExp][] = [
  [
    'context-full',
    /context (window|length)|(prompt|input) is too long|token count.*exceeds|too large to compact/i,
  ],
  ['usage-limit', /\b(402|429)\b|rate.?limit|quota|usage limit|credit balance/i],
  ['sign-in', /\b401\b|authenticat|unauthorized|api.?key/i],
  ['unknown-model', /\b404\b|model.*not.?(found|supported|available)|(unknown|invalid) model/i],
  ['overload', /\b5\d\d\b|overloaded|unavailable|fetch failed|ECONN|ENOTFOUND|timed? ?out|connect/i],
];

/** Gemini gives the HTTP status as the code. */
export function kindOf(message: string, code?: number): FailureKind {
  if (code === AUTH_REQUIRED) return 'sign-in';
  const words = `${code && code > 0 ? code : ''} ${message.slice(0, 2000)}`;
  return signs.find(([, sign]) => sign.test(words))?.[0] ?? 'other';
}
