import { z } from 'zod';
import { budgetSchema, orderSchema } from './conversation.ts';
import { limits } from './limits.ts';
import { type CliRuntime, cliRuntimes } from './runtime.ts';
import { anyCase } from './stored.ts';

export const DEFAULT_ROUNDS = 3;

const count = (n: number) => n.toLocaleString('en');
const longText = (what: string) =>
  z.string().max(limits.promptChars, {
    error: `${what} is over ${count(limits.promptChars)} characters. Put the detail in a support folder.`,
  });
/** These reach a CLI's arguments, where a leading hyphen would make a flag. */
export const cliWord = (what: string) =>
  z
    .string()
    .trim()
    .regex(/^(\w[\w.:/@+[\]-]{0,299})?$/, {
      error: (issue) => `“${issue.input}” is not a ${what}. Pick one that the CLI lists, or leave it blank.`,
    });

export const titleSchema = z
  .string()
  .trim()
  .max(limits.titleChars, { error: `Shorten the title to ${limits.titleChars} characters.` });

export const roundsSchema = z
  .int({ error: 'Rounds must be a whole number.' })
  .min(1, { error: 'Rounds must be at least 1.' })
  .max(limits.rounds, { error: `Rounds must be at most ${count(limits.rounds)}.` });

export const roleSchema = z.object({
  name: z
    .string()
    .trim()
    .min(1, { error: 'Give this role a name.' })
    .max(limits.nameChars, { error: `Shorten the role's name to ${limits.nameChars} characters.` }),
  runtime: anyCase(
    z.enum(cliRuntimes, {
      error: (issue) => `Unknown runtime “${issue.input}”. Use one of: ${cliRuntimes.join(', ')}.`,
    }),
  ),
  /** Blank leaves the choice to the CLI. */
  model: cliWord('model name').optional(),
  reasoning: cliWord('reasoning level').optional(),
  /** Blank: the role argues from its name alone. */
  instructions: longText("The role's prompt").trim(),
});
export type RoleInput = z.input<typeof roleSchema>;

export const newDebateSchema = z.object({
  prompt: longText('The prompt').regex(/\S/, { error: 'The prompt is empty. Write the question to debate.' }),
  /** Blank: derived from the prompt. */
  title: titleSchema.default(''),
  rounds: roundsSchema.default(DEFAULT_ROUNDS),
  /** Absolute paths, or paths from `~`. */
  supportFolders: z
    .array(z.string())
    .max(limits.supportFolders, { error: `Use at most ${limits.supportFolders} support folders.` })
    .default([]),
  webSearch: z.boolean().default(false),
  order: orderSchema.default('round-robin'),
  stopEarly: z.boolean().default(true),
  verdict: z.boolean().default(true),
  budget: budgetSchema.optional(),
  roles: z
    .array(roleSchema)
    .min(1, { error: 'There are no roles. Add at least one.' })
    .max(limits.roles, { error: `Use at most ${limits.roles} roles.` }),
});
export type NewDebate = z.input<typeof newDebateSchema>;

/** An advocate and a critic, from different vendors where both are there. */
export function defaultRoles(installed: readonly CliRuntime[]): RoleInput[] {
  const first = installed[0] ?? 'claude';
  return [
    {
      name: 'Advocate',
      runtime: first,
      instructions:
        'Commit to the strongest concrete answer: what to do, why it beats the next best option, and what it costs. Defend it with evidence. When an objection holds, change the proposal rather than the subject.',
    },
    {
      name: 'Critic',
      runtime: installed[1] ?? first,
      instructions:
        'Find the one or two places where the proposal really breaks, show each with a concrete case, and offer something better. Say what evidence would satisfy you, and concede once you have it.',
    },
  ];
}

/** What may change after a debate is created. Each applies from its next turn. */
export const setupEditSchema = z
  .object({
    title: titleSchema.min(1, { error: 'The title is empty. Type one.' }),
    supportFolders: newDebateSchema.shape.supportFolders.unwrap(),
    webSearch: z.boolean(),
    stopEarly: z.boolean(),
    verdict: z.boolean(),
    /** Replaces the budget; an empty one removes it. */
    budget: budgetSchema,
  })
  .partial();
export type SetupEdit = z.input<typeof setupEditSchema>;

export interface RoleEdit {
  agentID: string;
  role: Partial<RoleInput>;
}
