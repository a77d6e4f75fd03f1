import type { TurnEvent } from '../contract/live-turn.ts';
import type { AgentSession, OpenSession, SessionSpec } from './session.ts';

/** Keeps one role's CLI process alive between turns, for as long as it is the one that is wanted. */
export class Seat {
  private session?: AgentSession;
  /** The spec that the open session answers to. */
  private serves?: string;

  constructor(private readonly open: OpenSession) {}

  async prepare(spec: SessionSpec): Promise<AgentSession> {
    if (this.serves !== JSON.stringify(spec)) await this.close();
    this.serves = JSON.stringify(spec);
    this.session ??= this.open(spec);
    return this.session;
  }

  async send(spec: SessionSpec, prompt: string, signal: AbortSignal, emit: (event: TurnEvent) => void) {
    const result = await (await this.prepare(spec)).send(prompt, signal, emit);
    // After anything but a whole reply the process may be dead or stuck, and a new one costs little.
    this.serves =
      result.outcome === 'done' ? JSON.stringify({ ...spec, resumeID: result.sessionID }) : undefined;
    return result;
  }

  async close(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.close();
  }
}
