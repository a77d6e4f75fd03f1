import { z } from 'zod';
import { runtimeSchema } from './runtime.ts';
import { anyCase, optional, storedDate } from './stored.ts';

export const FORMAT_VERSION = 1;

export const agentSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  role: z.string(),
  instructions: z.string(),
  runtime: runtimeSchema,
  model: z.string(),
  reasoning: optional(z.string()),
  emoji: optional(z.string()),
});
export type Agent = z.infer<typeof agentSchema>;

export const orders = ['round-robin', 'blind-opening', 'all-at-once'] as const;
export type Order = (typeof orders)[number];
export const orderLabels: Record<Order, string> = {
  'round-robin': 'Round robin',
  'blind-opening': 'Blind opening',
  'all-at-once': 'All at once',
};
export const orderSchema = anyCase(
  z.enum(orders, { error: (issue) => `Unknown order “${issue.input}”. Use one of: ${orders.join(', ')}.` }),
);

const amount = z
  .number({ error: 'A budget must be a number, such as 2.50.' })
  .positive({ error: 'A budget must be above zero.' });
/** The debate pauses when either is reached. `usd` counts reported cost only. */
export const budgetSchema = z.object({ usd: amount.optional(), tokens: amount.optional() });
export type Budget = z.infer<typeof budgetSchema>;

export const conversationSchema = z.looseObject({
  /** Absent in the earlier app's files. */
  formatVersion: optional(z.int()),
  id: z.string(),
  title: z.string(),
  prompt: z.string(),
  createdAt: storedDate,
  maxRounds: z.int().transform((rounds) => Math.max(1, rounds)),
  /** Kept up for scripts that read it. Riff itself asks the lock and the transcript. */
  status: anyCase(z.enum(['idle', 'running', 'stopped'])),
  /** File URLs. */
  supportFolders: z
    .array(z.string())
    .nullish()
    .transform((folders) => folders ?? []),
  /** In speaking order. */
  agents: z
    .array(agentSchema)
    .refine((agents) => new Set(agents.map(({ id }) => id)).size === agents.length, {
      error: 'two agents have the same id',
    }),
  /** The base prompt as it stood when the debate first ran. */
  basePrompt: optional(z.string()),
  webSearch: optional(z.boolean()),
  /** Absent: round robin. */
  order: optional(orderSchema),
  /** Whether a round that moves nobody and adds nothing ends the debate. Absent: it does. */
  stopEarly: optional(z.boolean()),
  /** It does not stop early before this round, because the user asked for more. */
  minRounds: optional(z.int()),
  /** Whether the judge is asked at the end. */
  verdict: optional(z.boolean()),
  budget: optional(budgetSchema),
  forkedFrom: optional(z.looseObject({ id: z.string(), turn: z.int() })),
});
export type Conversation = z.infer<typeof conversationSchema>;

/** A model or reasoning level, or nothing where the CLI is left to choose. */
export function chosen(value: string | undefined): string | undefined {
  const text = value?.trim();
  return text && text.toLowerCase() !== 'default' ? text : undefined;
}

export const isDemo = (conversation: Conversation) =>
  conversation.agents.some((agent) => agent.runtime === 'demo');
