import { Popover } from '@base-ui/react/popover';
import { type Agent, chosen } from '../../../core/contract/conversation.ts';
import type { DebateView } from '../../../core/contract/debate-view.ts';
import { type Entry, totalUsage, type Usage } from '../../../core/contract/entry.ts';
import { firstWords, formatCost, formatTokens, formatUsage } from '../../../core/contract/format.ts';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { Face, seatColour } from './face.tsx';

const FACES = 5;

type Spent = Pick<DebateView, 'conversation' | 'entries' | 'judge'> & { partial: boolean };

const Spend = ({ label, usage }: { label?: string; usage: Usage | undefined }) =>
  usage && (
    <p className="soft">
      {label && `${label}: `}
      {formatUsage(usage)}
    </p>
  );

function Totals({ conversation: { budget }, entries, judge }: Spent) {
  const limits = [
    budget?.usd && formatCost(budget.usd),
    budget?.tokens && formatTokens(budget.tokens),
  ].filter(Boolean);
  return (
    <div className="cast-totals">
      <Spend label="Judge" usage={judge.usage} />
      <Spend label="In all" usage={totalUsage([...entries, judge])} />
      {limits.length > 0 && <p className="soft">Budget: {limits.join(' or ')}</p>}
    </div>
  );
}

export const Cast = ({ agents, entries = [] }: { agents: Agent[]; entries?: Entry[] }) => (
  <ul className="cast">
    {agents.map((agent, seat) => (
      <li key={agent.id} style={seatColour(seat)}>
        <Face name={agent.name} emoji={agent.emoji} />
        <div className="grow">
          <span className="role-name">{agent.name}</span>{' '}
          <span className="soft">
            {[runtimeLabels[agent.runtime], chosen(agent.model), chosen(agent.reasoning)]
              .filter(Boolean)
              .join(' · ')}
          </span>
          <p>{firstWords(agent.instructions, 400)}</p>
          <Spend usage={totalUsage(entries.filter(({ speakerID }) => speakerID === agent.id))} />
        </div>
      </li>
    ))}
  </ul>
);

/** The roles' faces, with a ring on whoever is speaking. It opens the full cast, with what each has spent. */
export function CastButton({ debate, speaking }: { debate: Spent; speaking: string[] }) {
  const { agents } = debate.conversation;
  return (
    <Popover.Root>
      <Popover.Trigger className="faces" aria-label="Roles">
        {agents.slice(0, FACES).map((agent, seat) => (
          <span key={agent.id} style={seatColour(seat)} data-speaking={speaking.includes(agent.id)}>
            <Face name={agent.name} emoji={agent.emoji} />
          </span>
        ))}
        {agents.length > FACES && <span className="soft">+{agents.length - FACES}</span>}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner align="end" sideOffset={10}>
          <Popover.Popup className="popup cast-popup" aria-label="Roles" tabIndex={0}>
            <Cast agents={agents} entries={debate.partial ? [] : debate.entries} />
            {!debate.partial && <Totals {...debate} />}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
