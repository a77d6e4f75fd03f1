import { Popover } from '@base-ui/react/popover';
import { type Agent, chosen } from '../../../core/contract/conversation.ts';
import { firstWords } from '../../../core/contract/format.ts';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { Face, seatColour } from './face.tsx';

const FACES = 5;

export const Cast = ({ agents }: { agents: Agent[] }) => (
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
        </div>
      </li>
    ))}
  </ul>
);

/** The roles' faces, with a ring on whoever is speaking. It opens the full cast. */
export const CastButton = ({ agents, speaking }: { agents: Agent[]; speaking: string[] }) => (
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
          <Cast agents={agents} />
        </Popover.Popup>
      </Popover.Positioner>
    </Popover.Portal>
  </Popover.Root>
);
