import { importOldBoard } from '../../../core/board/old/import.ts';
import { err, inertLine, printJson } from '../../output/terminal.ts';
import { absolutePath } from '../debate/arguments.ts';
import { type BoardFlags, printNotices, withBoard } from './with-board.ts';

export const importFile = (file: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const imported = await importOldBoard(store, absolutePath(file));
    const { projects, tasks, agents, keys } = imported;
    await printNotices(store);
    if (flags.json) printJson(imported, 2);
    else if (projects + tasks + agents + keys === 0)
      err.line(inertLine(`Nothing more to import from ${file}.`));
  });
