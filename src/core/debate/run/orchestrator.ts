// Carries out what progress.ts decides. It knows no files and no CLIs: both are passed in.
import type { Access, OpenSession } from '../../agents/session.ts';
import type { Agent, Conversation } from '../../contract/conversation.ts';
import { isFailed } from '../../contract/entry.ts';
import { memoryOf, setupOf } from '../memory.ts';
import { progressOf } from '../progress.ts';
import type { Recorder } from './recorder.ts';
import type { Clock } from './retry.ts';
import { Seat } from './seat.ts';
import { sessionSpec, takeTurn } from './take-turn.ts';

export interface Stage {
  /** Asked before each turn, so that an edit applies from the next one. */
  readConversation(): Promise<Conversation>;
  recorder: Recorder;
  open: OpenSession;
  access: Access;
  clock: Clock;
  resumeAfterLimit: boolean;
  signal: AbortSignal;
}

/** Runs until the debate is over, a turn fails or the signal aborts, and leaves no process behind. */
export async function orchestrate(stage: Stage): Promise<void> {
  const { recorder, access, signal } = stage;
  const seats = new Map<string, Seat>();
  const seatOf = ({ id }: Agent) => {
    const seat = seats.get(id) ?? new Seat(stage.open);
    seats.set(id, seat);
    return seat;
  };
  const startSideBySide = (conversation: Conversation) =>
    Promise.all(
      conversation.agents.map((agent) => {
        const memory = memoryOf(agent.id, recorder.entries, setupOf(conversation, agent, access));
        return seatOf(agent).prepare(sessionSpec(agent, access, memory));
      }),
    );

  try {
    while (!signal.aborted) {
      const conversation = await stage.readConversation();
      const { entries } = recorder;
      const { round, rounds, due } = progressOf(conversation, entries);
      const [agent] = due;
      if (!agent) return;
      if (seats.size === 0) await startSideBySide(conversation);
      const turn = await recorder.begin(agent, round);
      const draft = await takeTurn(agent, seatOf(agent), turn, {
        ...stage,
        conversation,
        entries,
        round,
        rounds,
      });
      if (isFailed(await recorder.commit(draft))) return;
    }
  } finally {
    await Promise.all([...seats.values()].map((seat) => seat.close()));
  }
}
