// Who is there, and what happens to the claims of those who are not.
import type { BoardAgent } from '../contract/board.ts';
import type { NewAgent } from '../contract/board-input.ts';
import { RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { Actor } from './actor.ts';
import { recordEvent } from './events.ts';
import type { BoardStore } from './store.ts';
import { IN_HAND, releaseWhere } from './task-state.ts';

const connectionOf = (actor: Actor) => (actor.kind === 'connection' ? actor.id : '');

function agentsWhere(store: BoardStore, condition: string, ...values: string[]): BoardAgent[] {
  type Row = Omit<BoardAgent, 'capabilities' | 'tasks' | 'status'> & {
    capabilities: string;
    tasks: string;
    silent: number;
  };
  return store
    .all<Row>(
      `SELECT agent_id, runtime, capabilities, scope, connected_at, connection = '' AND seen_at < ? AS silent,
         (SELECT json_group_array(id) FROM tasks WHERE ${IN_HAND} AND claimed_by = agent_id
            AND iif(connection = '', owner NOT GLOB 'conn_*', owner = connection)) AS tasks
       FROM agents WHERE ${condition} ORDER BY connected_at, agent_id`,
      store.timestamp(-limits.board.leaseMs),
      ...values,
    )
    .map(({ silent, capabilities, tasks, ...agent }) => ({
      ...agent,
      capabilities: JSON.parse(capabilities),
      status: tasks !== '[]' ? 'working' : silent ? 'disconnected' : 'idle',
      tasks: JSON.parse(tasks),
    }));
}

export const listAgents = (store: BoardStore) => agentsWhere(store, 'true');

/** False once it has been kicked. */
export const isRegistered = (store: BoardStore, actor: Actor) =>
  store.get('SELECT 1 FROM agents WHERE connection = ?', connectionOf(actor)) !== undefined;

/** Inside a write. Two connections may go by one name, and stay two agents. */
function putAgent(store: BoardStore, actor: Actor, { agent_id, runtime, capabilities, scope }: NewAgent) {
  const [connection, now] = [connectionOf(actor), store.timestamp()];
  store.run(
    'REPLACE INTO agents VALUES (?, ?, ?, ?, ?, ?, ?)',
    agent_id,
    connection,
    runtime || null,
    JSON.stringify(capabilities ?? []),
    scope || null,
    now,
    now,
  );
  const [agent] = agentsWhere(store, 'agent_id = ? AND connection = ?', agent_id, connection) as [BoardAgent];
  recordEvent(store, 'agent.registered', { agent });
  return agent;
}

export const registerAgent = (store: BoardStore, actor: Actor, agent: NewAgent) =>
  store.write(() => putAgent(store, actor, agent));

/** Inside a write. An agent need not register before it claims. */
export function noteAgent(store: BoardStore, actor: Actor, agentID: string): void {
  const { changes } = store.run(
    'UPDATE agents SET seen_at = ? WHERE agent_id = ? AND connection = ?',
    store.timestamp(),
    agentID,
    connectionOf(actor),
  );
  if (changes === 0) putAgent(store, actor, { agent_id: agentID });
}

/** The projects that an agent is kept to: by its own registration, and by one that a person made for its name. */
export const scopesOf = (store: BoardStore, actor: Actor, agentID: string) =>
  store
    .all<{ scope: string }>(
      `SELECT scope FROM agents WHERE agent_id = ? AND connection IN ('', ?) AND scope IS NOT NULL`,
      agentID,
      connectionOf(actor),
    )
    .map(({ scope }) => scope);

export const kickAgent = (store: BoardStore, agentID: string) =>
  store.write(() => {
    if (store.run('DELETE FROM agents WHERE agent_id = ?', agentID).changes === 0)
      throw new RiffError('NOT_FOUND', `There is no agent “${agentID}”.`);
    releaseWhere(store, 'Its agent was removed.', 'claimed_by = ?', agentID);
    // Its work in review stays there, but feedback must not go back to it.
    store.run(
      `UPDATE tasks SET owner = 'removed:' || owner WHERE status = 'review' AND claimed_by = ?`,
      agentID,
    );
    recordEvent(store, 'agent.disconnected', { agent_id: agentID });
  });

export const disconnect = (store: BoardStore, connectionID: string) =>
  store.write(() => {
    releaseWhere(store, 'Its agent disconnected.', 'owner = ?', connectionID);
    const gone = store.all<{ agent_id: string }>(
      'DELETE FROM agents WHERE connection = ? RETURNING agent_id',
      connectionID,
    );
    for (const { agent_id } of gone) recordEvent(store, 'agent.disconnected', { agent_id });
    store.run('DELETE FROM connections WHERE id = ?', connectionID);
  });

/** This process as an owner of claims, until `disconnect` or its death. */
export async function connect(store: BoardStore): Promise<Extract<Actor, { kind: 'connection' }>> {
  const [{ newID }, { processStart }] = await Promise.all([
    import('./ids.ts'),
    import('../system/process-identity.ts'),
  ]);
  const [id, started = ''] = [newID('conn'), await processStart(process.pid)];
  await store.write(() => store.run('INSERT INTO connections VALUES (?, ?, ?)', id, process.pid, started));
  return { kind: 'connection', id };
}

/** Whether an owner could still act on feedback. */
export const isPresent = (store: BoardStore, owner: string | null) =>
  owner === 'person' ||
  store.get(
    `SELECT 1 FROM connections WHERE id = ?
     UNION ALL SELECT 1 FROM api_keys WHERE 'key:' || id = ? AND revoked_at IS NULL AND ifnull(expires_at > ?, true)`,
    owner,
    owner,
    store.timestamp(),
  ) !== undefined;

/** Frees the claims of dead processes and of leases that have run out. It writes only if there are any. */
export async function sweep(store: BoardStore): Promise<void> {
  if (store.get('SELECT 1 FROM tasks WHERE lease_until <= ?', store.timestamp()))
    await store.write(() => releaseWhere(store, 'Its lease ran out.', 'lease_until <= ?', store.timestamp()));
  const connections = store.all<{ id: string; pid: number; started: string }>('SELECT * FROM connections');
  if (connections.length === 0) return;
  const { processStart } = await import('../system/process-identity.ts');
  for (const { id, pid, started } of connections)
    if ((await processStart(pid)) !== started) await disconnect(store, id);
}
