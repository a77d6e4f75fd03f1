import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DebateChange, DebateState } from '../../contract/debate-view.ts';
import { RiffError } from '../../contract/errors.ts';
import { lockHolder } from '../../system/lock.ts';
import type { Place } from '../store/catalog.ts';
import { type Flag, raiseFlag } from '../store/flags.ts';
import { layout, RUN_LOCK } from '../store/layout.ts';
import type { Recorder } from './recorder.ts';
import { openRun, type Run, type RunNeeds, type RunOptions } from './run.ts';

const STOP_WAIT_MS = 15_000;

export interface RunEnd {
  state: DebateState;
  /** By Stop, or by the process closing. */
  stopped: boolean;
}

type Listener = (change?: DebateChange) => void;

/** The debates that this process is running, by folder. */
export class Runs {
  private readonly runs = new Map<string, Run>();
  private readonly unfinished = new Set<Promise<unknown>>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();

  constructor() {
    setMaxListeners(0, this.closing.signal);
  }

  get count(): number {
    return this.runs.size;
  }

  recorderOf(folder: string): Recorder | undefined {
    return this.runs.get(folder)?.recorder;
  }

  /** Hears each change of a run here, and is called bare when anything else about the debate changes here. */
  listen(folder: string, listener: Listener): () => void {
    this.events.on(folder, listener);
    return () => this.events.off(folder, listener);
  }

  listenToAll(listener: (place: Place) => void): () => void {
    this.events.on('any', listener);
    return () => this.events.off('any', listener);
  }

  announce(place: Place): void {
    this.events.emit(place.folder);
    this.events.emit('any', place);
  }

  /** Resolves once the lock is held. No turn begins before the caller has had the chance to listen. */
  async start(place: Place, options: RunOptions, needs: Omit<RunNeeds, 'closing' | 'publish'>) {
    const publish = (change: DebateChange) => void this.events.emit(place.folder, change);
    const opening = openRun(place, options, { ...needs, closing: this.closing.signal, publish });
    const ended = opening.then(async (run): Promise<RunEnd> => {
      this.runs.set(place.folder, run);
      this.announce(place);
      const state = await run.perform().finally(() => {
        if (this.runs.get(place.folder) === run) this.runs.delete(place.folder);
        this.announce(place);
      });
      return { state, stopped: run.steering.stopped };
    });
    const forget = () => this.unfinished.delete(ended);
    this.unfinished.add(ended);
    ended.then(forget, forget);
    await opening;
    return { ended };
  }

  get isClosing(): boolean {
    return this.closing.signal.aborted;
  }

  /** Leaves a request for the debate's run, wherever that is. Resolves to whether there is one. */
  async request(place: Place, flag: Flag): Promise<boolean> {
    if ((await lockHolder(layout(place.folder).run, RUN_LOCK)) === undefined) return false;
    await raiseFlag(place.folder, flag);
    this.announce(place);
    return true;
  }

  /** Wherever it runs. Resolves once it has stopped, to whether it was running. */
  async stop({ folder }: Place): Promise<boolean> {
    const holder = () => lockHolder(layout(folder).run, RUN_LOCK);
    const first = await holder();
    const deadline = Date.now() + STOP_WAIT_MS;
    for (let pid = first; pid !== undefined; pid = await holder()) {
      if (Date.now() > deadline) {
        const why = 'It may be suspended, or waiting to write to a full disk';
        throw new RiffError('CONFLICT', `Process ${pid} was asked to stop and has not. ${why}.`);
      }
      // Asked again each time: a run that is only just starting clears the requests that it finds.
      const here = this.runs.get(folder);
      if (here) here.steering.stop();
      else await raiseFlag(folder, 'stop');
      await sleep(20);
    }
    return first !== undefined;
  }

  /** Stops every run. Rejects if a reply could not be saved, saying where it is. */
  async close(): Promise<void> {
    this.closing.abort();
    const results = await Promise.allSettled([...this.unfinished]);
    const faults = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    if (faults.length > 0) throw faults[0];
  }
}
