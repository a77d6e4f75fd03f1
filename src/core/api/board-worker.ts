// `riff work`: takes the board's tasks through the worker-reviewer loop, and hands in each diff.
import type { Actor } from '../board/actor.ts';
import { nextLook } from '../board/events.ts';
import { changeStatus, claimTask, linkBuild, submitResult, tasksInHand } from '../board/lifecycle.ts';
import { connect, disconnect, isRegistered, registerAgent } from '../board/presence.ts';
import { getTask, listCards } from '../board/queries.ts';
import type { BoardStore } from '../board/store.ts';
import { versionOf } from '../board/task-state.ts';
import type { Manner } from '../builds/builds.ts';
import type { BuildRecord } from '../builds/record.ts';
import { type BoardTask, taskMarkdown } from '../contract/board.ts';
import type { BuildOptions } from '../contract/build.ts';
import { messageOf, RiffError } from '../contract/errors.ts';
import type { Riff } from './riff.ts';
import { buildFor, isBeingBuilt, resultOf } from './task-build.ts';

export type WorkNews =
  | { type: 'idle' }
  | { type: 'began' | 'waiting' | 'edited' | 'lost'; task: BoardTask }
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

/** The version of each task as it was taken from this worker, which leaves it until it changes. */
type Released = Map<string, number | undefined>;

/** Each is another's doing: a rival's claim, or a person who took the task away. */
const isOvertaken = (error: unknown) =>
  error instanceof RiffError && ['CONFLICT', 'FORBIDDEN', 'NOT_FOUND'].includes(error.code);

/** A task that came back with feedback, or else the most urgent that is ready. Never one that is held. */
async function nextTask(
  { store, projectID, initiative, agentID }: Shift,
  actor: Actor,
  released: Released,
): Promise<BoardTask | undefined> {
  const returned = tasksInHand(store, actor)
    .map((id) => getTask(store, { id }))
    .find(({ held }) => !held);
  if (returned) return returned;
  for (;;) {
    const ready = () =>
      listCards(store, {
        projectID,
        initiative,
        status: 'available',
        unheld: true,
        limit: released.size + 1,
      }).tasks.find(({ id, version }) => released.get(id) !== version);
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

/** Says whether a task has read the same ever since. It is asked often, so it reads only a new version. */
function watchWords(store: BoardStore, task: BoardTask): () => boolean {
  let [version, isSame] = [task.version, true];
  return () => {
    if (isSame && versionOf(store, task.id) !== version) {
      const now = getTask(store, task);
      [version, isSame] = [now.version, taskMarkdown(now) === taskMarkdown(task)];
    }
    return isSame;
  };
}

/** Nothing more is spent once the work is not wanted. */
async function build(riff: Riff, shift: Shift, actor: Actor, task: BoardTask, isWanted: () => boolean) {
  const { store } = shift;
  const blank = await buildFor(riff, store, task, shift.repo);
  if (blank.id !== task.build_id) await linkBuild(store, actor, task, blank.id);
  const { ended } = await riff.builds.start(blank, shift.options, shift.manner(blank.id));
  try {
    while (riff.builds.runningCount > 0 && isWanted()) await nextLook(store, shift.signal);
  } finally {
    // Not `stop`, which would also reach the next worker to run this build.
    await riff.builds.close();
  }
  return ended;
}

/** Resolves to the build if it was paused or stopped, which ends the shift. */
async function take(
  riff: Riff,
  shift: Shift,
  actor: Actor,
  task: BoardTask,
  released: Released,
): Promise<BuildRecord | undefined> {
  const { store, tell, signal } = shift;
  const isMine = () => tasksInHand(store, actor).includes(task.id);
  const isAsTaken = watchWords(store, task);
  const isWanted = () => isMine() && isAsTaken() && !signal.aborted;
  const lose = () => {
    released.set(task.id, versionOf(store, task.id));
    tell({ type: 'lost', task });
  };
  tell({ type: 'began', task });
  try {
    await changeStatus(store, actor, task, { status: 'working' });
    // The worker that had it may still be stopping, or a person may have resumed it.
    if (await isBeingBuilt(riff, task)) tell({ type: 'waiting', task });
    while (isWanted() && (await isBeingBuilt(riff, task))) await nextLook(store, signal);
    const record = isWanted() ? await build(riff, shift, actor, task, isWanted) : undefined;
    const result = record?.status === 'approved' && (await resultOf(riff, record));
    if (!isMine()) {
      lose();
    } else if (!isAsTaken()) {
      // It stays in hand, and so is taken up again.
      tell({ type: 'edited', task });
    } else if (result) {
      tell({ type: 'submitted', task: await submitResult(store, actor, task, result) });
    } else if (record?.status === 'failed') {
      throw new Error(record.message);
    } else if (record) {
      await changeStatus(store, actor, task, {
        status: 'available',
        message: record.message ?? 'Its build was stopped.',
      });
      return record;
    }
  } catch (error) {
    const message = messageOf(error);
    if (!isMine()) lose();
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
  const released: Released = new Map();
  try {
    await registerAgent(store, actor, { agent_id: agentID, runtime: 'riff' });
    for (let wasIdle = false; !signal.aborted; ) {
      if (!isRegistered(store, actor))
        throw new RiffError('CONFLICT', `“${agentID}” was removed from the board.`);
      const task = await nextTask(shift, actor, released);
      const halted = task && (await take(riff, shift, actor, task, released));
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
