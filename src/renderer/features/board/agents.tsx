import { X } from 'lucide-react';
import { useState } from 'react';
import type { BoardAgent, BoardOverview, Card } from '../../../core/contract/board.ts';
import { plural } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { openTask } from './store.ts';

const statusLabels = { idle: 'Idle', working: 'Working', disconnected: 'Not heard from' };
const TASKS_NAMED = 3;

function Agent({ agent, cards, onRemove }: { agent: BoardAgent; cards: Card[]; onRemove(): void }) {
  const { agent_id, runtime, status, tasks } = agent;
  const named = cards.filter(({ id }) => tasks.includes(id)).slice(0, TASKS_NAMED);
  const facts = [
    statusLabels[status] + (tasks.length > named.length ? ` on ${plural(tasks.length, 'task')}` : ''),
    runtime !== agent_id && runtime,
  ];
  return (
    <li className="board-agent" data-status={status}>
      <div className="row">
        <i className="dot" />
        <b className="grow cut" title={agent_id}>
          {agent_id}
        </b>
        <Button look="quiet" icon={X} label={`Remove ${agent_id}`} onClick={onRemove} />
      </div>
      <p className="soft cut">{facts.filter(Boolean).join(' · ')}</p>
      {named.map((card) => (
        <button key={card.id} type="button" className="task-link cut" onClick={() => openTask(card)}>
          {card.title}
        </button>
      ))}
    </li>
  );
}

export function Agents({ overview: { agents, lanes } }: { overview: BoardOverview }) {
  const [removing, setRemoving] = useState<string>();
  const close = () => setRemoving(undefined);
  const cards = [...lanes.working.cards, ...lanes.claimed.cards];
  // Two connections may go by one name, and both are removed.
  const held = agents.flatMap(({ agent_id, tasks }) => (agent_id === removing ? tasks : [])).length;
  return (
    <section aria-label="Agents">
      <h2 className="pick-heading">Agents</h2>
      {agents.length === 0 ? (
        <p className="soft no-agents">None is connected.</p>
      ) : (
        <ul>
          {agents.map((agent) => (
            <Agent
              key={`${agent.connected_at} ${agent.agent_id}`}
              agent={agent}
              cards={cards}
              onRemove={() => setRemoving(agent.agent_id)}
            />
          ))}
        </ul>
      )}
      {removing && (
        <Sheet open onClose={close} size="small" title="Remove this agent?">
          <SheetForm action="Remove" run={() => api.board.kick({ agentID: removing })} onClose={close}>
            <p>
              <b>{removing}</b> leaves the board
              {held > 0 && `, and gives up ${plural(held, 'task')} for others to claim`}. Its work in review
              stays there.
            </p>
          </SheetForm>
        </Sheet>
      )}
    </section>
  );
}
