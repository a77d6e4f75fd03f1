// The board's tools. An agent can take work and hand it in; nothing here adds, edits or approves a task.
import { z } from 'zod';
import type { Actor } from '../../core/board/actor.ts';
import { chooseProject } from '../../core/board/choose-project.ts';
import { findProject, listProjects } from '../../core/board/find-project.ts';
import { changeStatus, claimTask, feedbackOf, submitResult } from '../../core/board/lifecycle.ts';
import { registerAgent } from '../../core/board/presence.ts';
import { listTasks, type TaskRef, taskDetail } from '../../core/board/queries.ts';
import type { BoardStore } from '../../core/board/store.ts';
import {
  nameSchema,
  newAgentSchema,
  parseFields,
  resultSchema,
  statusChangeSchema,
  taskQuerySchema,
} from '../../core/contract/board-input.ts';
import { invalidField, messageOf } from '../../core/contract/errors.ts';

const DEFAULT_LIMIT = 10;

export interface ToolSession {
  store: BoardStore;
  actor: Actor;
  /** Where the agent was started, which says what project it is in. */
  folder: string;
  /** What it registered as, or else its client's name. */
  agentID: string;
}

export interface Tool {
  description: string;
  schema: z.ZodObject;
  readOnly?: boolean;
  /** Goes beside `error` in a refusal. */
  refusal?: object;
  call(session: ToolSession, input: unknown): Promise<object>;
}

const tool = <Schema extends z.ZodObject>(
  facts: Omit<Tool, 'call'> & { schema: Schema },
  call: (session: ToolSession, input: z.infer<Schema>) => object | Promise<object>,
): Tool => ({
  ...facts,
  call: async (session, input) => call(session, parseFields(facts.schema, input) as z.infer<Schema>),
});

const project_id = nameSchema.nullish().describe("A project's id or name.");
const taskSchema = z.object({ project_id, task_id: nameSchema });

function projectIDOf(store: BoardStore, given: string): string {
  try {
    return findProject(store, given).id;
  } catch (error) {
    throw invalidField('project_id', messageOf(error));
  }
}

const refOf = ({ store }: ToolSession, input: z.infer<typeof taskSchema>): TaskRef => ({
  id: input.task_id,
  projectID: input.project_id ? projectIDOf(store, input.project_id) : undefined,
});

export const instructions =
  'A board of tasks that a person wrote and will review. To work from it: list the tasks, claim one, set its status ' +
  'to working, do it, and submit the result. If the task has feedback, read that first. Your claims last while you ' +
  'stay connected. Only the person can approve a result.';

export const tools: Record<string, Tool> = {
  riff_register: tool(
    { description: 'Say who you are, so that the board can show it. Optional.', schema: newAgentSchema },
    async (session, agent) => {
      await registerAgent(session.store, session.actor, agent);
      session.agentID = agent.agent_id;
      return { registered: true, agent_id: agent.agent_id };
    },
  ),
  riff_list_projects: tool(
    { description: 'List the projects on the board.', schema: z.object({}), readOnly: true },
    ({ store }) => ({ projects: listProjects(store) }),
  ),
  riff_list_tasks: tool(
    {
      description:
        `List tasks, the most urgent first. By default: ${DEFAULT_LIMIT} that can be claimed now, in this repository's project. ` +
        'A task that is `held` was written from outside with an API key, and no person has vouched for it.',
      schema: taskQuerySchema.extend({ project_id }),
      readOnly: true,
    },
    async ({ store, folder }, { project_id, status = 'available', limit = DEFAULT_LIMIT, ...query }) => {
      const projectID = project_id
        ? projectIDOf(store, project_id)
        : (await chooseProject(store, { folder })).id;
      const { tasks, next } = listTasks(store, { ...query, projectID, status, limit });
      return { tasks, next_cursor: next };
    },
  ),
  riff_get_task: tool(
    {
      description: 'Read a task, with its earlier results and all feedback.',
      schema: taskSchema,
      readOnly: true,
    },
    (session, input) => taskDetail(session.store, refOf(session, input)),
  ),
  riff_claim_task: tool(
    {
      description: 'Take an available task. Only one agent gets it; if you do not, choose another.',
      schema: taskSchema.extend({ agent_id: nameSchema.nullish() }),
      refusal: { claimed: false },
    },
    async (session, input) => ({
      claimed: true,
      task: await claimTask(
        session.store,
        session.actor,
        refOf(session, input),
        input.agent_id ?? session.agentID,
      ),
    }),
  ),
  riff_update_status: tool(
    {
      description:
        'Move a task that you claimed: `working` when you begin or to report progress, `failed` with a message if ' +
        'it cannot be done, `available` to give it back.',
      schema: taskSchema.extend(statusChangeSchema.shape),
    },
    async (session, input) => ({
      updated: true,
      task: await changeStatus(session.store, session.actor, refOf(session, input), input),
    }),
  ),
  riff_submit_result: tool(
    {
      description: 'Hand in a task that you are working on, for a person to review.',
      schema: taskSchema.extend(resultSchema.shape),
    },
    async (session, input) => ({
      submitted: true,
      task: await submitResult(session.store, session.actor, refOf(session, input), input),
    }),
  ),
  riff_get_feedback: tool(
    {
      description: 'Read the feedback on a task that no result has answered yet.',
      schema: taskSchema,
      readOnly: true,
    },
    (session, input) => feedbackOf(session.store, refOf(session, input)),
  ),
};
