// Routes for senders that can be given one fixed URL.
import { z } from 'zod';
import { giveFeedback } from '../../core/board/lifecycle.ts';
import { getTask, listTasks } from '../../core/board/queries.ts';
import { requireBatchSize } from '../../core/board/tasks.ts';
import {
  feedbackSchema,
  nameSchema,
  newTaskSchema,
  taskQuerySchema,
} from '../../core/contract/board-input.ts';
import { deliver, deliverOne, deliveryHeaders } from './deliveries.ts';
import * as replies from './replies.ts';
import { paged, projectOf, type Route, route, taskOf } from './route.ts';
import { readTask } from './task-routes.ts';

const { title, description, scope } = newTaskSchema.shape;
const hookFields = newTaskSchema.extend({
  title: title.nullish().describe('Without it, “Webhook: ” and the type.'),
  summary: description.describe('Stands in for a description.'),
  type: scope.describe('What happened, for the title.'),
  batch: z.literal(false).optional(),
});

const hookTask = hookFields
  .loose()
  .transform((hook, { issues }): z.input<typeof newTaskSchema> => {
    const task = { ...hook, description: hook.description || hook.summary, source: hook.source || 'webhook' };
    if (hook.title) return { ...task, title: hook.title };
    // Another service's own payload: it is all that says what happened.
    const payload = Object.entries(hook).filter(([key]) => !Object.hasOwn(hookFields.shape, key));
    const context = { ...Object.fromEntries(payload), ...hook.context };
    const hasContext = Object.keys(context).length > 0;
    const fault = (field: string, message: string) =>
      issues.push({ code: 'custom', path: [field], message, input: hook });
    if (Array.isArray(hook.tasks)) fault('batch', 'Set it to true to send a list of tasks.');
    else if (!task.description?.trim() && !hook.type && !hasContext)
      fault('title', 'It is missing, and nothing else says what the task is.');
    return { ...task, title: `Webhook: ${hook.type || 'external'}`, context: hasContext ? context : null };
  })
  .pipe(newTaskSchema);

const hookBatch = z.object({
  batch: z.literal(true),
  tasks: z.preprocess(
    (tasks) => {
      if (Array.isArray(tasks)) requireBatchSize(tasks);
      return tasks;
    },
    z.array(hookTask, { error: 'Expected a list.' }).min(1, { error: 'It is empty.' }),
  ),
});

const brief = (task: unknown) => replies.brief.parse(task);

export const hookRoutes: Route[] = [
  route({
    name: 'ingest',
    summary: 'Add a task from a webhook, or a batch of them: all or none',
    method: 'POST',
    path: '/hooks/ingest',
    scopes: ['tasks:write'],
    signable: true,
    headers: deliveryHeaders,
    body: z.discriminatedUnion('batch', [hookTask, hookBatch], {
      error: ({ code }) => (code === 'invalid_union' ? 'Expected true or false.' : 'Expected an object.'),
    }),
    status: 201,
    reply: z.union([
      z.object({ created: z.boolean(), task: replies.brief }),
      z.object({ created: z.boolean(), count: z.int(), tasks: z.array(replies.brief) }),
    ]),
    async answer(call) {
      if ('batch' in call.body) {
        const { created, tasks } = await deliver(call, call.body.tasks);
        return { created, count: tasks.length, tasks: tasks.map(brief) };
      }
      const { created, task } = await deliverOne(call, call.body);
      return { created, task: brief(task) };
    },
  }),
  route({
    name: 'hookFeedback',
    summary: 'Send a task in review back with feedback',
    method: 'POST',
    path: '/hooks/feedback',
    scopes: ['feedback:write'],
    body: feedbackSchema.extend({ task_id: nameSchema }),
    reply: z.object({ updated: z.boolean(), task: replies.task }),
    answer: async (call) => ({
      updated: true,
      task: await giveFeedback(call.store, call.actor, await taskOf(call, call.body.task_id), call.body),
    }),
  }),
  route({
    name: 'hookStatus',
    summary: 'Read one task, or list them. A Link header leads to the next page',
    method: 'GET',
    path: '/hooks/status',
    scopes: ['tasks:read'],
    query: taskQuerySchema.extend({ task_id: nameSchema.optional() }),
    reply: z.union([z.object({ task: replies.task }), z.object({ tasks: z.array(replies.task) })]),
    async answer(call) {
      const { store, query } = call;
      if (query.task_id) return { task: getTask(store, await readTask(call, query.task_id)) };
      return { tasks: paged(call, listTasks(store, { ...query, projectID: await projectOf(call) })) };
    },
  }),
].map((each) => ({ ...each, inProject: true }));
