import type { DebateChange } from '../../contract/debate-view.ts';

/** Just under a frame. */
const PAUSE_MS = 15;

/** Passes changes on at once, but for text that follows other text closely: that is joined, and sent after a pause. */
export class DeltaMerger {
  private readonly held = new Map<string, string>();
  private pause?: NodeJS.Timeout;

  constructor(private readonly send: (change: DebateChange) => void) {}

  add(change: DebateChange): void {
    if (change.type !== 'turn-event' || change.event.type !== 'text') {
      this.flush();
      this.send(change);
      return;
    }
    this.held.set(change.turnID, (this.held.get(change.turnID) ?? '') + change.event.text);
    if (!this.pause) this.release();
  }

  flush(): void {
    for (const [turnID, text] of this.held)
      this.send({ type: 'turn-event', turnID, event: { type: 'text', text } });
    this.held.clear();
  }

  private readonly release = () => {
    this.pause = this.held.size > 0 ? setTimeout(this.release, PAUSE_MS) : undefined;
    this.flush();
  };
}
