import { powerSaveBlocker } from 'electron';
import type { Riff } from '../core/api/riff.ts';
import { log } from './log.ts';

/** Keeps the machine awake, though not its screen, for as long as a debate or a build runs here. */
export function stayAwakeWhileRunning({ debates, builds }: Riff): void {
  let blocker: number | undefined;
  function update() {
    if (debates.runningCount + builds.runningCount > 0)
      blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== undefined) {
      powerSaveBlocker.stop(blocker);
      blocker = undefined;
    }
  }
  debates.runs.listenToAll(update);
  builds.onChange(update);
}

/** When each run began and ended, and how its last turn went. */
export function logDebates({ debates: { runs } }: Riff): void {
  const recorders = new Map<string, ReturnType<typeof runs.recorderOf>>();
  runs.listenToAll(({ id, folder }) => {
    const [before, now] = [recorders.get(folder), runs.recorderOf(folder)];
    if (before === now) return;
    const last = before?.entries.at(-1);
    if (before)
      log('run-ended', { id, turn: last?.turn, runtime: last?.runtime, failure: last?.failure?.kind });
    if (now) log('run-started', { id });
    if (now) recorders.set(folder, now);
    else recorders.delete(folder);
  });
}
