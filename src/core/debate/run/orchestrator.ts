// Carries out what progress.ts decides. It knows no files and no CLIs: both are passed in.
import type { Access, OpenSession } from '../../agents/session.ts';
import type { Citation } from '../../contract/citation.ts';
import type { Agent, Conversation } from '../../contract/conversation.ts';
import { isFailed } from '../../contract/entry.ts';
import { memoryOf, setupOf } from '../memory.ts';
import { budgetFailure, currentVerdict, type Progress, progressOf, type Standing } from '../progress.ts';
import type { Recorder } from './recorder.ts';
import type { Clock } from './retry.ts';
import { Seat } from './seat.ts';
import type { Steering } from './steering.ts';
import { sessionSpec, takeTurn } from './take-turn.ts';

export interface Stage {
  /** Asked before each turn, so that an edit applies from the next one. */
  readConversation(): Promise<Conversation>;
  recorder: Recorder;
  steering: Steering;
  open: OpenSession;
  access: Access;
  clock: Clock;
  resumeAfterLimit: boolean;
  checkCitations(text: string): Promise<Citation[]>;
  /** Asks the judge and records what comes of it. `onDemand` is not held back by the budget. */
  judge(standing: Standing, onDemand: boolean): Promise<void>;
  /** This run's wish: a verdict and no turns, none at the end, or as the conversation says. */
  verdict?: 'now' | 'never';
}

class Seats {
  private readonly seats = new Map<string, Seat>();

  constructor(private readonly stage: Stage) {}

  of({ id }: Agent): Seat {
    const seat = this.seats.get(id) ?? new Seat(this.stage.open);
    this.seats.set(id, seat);
    return seat;
  }

  /** Starts the CLIs of all who have none yet, side by side. */
  async fill(conversation: Conversation, agents: Agent[]): Promise<void> {
    const { recorder, access } = this.stage;
    const start = (agent: Agent) => {
      const memory = memoryOf(agent.id, recorder.entries, setupOf(conversation, agent, access));
      return this.of(agent).prepare(sessionSpec(agent, access, memory));
    };
    await Promise.all(agents.filter(({ id }) => !this.seats.has(id)).map(start));
  }

  async close(): Promise<void> {
    const seats = [...this.seats.values()];
    this.seats.clear();
    await Promise.all(seats.map((seat) => seat.close()));
  }
}

/** All who are due speak at once, and are recorded in seat order. Resolves to whether none of them failed. */
async function speak(
  stage: Stage,
  seats: Seats,
  conversation: Conversation,
  progress: Progress,
): Promise<boolean> {
  const { recorder } = stage;
  const { entries } = recorder;
  await seats.fill(conversation, progress.answers === undefined ? conversation.agents : progress.due);
  return stage.steering.during(async (signal) => {
    const drafts = progress.due.map(async (agent) => {
      const turn = await recorder.begin(agent, progress);
      const draft = await takeTurn(agent, seats.of(agent), turn, {
        ...stage,
        ...progress,
        conversation,
        entries,
        signal,
      });
      if (progress.due.length > 1) await turn.hold(draft);
      return draft;
    });
    // A fault in a later seat is thrown below, when its place in the order comes.
    void Promise.allSettled(drafts);
    let allWell = true;
    for (const draft of drafts) if (isFailed(await recorder.commit(await draft))) allWell = false;
    return allWell;
  });
}

/** Runs until the debate is over, must wait for the user, or is stopped, and leaves no process behind. */
export async function orchestrate(stage: Stage): Promise<void> {
  const { recorder, steering } = stage;
  const seats = new Seats(stage);
  let spoke = false;
  let judged = false;
  try {
    for (;;) {
      const [flags, conversation] = await Promise.all([steering.betweenTurns(), stage.readConversation()]);
      if (steering.stopped) return;
      const standing = { conversation, entries: recorder.entries, judgings: recorder.judgings };
      const progress = progressOf(conversation, standing.entries);
      const onDemand = stage.verdict === 'now' || flags.includes('verdict');
      // An earlier app's finished debate says nothing of a verdict, and merely resuming it must cost nothing.
      const atTheEnd =
        progress.due.length === 0 && stage.verdict !== 'never' && (conversation.verdict ?? spoke);

      if (!judged && (onDemand || (atTheEnd && !flags.includes('pause') && !currentVerdict(standing)))) {
        await Promise.all([seats.close(), stage.judge(standing, onDemand)]);
        judged = true;
        continue;
      }
      if (onDemand || progress.due.length === 0 || flags.includes('pause') || budgetFailure(standing)) return;
      if (!(await speak(stage, seats, conversation, progress))) return;
      spoke = true;
      judged = false;
    }
  } finally {
    await seats.close();
  }
}
