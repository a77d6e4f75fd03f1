// What the board accepts. The window, the CLI, REST and MCP all parse with these before they call it.
import { z } from 'zod';
import { lanes, resultTypes, taskStatuses } from './board.ts';
import { fieldErrors, RiffError } from './errors.ts';
import { limits } from './limits.ts';

const { board } = limits;

const text = (maxChars: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'It is missing.' : 'Expected text.') })
    .max(maxChars, { error: `It is over ${maxChars.toLocaleString('en')} characters.`, abort: true });
/** For text that is kept in a column of its own, where SQLite would end it at a NUL. */
const plain = (maxChars: number) =>
  text(maxChars).refine((value) => !value.includes('\0'), { error: 'It holds a NUL character.' });
const EMPTY = { error: 'It is empty.' };
const filled = (maxChars: number) => text(maxChars).regex(/\S/, EMPTY);

export const nameSchema = plain(board.nameChars).trim().min(1, EMPTY);
/** A blank one is none. */
const tag = plain(board.nameChars).trim().nullish();
const oneOf = <const Words extends readonly string[]>(words: Words) =>
  z.enum(words, { error: `Expected one of ${words.join(', ')}.` });
const between = (least: number, most: number) =>
  z
    .int({ error: `Expected a whole number from ${least} to ${most.toLocaleString('en')}.` })
    .min(least)
    .max(most);
const object = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object(shape, { error: 'Expected an object.' });

const isShallow = (value: unknown, levels: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1)));

const contextSchema = z
  .record(z.string(), z.unknown(), { error: 'Expected an object.' })
  .refine((value) => isShallow(value, board.contextNesting), {
    error: `It is nested over ${board.contextNesting} levels deep.`,
    abort: true,
  })
  .refine((value) => JSON.stringify(value).length <= board.textChars, {
    error: `It is over ${board.textChars.toLocaleString('en')} characters.`,
  });

export const prioritySchema = between(0, 3);
const seen = z
  .int()
  .optional()
  .describe('The version that you read. If the task has changed since, nothing is done.');

export const newTaskSchema = object({
  title: plain(board.titleChars).trim().min(1, EMPTY),
  description: plain(board.textChars).nullish(),
  priority: prioritySchema.nullish().describe('0 is the most urgent. The default is 2.'),
  scope: tag.describe('A free tag to filter by.'),
  initiative: tag.describe('A free tag that groups work across projects.'),
  source: tag,
  source_session_id: tag,
  context: contextSchema.nullish(),
  dependencies: z
    .array(plain(board.titleChars).trim(), { error: 'Expected a list.' })
    .max(board.dependencies, { error: `A task has at most ${board.dependencies} dependencies.` })
    .nullish()
    .describe('Ids of tasks in the same project. In a batch, "$0" is its first task.'),
});
export type NewTask = z.infer<typeof newTaskSchema>;

/** A key that is left out stays as it is, and null clears it. */
export const taskEditSchema = newTaskSchema
  .omit({ source: true, source_session_id: true })
  .partial()
  .extend({ seen });
export type TaskEdit = z.infer<typeof taskEditSchema>;

export const taskQuerySchema = object({
  status: oneOf(lanes).optional().describe('`available` leaves out the tasks that are `blocked`.'),
  priority_max: prioritySchema.optional(),
  scope: nameSchema.optional(),
  initiative: nameSchema.optional(),
  limit: between(1, board.pageSize).optional(),
  cursor: text(board.nameChars).optional().describe('Where the last page ended.'),
});
export type TaskQuery = z.infer<typeof taskQuerySchema>;

export const claimSchema = object({ agent_id: nameSchema });

export const statusChangeSchema = object({
  status: oneOf(taskStatuses),
  message: text(board.textChars).nullish(),
});
export type StatusChange = z.infer<typeof statusChangeSchema>;

export const resultSchema = object({
  result_type: oneOf(resultTypes),
  result_data: filled(board.resultChars).describe('A unified diff, a URL, a path or the text itself.'),
  summary: text(board.textChars).nullish(),
});
export type NewResult = z.infer<typeof resultSchema>;

export const feedbackSchema = object({ feedback: filled(board.textChars), seen });
export const approvalSchema = object({ seen });

export const newProjectSchema = object({ name: nameSchema, description: plain(board.textChars).nullish() });
export type NewProject = z.infer<typeof newProjectSchema>;

export const projectEditSchema = newProjectSchema.extend({ status: oneOf(['active', 'archived']) }).partial();
export type ProjectEdit = z.infer<typeof projectEditSchema>;

export const newAgentSchema = object({
  agent_id: nameSchema,
  runtime: tag,
  capabilities: z.array(nameSchema, { error: 'Expected a list.' }).max(board.capabilities).nullish(),
  scope: tag.describe('The name of the only project in which it may claim.'),
});
export type NewAgent = z.infer<typeof newAgentSchema>;

export const overviewQuerySchema = object({
  /** An id. Without it, every project that is not archived. */
  project: z.string().optional(),
  initiative: z.string().optional(),
  /** How many cards of a lane; 50 by default. */
  limits: z.partialRecord(z.enum(lanes), between(1, board.pageSize)).optional(),
});
export type OverviewQuery = z.infer<typeof overviewQuerySchema>;

const MAX_FAULTS = 10;

/** As `parseInput`, but the message names each field too, for callers that have no form to point at. */
export function parseFields<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const fields = fieldErrors(result.error.issues.slice(0, MAX_FAULTS));
  const lines = Object.entries(fields).map(([field, message]) => (field ? `${field}: ${message}` : message));
  throw new RiffError('INVALID', lines.join('\n'), fields);
}
