// What the user can do to a run from any process: stop it, pause it, and put in a word.
import { USER_ID } from '../../contract/entry.ts';
import { lowerFlag, raiseFlag, readFlags } from '../store/flags.ts';
import { readInbox } from '../store/inbox.ts';
import type { Recorder } from './recorder.ts';

const POLL_MS = 50;

export class Steering {
  private stopRequested = false;
  private step?: AbortController;

  constructor(
    private readonly folder: string,
    private readonly recorder: Recorder,
  ) {}

  get stopped(): boolean {
    return this.stopRequested;
  }

  readonly stop = () => {
    this.stopRequested = true;
    this.step?.abort();
  };

  /** Moves queued messages into the transcript, and gives the requests that are waiting. */
  async betweenTurns() {
    const [{ letters }, flags] = await Promise.all([readInbox(this.folder), readFlags(this.folder)]);
    for (const { message, remove } of letters) {
      const { id, text, to, queuedAt: startedAt } = message;
      const speaker = { speakerID: USER_ID, speakerName: 'You', round: 0 };
      // A crash after the entry and before the removal leaves both.
      if (!this.isDelivered(id)) {
        await this.recorder.commit({
          id,
          ...speaker,
          text,
          to,
          startedAt,
          finishedAt: startedAt,
          attachments: [],
        });
      }
      await remove().catch(() => {});
    }
    if (flags.includes('stop')) this.stop();
    return flags;
  }

  /** Runs a step, whose signal aborts on Stop and on a message that is sent to interrupt. */
  async during<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const step = new AbortController();
    const look = async () => {
      const [{ letters }, flags] = await Promise.all([readInbox(this.folder), readFlags(this.folder)]);
      if (flags.includes('stop')) this.stop();
      if (letters.some(({ message }) => message.interrupt && !this.isDelivered(message.id))) step.abort();
    };
    const poll = setInterval(() => look().catch(() => {}), POLL_MS);
    this.step = step;
    if (this.stopped) step.abort();
    try {
      return await task(step.signal);
    } finally {
      clearInterval(poll);
      step.abort();
    }
  }

  /** Tells followers. They can do without, so a full disk is no fault here. */
  async setJudging(judging: boolean): Promise<void> {
    await (judging ? raiseFlag : lowerFlag)(this.folder, 'judging').catch(() => {});
  }

  private isDelivered(id: string): boolean {
    return this.recorder.entries.some((entry) => entry.id === id);
  }
}
