// The window's calls on the board. It always acts as the person.
import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { BoardOverview, BoardTask, Card, Project, TaskDetail } from './board.ts';
import { type NewProject, type NewTask, overviewQuerySchema, type TaskEdit } from './board-input.ts';

const task = z.object({ id: z.string() });
const seenTask = task.extend({ seen: z.int() });

/** Field errors are by the input's own keys: `title`, `dependencies`, `name`, `feedback`. */
export const boardContract = {
  /** The whole overview, again after each change from any process. */
  watch: oc.input(overviewQuerySchema).output(type<AsyncIteratorObject<BoardOverview>>()),
  /** Null once it has been removed. */
  watchTask: oc.input(task).output(type<AsyncIteratorObject<TaskDetail | null>>()),
  /** What came of importing an old riff.db. Each line is given once. */
  takeNotices: oc.output(type<string[]>()),
  /** Tasks whose title holds the words, for choosing a dependency. */
  find: oc.input(z.object({ project: z.string(), words: z.string() })).output(type<Card[]>()),
  add: oc.input(type<{ project: string; task: NewTask }>()).output(type<BoardTask>()),
  edit: oc.input(type<{ id: string; edit: TaskEdit }>()),
  /** CONFLICT while another task depends on it. */
  remove: oc.input(task),
  approve: oc.input(seenTask),
  feedback: oc.input(seenTask.extend({ feedback: z.string() })),
  /** Releases a claim, retries a failed task, or turns work down. */
  move: oc.input(
    seenTask.extend({ status: z.enum(['available', 'failed']), message: z.string().optional() }),
  ),
  /** Lets `riff work` run a held task. */
  allow: oc.input(seenTask),
  /** Removes an agent and frees its tasks. */
  kick: oc.input(z.object({ agentID: z.string() })),
  createProject: oc.input(type<NewProject>()).output(type<Project>()),
  /** Adds a plan's open tasks to the project of its repository. Sending it again adds only what is new. */
  sendPlan: oc
    .input(z.object({ buildID: z.string() }))
    .output(type<{ project: Project; initiative: string; added: number }>()),
};
