// Spares a search from asking the disk about every file of every debate.
import { existsSync, type FSWatcher, watch } from 'node:fs';
import { errorCode } from '../../system/files.ts';

/**
 * Only Linux reports a write before the writer's call returns; elsewhere a search could come before the news, so
 * nothing is watched. Watches are a resource that the user's other programs share.
 */
const MAX_WATCHES = process.platform === 'linux' ? 16_384 : 0;
let watches = 0;

/** Whether anything in some folders may have changed since `reset`. Where it cannot tell, it says yes. */
export class ChangeWatch {
  stale = true;
  private watchers: FSWatcher[] = [];

  reset(): void {
    this.close();
    this.stale = false;
  }

  add(folder: string): void {
    const spoil = () => {
      this.stale = true;
    };
    if (watches >= MAX_WATCHES) {
      spoil();
      return;
    }
    try {
      this.watchers.push(watch(folder, { persistent: false }, spoil).on('error', spoil));
      watches++;
    } catch (error) {
      // A missing folder's arrival shows in its parent, if that is watched.
      if (errorCode(error) !== 'ENOENT' || this.watchers.length === 0 || existsSync(folder)) spoil();
    }
  }

  close(): void {
    for (const watcher of this.watchers) watcher.close();
    watches -= this.watchers.length;
    this.watchers = [];
    this.stale = true;
  }
}
