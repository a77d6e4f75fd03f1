import { getProject } from '../../../core/board/find-project.ts';
import { countTasks, findTaskID, listTasks, taskDetail } from '../../../core/board/queries.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { type FilterFlags, groupOf, sayIfMore } from './filters.ts';
import { printDetail, printResult, printTask } from './task-printer.ts';
import { type BoardFlags, withBoard } from './with-board.ts';

export const showTask = (typed: string, flags: BoardFlags) =>
  withBoard(flags, (store) => {
    const detail = taskDetail(store, { id: findTaskID(store, typed) });
    if (flags.json) printJson(detail, 2);
    else printDetail(detail, getProject(store, detail.task.project_id).name);
  });

export const printReviews = (flags: FilterFlags) =>
  withBoard(flags, async (store) => {
    const group = await groupOf(store, flags);
    const { tasks } = listTasks(store, { ...group, status: 'review', limit: flags.limit });
    if (flags.json) printJson(tasks, 2);
    else if (tasks.length === 0) err.line(`Nothing is in review in ${group.label}.`);
    else
      for (const [index, task] of tasks.entries()) {
        if (index > 0) out.line(`\n${out.paint('dim', '─'.repeat(40))}\n`);
        printTask(task, getProject(store, task.project_id).name);
        printResult(task);
        const id = inertLine(task.id);
        err.line(`\nAccept it:    riff approve ${id}\nSend it back: riff feedback ${id} "What to change"`);
      }
    sayIfMore(tasks.length, countTasks(store, group).review);
  });
