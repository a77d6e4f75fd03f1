import { titleOf } from '../../../core/board/dependencies.ts';
import { kickAgent, listAgents } from '../../../core/board/presence.ts';
import { formatClock, plural } from '../../../core/contract/format.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { type Cell, table } from './rows.ts';
import { type BoardFlags, withBoard } from './with-board.ts';

export const printAgents = (flags: BoardFlags) =>
  withBoard(flags, (store) => {
    const agents = listAgents(store);
    if (flags.json) return printJson(agents, 2);
    if (agents.length === 0) return err.line('No agents. `riff setup` lets yours reach the board.');
    const rows = agents.map(({ agent_id, status, runtime, scope, connected_at, tasks }): Cell[] => [
      [agent_id],
      [status, status === 'working' ? 'cyan' : 'dim'],
      [runtime ?? ''],
      [scope ? `only in ${scope}` : ''],
      [`joined ${formatClock(connected_at)}`, 'dim'],
      [tasks.map((id) => `“${titleOf(store, id)}”`).join(', ')],
    ]);
    out.line(table(rows));
  });

export const kick = (id: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const freed = listAgents(store).flatMap(({ agent_id, tasks }) => (agent_id === id ? tasks : []));
    await kickAgent(store, id);
    err.line(
      inertLine(`Removed ${id}${freed.length > 0 ? `, and freed ${plural(freed.length, 'task')}` : ''}.`),
    );
  });
