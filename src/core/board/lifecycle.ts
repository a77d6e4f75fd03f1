// available → claimed → working → review → done, and who may take each step.
import type { BoardTask, TaskStatus } from '../contract/board.ts';
import type { NewResult, StatusChange } from '../contract/board-input.ts';
import { invalidField, RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { type Actor, isInCharge, nameOf, ownerOf, requireInCharge } from './actor.ts';
import { recordEvent } from './events.ts';
import { requireActive } from './find-project.ts';
import { isPresent, noteAgent, scopesOf, sweep } from './presence.ts';
import { getTask, type TaskRef } from './queries.ts';
import type { BoardStore } from './store.ts';
import { about, IN_HAND, makeAvailable, stateOf, type TaskState, updateTask } from './task-state.ts';

/** Only a claim reaches `claimed`, and only an approval `done`. Staying at `working` reports progress. */
const moves: Record<TaskStatus, TaskStatus[]> = {
  available: [],
  claimed: ['working', 'failed', 'available'],
  working: ['working', 'review', 'failed', 'available'],
  review: ['working', 'failed', 'available'],
  failed: ['available'],
  done: [],
};

const conflict = (message: string) => new RiffError('CONFLICT', message);
const described = (status: TaskStatus) => (status === 'review' ? 'in review' : status);

function requireStatus({ status }: TaskState, wanted: TaskStatus, deed: string): void {
  if (status !== wanted)
    throw conflict(`The task is ${described(status)}, and must be ${described(wanted)} to ${deed}.`);
}

function requireOwner(task: TaskState, actor: Actor): void {
  if (task.owner !== null && task.owner !== ownerOf(actor))
    throw new RiffError(
      'FORBIDDEN',
      `The task was claimed by “${task.claimed_by}”, with another connection or key.`,
    );
}

/** A connection needs none: its claims last as long as it does. */
const leaseFor = (store: BoardStore, owner: string | null) =>
  owner?.startsWith('conn_') ? null : store.timestamp(limits.board.leaseMs);

export const claimTask = (store: BoardStore, actor: Actor, ref: TaskRef, agentID: string, seen?: number) =>
  store.write((): BoardTask => {
    const state = stateOf(store, ref, seen);
    const project = requireActive(store, state.project_id);
    const scope = scopesOf(store, actor, agentID).find(
      (name) => name.toLowerCase() !== project.name.toLowerCase(),
    );
    if (scope)
      throw invalidField('agent_id', `Its scope is “${scope}”, so it cannot claim in “${project.name}”.`);
    if (state.status === 'claimed' || state.status === 'working')
      throw conflict(`The task is already claimed by “${state.claimed_by}”.`);
    requireStatus(state, 'available', 'be claimed');
    if (state.blockers > 0)
      throw conflict(`The task has unmet dependencies: ${getTask(store, ref).blocked_by.join(', ')}.`);
    const owner = ownerOf(actor);
    noteAgent(store, actor, agentID);
    updateTask(store, state.id, {
      status: 'claimed',
      owner,
      claimed_by: agentID,
      lease_until: leaseFor(store, owner),
    });
    const task = getTask(store, ref);
    recordEvent(store, 'task.claimed', { task, agent_id: agentID }, about(state, agentID));
    return task;
  });

export const changeStatus = (
  store: BoardStore,
  actor: Actor,
  ref: TaskRef,
  change: StatusChange,
  seen?: number,
) =>
  store.write((): BoardTask => {
    const { status } = change;
    const message = change.message ?? undefined;
    const state = stateOf(store, ref, seen);
    if (status === 'done') throw conflict('Only approval makes a task done. Submit a result for review.');
    if (status === 'claimed') throw conflict('A task becomes claimed only by claiming it.');
    // Whoever is in charge can take work away, but cannot do it in an agent's name.
    if (!isInCharge(actor) || status === 'working' || status === 'review') requireOwner(state, actor);
    if (!moves[state.status].includes(status))
      throw conflict(`A task cannot go from ${state.status} to ${status}.`);
    // A script with the local token owns its claims as the person, whose verdict must not go by the script's name.
    const isVerdict = actor.kind === 'person' && state.status === 'review' && status !== 'working';
    const by = state.owner === ownerOf(actor) && !isVerdict ? state.claimed_by : nameOf(actor);
    if (status === 'available') {
      makeAvailable(store, state, message, by);
    } else {
      updateTask(store, state.id, {
        status,
        lease_until: status === 'working' ? leaseFor(store, state.owner) : null,
      });
      if (status === 'failed')
        recordEvent(store, 'task.failed', { task_id: state.id, message }, about(state, by));
      else
        recordEvent(store, 'task.status_changed', { task_id: state.id, status, message }, about(state, by));
    }
    return getTask(store, ref);
  });

export const submitResult = (store: BoardStore, actor: Actor, ref: TaskRef, submitted: NewResult) =>
  store.write((): BoardTask => {
    const state = stateOf(store, ref);
    requireOwner(state, actor);
    requireStatus(state, 'working', 'take a result');
    const { result_type, result_data, summary = null } = submitted;
    const event = recordEvent(
      store,
      'task.result_submitted',
      { task_id: state.id, result_type },
      { ...about(state, state.claimed_by), result: { result_type, result_data, summary } },
    );
    updateTask(store, state.id, {
      status: 'review',
      result_event: event,
      feedback_event: null,
      lease_until: null,
    });
    return getTask(store, ref);
  });

/** Sends the task back to its agent or, if that has gone, to whoever claims it next. */
export async function giveFeedback(
  store: BoardStore,
  actor: Actor,
  ref: TaskRef,
  { feedback, seen }: { feedback: string; seen?: number },
): Promise<BoardTask> {
  await sweep(store);
  return store.write(() => {
    const state = stateOf(store, ref, seen);
    requireStatus(state, 'review', 'take feedback');
    const event = recordEvent(
      store,
      'task.feedback_given',
      { task_id: state.id, feedback },
      about(state, nameOf(actor)),
    );
    updateTask(store, state.id, {
      status: 'working',
      feedback_event: event,
      lease_until: leaseFor(store, state.owner),
      ...(actor.kind === 'key' && { held: 1 }),
    });
    if (!isPresent(store, state.owner)) makeAvailable(store, state, 'Its agent has gone.');
    return getTask(store, ref);
  });
}

export const approveTask = (
  store: BoardStore,
  actor: Actor,
  ref: TaskRef,
  { seen }: { seen?: number } = {},
) =>
  store.write((): BoardTask => {
    const state = stateOf(store, ref, seen);
    requireInCharge(actor, 'approve');
    requireStatus(state, 'review', 'be approved');
    if (actor.kind === 'key' && state.owner?.endsWith(ownerOf(actor)))
      throw new RiffError('FORBIDDEN', 'A key cannot approve its own work.');
    updateTask(store, state.id, { status: 'done', feedback_event: null, held: 0 });
    store.run(
      'UPDATE tasks SET blockers = blockers - 1 WHERE id IN (SELECT task_id FROM dependencies WHERE depends_on = ?)',
      state.id,
    );
    recordEvent(store, 'task.completed', { task_id: state.id }, about(state, nameOf(actor)));
    return getTask(store, ref);
  });

/** The feedback that no result has answered yet. */
export function feedbackOf(
  store: BoardStore,
  ref: TaskRef,
): { has_feedback: boolean; feedback: string | null } {
  const row = store.get<{ data: string }>(
    'SELECT data FROM events WHERE id = (SELECT feedback_event FROM tasks WHERE id = ?)',
    stateOf(store, ref).id,
  );
  return { has_feedback: row !== undefined, feedback: row ? JSON.parse(row.data).feedback : null };
}

/** For an owner's calls that change nothing, which show as well as any that it is still there. */
export async function renewLease(store: BoardStore, actor: Actor, { id }: TaskRef): Promise<void> {
  const owned = `id = ? AND owner = ? AND lease_until IS NOT NULL AND ${IN_HAND}`;
  const owner = ownerOf(actor);
  if (store.get(`SELECT 1 FROM tasks WHERE ${owned}`, id, owner))
    await store.write(() =>
      store.run(`UPDATE tasks SET lease_until = ? WHERE ${owned}`, leaseFor(store, owner), id, owner),
    );
}

/** The ids of the tasks that are in an actor's hands. */
export const tasksInHand = (store: BoardStore, actor: Actor) =>
  store
    .all<{ id: string }>(`SELECT id FROM tasks WHERE ${IN_HAND} AND owner = ?`, ownerOf(actor))
    .map(({ id }) => id);

export const linkBuild = (store: BoardStore, actor: Actor, ref: TaskRef, buildID: string) =>
  store.write(() => {
    requireOwner(stateOf(store, ref), actor);
    updateTask(store, ref.id, { build_id: buildID });
  });
