import { z } from 'zod';
import { describeCycle, findCycle } from './cycles.ts';
import { limits } from './limits.ts';
import { anyCase, optional } from './stored.ts';

const filled = (what: string) => z.string().regex(/\S/, { error: `${what} is empty` });

export const taskSchema = z.looseObject({
  /** It names a branch and a folder. */
  id: z.string().regex(/^\w[\w-]{0,39}$/, { error: 'expected a short word, such as t01' }),
  title: filled('The title'),
  description: z.string().default(''),
  acceptanceCriteria: z.array(filled('A criterion')).min(1, { error: 'A task needs at least one criterion' }),
  status: anyCase(z.enum(['pending', 'in_progress', 'completed', 'failed'])).default('pending'),
  /** Those that were spent: a stop or a usage limit spends none. */
  attempts: z.int().min(0).default(0),
  /** Ids of the tasks that must be completed first. */
  dependencies: optional(z.array(z.string())),
  /** In a plan from a debate: the turns behind the task. */
  turns: optional(z.array(z.int())),
});
export type Task = z.infer<typeof taskSchema>;

/** What is wrong with the tasks' ids and dependencies, if anything. */
export function orderFault(tasks: readonly Pick<Task, 'id' | 'dependencies'>[]): string | undefined {
  const byID = new Map(tasks.map((task) => [task.id, task]));
  const twice = tasks.find((task) => byID.get(task.id) !== task);
  if (twice) return `Two tasks have the id ${twice.id}`;
  for (const { id, dependencies } of tasks) {
    const unknown = dependencies?.find((other) => !byID.has(other));
    if (unknown !== undefined) return `${id} depends on ${unknown}, which is not a task`;
  }
  const cycle = findCycle(byID.keys(), (id) => byID.get(id)?.dependencies ?? []);
  return cycle && describeCycle(cycle);
}

export const tasksSchema = z
  .array(taskSchema)
  .min(1, { error: 'A plan needs at least one task' })
  .max(limits.planTasks, { error: `A plan has at most ${limits.planTasks} tasks`, abort: true })
  .superRefine((tasks, context) => {
    const message = orderFault(tasks);
    if (message) context.addIssue({ code: 'custom', message });
  });

/** plan.json. */
export const planSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  description: z.string().default(''),
  /** The design, from the repository's root. Empty for a plan from a debate. */
  sourceFile: z.string().default(''),
  createdAt: z.string(),
  status: anyCase(z.enum(['not_started', 'in_progress', 'completed', 'failed'])),
  tasks: tasksSchema,
  debateID: optional(z.string()),
  /** The project on the board that its open tasks were sent to. What is done there does not show here. */
  boardProject: optional(z.string()),
});
export type Plan = z.infer<typeof planSchema>;

export const taskID = (number: number) => `t${String(number).padStart(2, '0')}`;
