// `riff list` and `riff board`. Scripts call these in loops, so nothing heavy may be imported here.
import { listProjects } from '../../../core/board/find-project.ts';
import { boardOverview } from '../../../core/board/overview.ts';
import { countTasks, DEFAULT_LIMIT, listCards, listTasks } from '../../../core/board/queries.ts';
import { type Lane, laneLabels, lanes } from '../../../core/contract/board.ts';
import { err, out, printJson } from '../../output/terminal.ts';
import { type FilterFlags, groupOf, sayIfMore } from './filters.ts';
import { cardTable, laneColours } from './rows.ts';
import { withBoard } from './with-board.ts';

const LATEST_DONE = 10;

const sayEmpty = (label: string) => err.line(`No tasks in ${label}. Add one: riff add "What to do"`);

export const printList = (flags: FilterFlags & { status?: Lane }) =>
  withBoard(flags, async (store) => {
    const { status, limit, json, allProjects } = flags;
    const group = await groupOf(store, flags);
    const [{ tasks }, totals] = store.read(
      () =>
        [
          (json ? listTasks : listCards)(store, { ...group, status, limit }),
          countTasks(store, group),
        ] as const,
    );
    if (json) printJson(tasks, 2);
    else if (tasks.length > 0)
      out.line(cardTable(tasks, { projects: allProjects ? listProjects(store) : [] }));
    else if (status) err.line(`No task in ${group.label} has the status ${status}.`);
    else sayEmpty(group.label);
    sayIfMore(tasks.length, status ? totals[status] : lanes.reduce((sum, lane) => sum + totals[lane], 0));
  });

export const printBoard = (flags: FilterFlags) =>
  withBoard(flags, async (store) => {
    const { projectID, initiative, label } = await groupOf(store, flags);
    const limits = Object.fromEntries(
      lanes.map((lane) => [lane, flags.limit ?? (lane === 'done' ? LATEST_DONE : DEFAULT_LIMIT)]),
    );
    const board = await boardOverview(store, { project: projectID, initiative, limits });
    if (flags.json) return printJson(board.lanes, 2);
    const filled = lanes.filter((lane) => board.lanes[lane].total > 0);
    if (filled.length === 0) return sayEmpty(label);
    out.line(`Tasks in ${label}`);
    for (const lane of filled) {
      const { total, cards } = board.lanes[lane];
      out.line(`\n${out.paint(['bold', laneColours[lane]], laneLabels[lane])} (${total})`);
      out.line(cardTable(cards, { projects: projectID ? [] : board.projects, indent: '  ' }));
      if (total > cards.length)
        out.line(out.paint('dim', `  … and ${total - cards.length} more; \`--limit ${total}\` shows them`));
    }
  });
