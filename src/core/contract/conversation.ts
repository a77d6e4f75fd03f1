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
});
export type Conversation = z.infer<typeof conversationSchema>;

/** A model or reasoning level, or nothing where the CLI is left to choose. */
export function chosen(value: string | undefined): string | undefined {
  const text = value?.trim();
  return text && text.toLowerCase() !== 'default' ? text : undefined;
}

export const isDemo = (conversation: Conversation) =>
  conversation.agents.some((agent) => agent.runtime === 'demo');
