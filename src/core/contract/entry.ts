import { z } from 'zod';
import { citationSchema } from './citation.ts';
import { failureSchema } from './failure.ts';
import { runtimeSchema } from './runtime.ts';
import { stanceSchema } from './stance.ts';
import { optional, storedDate } from './stored.ts';

export const USER_ID = 'user';

export const usageSchema = z.looseObject({
  /** Everything the model read, cached tokens included. */
  inputTokens: z.number(),
  cachedTokens: optional(z.number()),
  outputTokens: z.number(),
  /** Only where the CLI reports it. */
  costUSD: optional(z.number()),
});
export type Usage = z.infer<typeof usageSchema>;

export const toolUseSchema = z.looseObject({
  id: z.string(),
  kind: z.enum(['read', 'list', 'search', 'write', 'web', 'run', 'other']).catch('other'),
  /** An absolute path for `read` and `write`; otherwise the pattern, the query or the tool's name. */
  target: z.string(),
  /** `failed` includes refused. */
  status: z.enum(['running', 'done', 'failed']),
});
export type ToolUse = z.infer<typeof toolUseSchema>;

/** One line of transcript.jsonl. */
export const entrySchema = z.looseObject({
  id: z.string(),
  turn: z.int(),
  /** 0 for the user. */
  round: z.int(),
  speakerID: z.string(),
  speakerName: z.string(),
  text: z.string(),
  /** Paths from the conversation's folder, beginning `files/`. */
  attachments: z.array(z.looseObject({ path: z.string() })),
  startedAt: storedDate,
  finishedAt: storedDate,
  runtime: optional(runtimeSchema),
  model: optional(z.string()),
  usage: optional(usageSchema),
  tools: optional(z.array(toolUseSchema)),
  /** The reply's closing line, taken off its text. */
  stance: optional(stanceSchema),
  citations: optional(z.array(citationSchema)),
  /** On the user's message: `EVERYONE`, or the id of the role that is asked. */
  to: optional(z.string()),
  /** On a reply given out of turn: the turn of the message that it answers. */
  answers: optional(z.int()),
  /** Cut short, with the text so far. The role speaks again. */
  interrupted: optional(z.boolean()),
  /** The user gave this turn up. */
  skipped: optional(z.boolean()),
  /** A failed turn. The role speaks again. */
  error: optional(z.string()),
  failure: optional(failureSchema),
  /** Something Riff did for this turn that the reader should know, such as rebuilding a session. */
  notice: optional(z.string()),
  sessionID: optional(z.string()),
  /** What that session was given, kept in the entry so that a crash cannot part the two. */
  context: optional(
    z.looseObject({
      setup: z.string(),
      throughTurn: z.int(),
      /** Turns up to that one which were kept from it, because the round was side by side. */
      withheld: optional(z.array(z.int())),
    }),
  ),
});
export type Entry = z.infer<typeof entrySchema>;

export const isFailed = (entry: Entry) => entry.error !== undefined;

/** A role's entry that needs no second try. */
export const isComplete = (entry: Entry) =>
  entry.speakerID !== USER_ID && !isFailed(entry) && !entry.interrupted;

/** Whether the entry uses up its role's turn in the round. */
export const fillsTurn = (entry: Entry) => isComplete(entry) && entry.answers === undefined;

const sum = (x?: number, y?: number) => (x === undefined ? y : x + (y ?? 0));

export function addUsage(a: Usage | undefined, b: Usage | undefined): Usage | undefined {
  if (!a || !b) return a ?? b;
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: sum(a.cachedTokens, b.cachedTokens),
    outputTokens: a.outputTokens + b.outputTokens,
    costUSD: sum(a.costUSD, b.costUSD),
  };
}

export const totalUsage = (spenders: readonly { usage?: Usage }[]) =>
  spenders.reduce<Usage | undefined>((total, { usage }) => addUsage(total, usage), undefined);
