import { chooseProject } from '../../../core/board/choose-project.ts';
import { openBoard } from '../../../core/board/open.ts';
import type { BoardStore } from '../../../core/board/store.ts';
import { riffHome } from '../../../core/system/home.ts';

export interface BoardFlags {
  dataDir?: string;
  project?: string;
  json?: boolean;
}

export const homeOf = ({ dataDir }: BoardFlags) =>
  riffHome(dataDir ? { ...process.env, RIFF_HOME: dataDir } : process.env);

export async function withBoard<T>(
  flags: BoardFlags,
  task: (store: BoardStore) => T | Promise<T>,
): Promise<T> {
  const store = await openBoard(homeOf(flags));
  try {
    return await task(store);
  } finally {
    await store.close();
  }
}

export const projectOf = (store: BoardStore, { project }: BoardFlags) =>
  chooseProject(store, { named: project, folder: process.cwd() });
