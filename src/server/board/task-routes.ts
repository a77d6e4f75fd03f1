import { z } from 'zod';
import { historyOf } from '../../core/board/events.ts';
import {
  approveTask,
  changeStatus,
  claimTask,
  feedbackOf,
  giveFeedback,
  renewLease,
  submitResult,
} from '../../core/board/lifecycle.ts';
import { getTask, listTasks, type TaskRef } from '../../core/board/queries.ts';
import { stateOf } from '../../core/board/task-state.ts';
import { allowTask, editTask, removeTask } from '../../core/board/tasks.ts';
import * as input from '../../core/contract/board-input.ts';
import { deliverOne, deliveryHeaders } from './deliveries.ts';
import * as replies from './replies.ts';
import { type Call, paged, projectOf, type Route, route, taskOf } from './route.ts';

/** The task that is being read. Its owner's reading renews its lease. */
export async function readTask(call: Call, id?: string): Promise<TaskRef> {
  const ref = await taskOf(call, id);
  stateOf(call.store, ref);
  await renewLease(call.store, call.actor, ref);
  return ref;
}

export const taskRoutes: Route[] = [
  route({
    name: 'listTasks',
    summary: 'List tasks by priority, then age. A Link header leads to the next page',
    method: 'GET',
    path: '/tasks',
    scopes: ['tasks:read'],
    query: input.taskQuerySchema,
    reply: z.array(replies.task),
    answer: async (call) =>
      paged(call, listTasks(call.store, { ...call.query, projectID: await projectOf(call) })),
  }),
  route({
    name: 'addTask',
    summary: 'Add a task',
    method: 'POST',
    path: '/tasks',
    scopes: ['tasks:write'],
    headers: deliveryHeaders,
    body: input.newTaskSchema,
    status: 201,
    reply: replies.task,
    answer: async (call) => (await deliverOne(call, call.body)).task,
  }),
  route({
    name: 'getTask',
    summary: 'Read a task',
    method: 'GET',
    path: '/tasks/:task_id',
    scopes: ['tasks:read'],
    reply: replies.task,
    answer: async (call) => getTask(call.store, await readTask(call)),
  }),
  route({
    name: 'editTask',
    summary: 'Edit a task. A field that is left out stays, and null clears it',
    method: 'PATCH',
    path: '/tasks/:task_id',
    // Not tasks:write, or a webhook's key could read and rewrite what others have asked for.
    scopes: ['admin'],
    body: input.taskEditSchema,
    reply: replies.task,
    answer: async (call) => editTask(call.store, call.actor, await taskOf(call), call.body),
  }),
  route({
    name: 'removeTask',
    summary: 'Remove a task and its history',
    method: 'DELETE',
    path: '/tasks/:task_id',
    scopes: ['admin'],
    reply: replies.ok,
    async answer(call) {
      await removeTask(call.store, call.actor, await taskOf(call));
      return { ok: true };
    },
  }),
  route({
    name: 'getHistory',
    summary: 'All that happened to a task, with every result and all feedback, oldest first',
    method: 'GET',
    path: '/tasks/:task_id/history',
    scopes: ['tasks:read', 'feedback:read'],
    reply: z.array(replies.historyEntry),
    answer: async (call) => historyOf(call.store, (await readTask(call)).id),
  }),
  route({
    name: 'claimTask',
    summary: 'Claim a task. It belongs to the key or token that claimed it',
    method: 'POST',
    path: '/tasks/:task_id/claim',
    scopes: ['tasks:claim'],
    body: input.claimSchema,
    reply: replies.task,
    answer: async (call) => claimTask(call.store, call.actor, await taskOf(call), call.body.agent_id),
  }),
  route({
    name: 'changeStatus',
    summary: 'Move a task that you own',
    method: 'PATCH',
    path: '/tasks/:task_id/status',
    scopes: ['status:write'],
    body: input.statusChangeSchema,
    reply: replies.task,
    answer: async (call) => changeStatus(call.store, call.actor, await taskOf(call), call.body),
  }),
  route({
    name: 'submitResult',
    summary: 'Submit the result of a task that you are working on, for review',
    method: 'POST',
    path: '/tasks/:task_id/result',
    scopes: ['result:write'],
    body: input.resultSchema,
    reply: replies.task,
    answer: async (call) => submitResult(call.store, call.actor, await taskOf(call), call.body),
  }),
  route({
    name: 'getFeedback',
    summary: 'Read the feedback that no result has answered yet',
    method: 'GET',
    path: '/tasks/:task_id/feedback',
    scopes: ['feedback:read'],
    reply: z.object({ has_feedback: z.boolean(), feedback: z.string().nullable() }),
    answer: async (call) => feedbackOf(call.store, await readTask(call)),
  }),
  route({
    name: 'giveFeedback',
    summary: 'Send a task in review back with feedback',
    method: 'POST',
    path: '/tasks/:task_id/feedback',
    scopes: ['feedback:write'],
    body: input.feedbackSchema,
    reply: replies.task,
    answer: async (call) => giveFeedback(call.store, call.actor, await taskOf(call), call.body),
  }),
  route({
    name: 'approveTask',
    summary: 'Approve a task in review. A key cannot approve its own work',
    method: 'POST',
    path: '/tasks/:task_id/approve',
    scopes: ['admin'],
    body: input.approvalSchema,
    reply: replies.task,
    answer: async (call) => approveTask(call.store, call.actor, await taskOf(call), call.body),
  }),
  route({
    name: 'allowTask',
    summary: 'Let `riff work` run a task that a key wrote. Only the local token can',
    method: 'POST',
    path: '/tasks/:task_id/allow',
    scopes: ['admin'],
    body: input.approvalSchema,
    reply: replies.task,
    answer: async (call) => allowTask(call.store, call.actor, await taskOf(call), call.body),
  }),
].map((each) => ({ ...each, inProject: true }));
