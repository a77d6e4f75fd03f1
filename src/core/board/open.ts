import { DEFAULT_PROJECT } from '../contract/board.ts';
import { projectNamed } from './find-project.ts';
import { dueOldBoard, noteImportFault } from './old/notices.ts';
import { sweep } from './presence.ts';
import { BoardStore } from './store.ts';

const SWEEP_MS = 1000;

/** The board in a data folder, made if there is none. Stale claims are freed now, and for as long as it is open. */
export async function openBoard(home: string, now?: () => Date): Promise<BoardStore> {
  const store = await BoardStore.open(home, now);
  const old = dueOldBoard(store);
  if (old) {
    const { importOldBoard } = await import('./old/import.ts');
    await importOldBoard(store, old).catch((error) => noteImportFault(store, error));
  }
  if (!projectNamed(store, DEFAULT_PROJECT)) {
    const { ensureProject } = await import('./projects.ts');
    await store.write(() => ensureProject(store, DEFAULT_PROJECT));
  }
  await sweep(store);
  // A sweep that fails, as on a full disk, is made up for by the next.
  const timer = setInterval(() => sweep(store).catch(() => {}), SWEEP_MS).unref();
  store.once('close', () => clearInterval(timer));
  return store;
}
