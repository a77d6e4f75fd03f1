// What only a person decides about a task.
import { person } from '../../../core/board/actor.ts';
import { getProject } from '../../../core/board/find-project.ts';
import { approveTask, changeStatus, giveFeedback } from '../../../core/board/lifecycle.ts';
import { findTaskID, getTask, taskDetail } from '../../../core/board/queries.ts';
import { allowTask } from '../../../core/board/tasks.ts';
import { feedbackSchema, parseFields } from '../../../core/contract/board-input.ts';
import { RiffError } from '../../../core/contract/errors.ts';
import { confirm } from '../../output/confirm.ts';
import { err, inertLine } from '../../output/terminal.ts';
import { printDetail } from './task-printer.ts';
import { type BoardFlags, withBoard } from './with-board.ts';

const say = (text: string) => err.line(inertLine(text));

export const approve = (typed: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const { title, build_id } = await approveTask(store, person, { id: findTaskID(store, typed) });
    say(`Approved “${title}”.`);
    if (build_id) say(`Take its work with: riff merge ${build_id}`);
  });

export const feedback = (typed: string, message: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const given = parseFields(feedbackSchema, { feedback: message });
    const { title, status, claimed_by } = await giveFeedback(
      store,
      person,
      { id: findTaskID(store, typed) },
      given,
    );
    say(
      status === 'working'
        ? `Sent “${title}” back to ${claimed_by ?? 'its agent'}.`
        : `Its agent has gone, so “${title}” is available again, with your feedback for the next one.`,
    );
  });

export const retry = (typed: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const { id, title, status, claimed_by } = getTask(store, { id: findTaskID(store, typed) });
    if (status === 'review')
      throw new RiffError('CONFLICT', 'The task is in review. `riff feedback` sends it back for more work.');
    if (status === 'available' || status === 'done')
      throw new RiffError(
        'CONFLICT',
        `The task is already ${status}. Only a failed or claimed one can be retried.`,
      );
    await changeStatus(store, person, { id }, { status: 'available' });
    say(`“${title}” is available again${status === 'failed' ? '' : `, and ${claimed_by} no longer has it`}.`);
  });

export const allow = (typed: string, flags: BoardFlags & { yes?: boolean }) =>
  withBoard(flags, async (store) => {
    const detail = taskDetail(store, { id: findTaskID(store, typed) });
    const { task } = detail;
    if (!task.held) return say(`“${task.title}” is not held, so it needs no allowing.`);
    printDetail(detail, getProject(store, task.project_id).name);
    err.line();
    if (process.stdin.isTTY && !flags.yes && !(await confirm('Let `riff work` run this?')))
      throw new RiffError('CONFLICT', 'The task is still held.');
    await allowTask(store, person, task, { seen: task.version });
    say(`\`riff work\` may now run “${task.title}”.`);
  });
