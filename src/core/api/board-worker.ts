// `riff work`: takes the board's tasks through the worker-reviewer loop, and hands in each diff.
import type { Actor } from '../board/actor.ts';
import { nextLook } from '../board/events.ts';
import { changeStatus, claimTask, linkBuild, submitResult, tasksInHand } from '../board/lifecycle.ts';
import { connect, disconnect, isRegistered, registerAgent } from '../board/presence.ts';
import { getTask, listCards } from '../board/queries.ts';
import type { BoardStore } from '../board/store.ts';
import type { Manner } from '../builds/builds.ts';
import type { BuildRecord } from '../builds/record.ts';
import type { BoardTask } from '../contract/board.ts';
import type { BuildOptions } from '../contract/build.ts';
import { messageOf, RiffError } from '../contract/errors.ts';
import type { Riff } from './riff.ts';
import { buildFor, resultOf } from './task-build.ts';

export type WorkNews =
  | { type: 'idle' }
  | { type: 'began' | 'lost'; task: BoardTask }
  | { type: 'submitted' | 'failed'; task: BoardTask; message?: string };

export interface Shift {
  store: BoardStore;
  projectID: string;
  initiative?: string;
  repo: string;
  agentID: string;
  options: BuildOptions;
  manner(buildID: string): Manner;
  /** End when no task is ready, rather than wait for one. */
  once: boolean;
  signal: AbortSignal;
  tell(news: WorkNews): void;
}

/** Each is another's doing: a rival's claim, or a person who took the task away. */
const isOvertaken = (error: unknown) =>
  error instanceof RiffError && ['CONFLICT', 'FORBIDDEN', 'NOT_FOUND'].includes(error.code);

/** A task that came back with feedback, or else the most urgent that is ready. Never one that is held. */
async function nextTask(
  { store, projectID, initiative, agentID }: Shift,
  actor: Actor,
): Promise<BoardTask | undefined> {
  const returned = tasksInHand(store, actor)
    .map((id) => getTask(store, { id }))
    .find(({ held }) => !held);
  if (returned) return returned;
  for (;;) {
    const ready = () =>
      listCards(store, { projectID, initiative, status: 'available', unheld: true, limit: 1 }).tasks[0];
    const card = ready();
    if (!card) return undefined;
    try {
      // With its version, so that words a key added since the look are not run.
      return await claimTask(store, actor, card, agentID, card.version);
    } catch (error) {
      const now = ready();
      if (!isOvertaken(error) || (now?.id === card.id && now.version === card.version)) throw error;
    }
  }
}

/** Resolves to the build if it was paused or stopped, which ends the shift. */
async function take(
  riff: Riff,
  shift: Shift,
  actor: Actor,
  task: BoardTask,
): Promise<BuildRecord | undefined> {
  const { store, tell } = shift;
  const isMine = () => tasksInHand(store, actor).includes(task.id);
  tell({ type: 'began', task });
  try {
    await changeStatus(store, actor, task, { status: 'working' });
    const blank = await buildFor(riff, store, task, shift.repo);
    if (blank.id !== task.build_id) await linkBuild(store, actor, task, blank.id);
    const { ended } = await riff.builds.start(blank, shift.options, shift.manner(blank.id));
    let isOver = false;
    const over = ended.finally(() => (isOver = true));
    while (!isOver && isMine() && !shift.signal.aborted) await Promise.race([over, nextLook(store)]);
    // Nothing more is spent on a task that was taken away.
    if (!isOver) await riff.builds.stop(blank.id);
    const record = await over;
    if (record.status === 'approved') {
      tell({ type: 'submitted', task: await submitResult(store, actor, task, await resultOf(riff, record)) });
    } else if (record.status === 'failed' || !isMine()) {
      throw new Error(record.message);
    } else {
      await changeStatus(store, actor, task, {
        status: 'available',
        message: record.message ?? 'Its build was stopped.',
      });
      return record;
    }
  } catch (error) {
    const message = messageOf(error);
    if (!isMine()) tell({ type: 'lost', task });
    else
      tell({
        type: 'failed',
        message,
        task: await changeStatus(store, actor, task, { status: 'failed', message }),
      });
  }
  return undefined;
}

/** Resolves to the build that cut the shift short, if one did. */
export async function workBoard(riff: Riff, shift: Shift): Promise<BuildRecord | undefined> {
  const { store, signal, agentID } = shift;
  const actor = await connect(store);
  try {
    await registerAgent(store, actor, { agent_id: agentID, runtime: 'riff' });
    for (let wasIdle = false; !signal.aborted; ) {
      if (!isRegistered(store, actor))
        throw new RiffError('CONFLICT', `“${agentID}” was removed from the board.`);
      const task = await nextTask(shift, actor);
      const halted = task && (await take(riff, shift, actor, task));
      if (halted || (!task && shift.once)) return halted;
      if (!task && !wasIdle) shift.tell({ type: 'idle' });
      if (!task) await nextLook(store, signal);
      wasIdle = !task;
    }
    return undefined;
  } finally {
    await disconnect(store, actor.id);
  }
}
