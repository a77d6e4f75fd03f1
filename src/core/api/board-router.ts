// The board's half of the router.
import { person } from '../board/actor.ts';
import { approveTask, changeStatus, giveFeedback } from '../board/lifecycle.ts';
import { takeNotices } from '../board/old/notices.ts';
import { followBoard, followTask } from '../board/overview.ts';
import { kickAgent } from '../board/presence.ts';
import { createProject } from '../board/projects.ts';
import { findByTitle } from '../board/queries.ts';
import { addTask, allowTask, editTask, removeTask } from '../board/tasks.ts';
import { readRecord } from '../builds/record.ts';
import {
  feedbackSchema,
  newProjectSchema,
  newTaskSchema,
  statusChangeSchema,
  taskEditSchema,
} from '../contract/board-input.ts';
import { parseInput } from '../contract/errors.ts';
import type { Riff } from './riff.ts';
import { os as root, withRpcErrors } from './rpc-errors.ts';
import { sendPlan } from './send-plan.ts';

export function boardRouter(riff: Riff) {
  const os = root.board;
  const { board } = riff;
  return {
    watch: os.watch.handler(async ({ input, signal }) =>
      withRpcErrors(followBoard(await board(), input, signal)),
    ),
    watchTask: os.watchTask.handler(async ({ input, signal }) =>
      withRpcErrors(followTask(await board(), input.id, signal)),
    ),
    takeNotices: os.takeNotices.handler(async () => takeNotices(await board())),
    find: os.find.handler(async ({ input }) => findByTitle(await board(), input.project, input.words)),
    add: os.add.handler(async ({ input }) =>
      addTask(await board(), person, input.project, parseInput(newTaskSchema, input.task)),
    ),
    edit: os.edit.handler(async ({ input }) => {
      await editTask(await board(), person, input, parseInput(taskEditSchema, input.edit));
    }),
    remove: os.remove.handler(async ({ input }) => removeTask(await board(), person, input)),
    approve: os.approve.handler(async ({ input }) => {
      await approveTask(await board(), person, input, input);
    }),
    feedback: os.feedback.handler(async ({ input }) => {
      await giveFeedback(await board(), person, input, parseInput(feedbackSchema, input));
    }),
    move: os.move.handler(async ({ input }) => {
      await changeStatus(await board(), person, input, parseInput(statusChangeSchema, input), input.seen);
    }),
    allow: os.allow.handler(async ({ input }) => {
      await allowTask(await board(), person, input, input);
    }),
    kick: os.kick.handler(async ({ input }) => kickAgent(await board(), input.agentID)),
    createProject: os.createProject.handler(async ({ input }) =>
      createProject(await board(), parseInput(newProjectSchema, input)),
    ),
    sendPlan: os.sendPlan.handler(async ({ input }) =>
      sendPlan(await board(), await readRecord(riff.home, input.buildID)),
    ),
  };
}
