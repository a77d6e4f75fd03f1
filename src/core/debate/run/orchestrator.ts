// Carries out what progress.ts decides. It knows no files and no CLIs: both are passed in.

import type { Clock } from '../../agents/retry.ts';
import { Seat } from '../../agents/seat.ts';
import type { Access, OpenSession } from '../../agents/session.ts';
import type { Agent, Conversation } from '../../contract/conversation.ts';
import { isFailed } from '../../contract/entry.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import { memoryOf, setupOf } from '../memory.ts';
import { budgetFailure, currentVerdict, type Progress, progressOf, type Standing } from '../progress.ts';
import type { Recorder } from './recorder.ts';
import type { Steering } from './steering.ts';
import { sessionSpec, takeTurn } from './take-turn.ts';

export interface Stage {
  /** Asked before each turn, so that an edit applies from the next one. */
  readConversation(): Promise<Conversation>;
  recorder: Recorder;
  steering: Steering;
  open: OpenSession;
  /** Asked before each turn too: a folder that the user takes away is gone from the next one. */
  accessOf(conversation: Conversation): Promise<Access>;
  clock: Clock;
  resumeAfterLimit: boolean;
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
  async fill(conversation: Conversation, access: Access, agents: Agent[]): Promise<void> {
    const { recorder } = this.stage;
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
  const access = await stage.accessOf(conversation);
  await seats.fill(conversation, access, progress.answers === undefined ? conversation.agents : progress.due);
  return stage.steering.during(async (signal) => {
    const drafts = progress.due.map(async (agent) => {
      const turn = await recorder.begin(agent, progress);
      const draft = await takeTurn(agent, seats.of(agent), turn, {
        ...stage,
        ...progress,
        conversation,
        entries,
        access,
        signal,
      });
      if (progress.due.length > 1) await turn.hold(draft);
      return draft;
    });
    // A fault in a later seat is thrown below, when its place in the order comes.
    void Promise.allSettled(drafts);
    const unsaved: string[] = [];
    let allWell = true;
    for (const draft of drafts) {
      // One reply that the disk refuses must not keep the next from being rescued.
      const entry = await recorder.commit(await draft).catch((error) => void unsaved.push(messageOf(error)));
      if (entry && isFailed(entry)) allWell = false;
    }
    if (unsaved.length > 0) throw new RiffError('UNREADABLE', unsaved.join('\n'));
    return allWell;
  });
}

/** Runs until the debate is over, must wait for the user, or is stopped, and leaves no process behind. */
export async function orchestrate(stage: Stage): Promise<void> {
  const { recorder, steering } = stage;
  const seats = new Seats(stage);
  let spoke = false;
  let judged = false;
  let failed = false;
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
      const mustWait = onDemand || failed || flags.includes('pause') || budgetFailure(standing);
      if (mustWait || progress.due.length === 0) return;
      failed = !(await speak(stage, seats, conversation, progress));
      spoke = true;
      judged = false;
    }
  } finally {
    await seats.close();
  }
}
