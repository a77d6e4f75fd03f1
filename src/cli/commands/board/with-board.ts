import { chooseProject } from '../../../core/board/choose-project.ts';
import { takeNotices } from '../../../core/board/old/notices.ts';
import { openBoard } from '../../../core/board/open.ts';
import type { BoardStore } from '../../../core/board/store.ts';
import { riffHome } from '../../../core/system/home.ts';
import { err, inertLine } from '../../output/terminal.ts';

export interface BoardFlags {
  dataDir?: string;
  project?: string;
  json?: boolean;
}

export const homeOf = ({ dataDir }: BoardFlags) =>
  riffHome(dataDir ? { ...process.env, RIFF_HOME: dataDir } : process.env);

/** Says what came of importing an old database, whichever process did it. */
export async function printNotices(store: BoardStore): Promise<void> {
  for (const notice of await takeNotices(store))
    err.line(`${err.paint('yellow', 'note:')} ${inertLine(notice)}`);
}

export async function withBoard<T>(
  flags: BoardFlags,
  task: (store: BoardStore) => T | Promise<T>,
): Promise<T> {
  const store = await openBoard(homeOf(flags));
  try {
    await printNotices(store);
    return await task(store);
  } finally {
    await store.close();
  }
}

export const projectOf = (store: BoardStore, { project }: BoardFlags) =>
  chooseProject(store, { named: project, folder: process.cwd() });
