import { Plus } from 'lucide-react';
import { commands } from '../../../core/contract/commands.ts';
import { Button } from '../../ui/button.tsx';
import { openNewChat } from '../new-chat/store.ts';
import { seatColour } from '../roles/face.tsx';
import { CheckAgain, RuntimeCard } from '../runtimes/runtime-status.tsx';
import { mainStatuses, useNeedsCli, useRuntimes } from '../runtimes/store.ts';
import { DemoButton } from './demo.tsx';
import './welcome.css';

export function Welcome() {
  const statuses = useRuntimes((state) => state.statuses);
  const needsCli = useNeedsCli();
  return (
    <div className="welcome">
      <div className="voices" aria-hidden>
        {[0, 1, 2].map((seat) => (
          <i key={seat} style={seatColour(seat)} />
        ))}
      </div>
      <h1>Let your agents argue it out</h1>
      <p className="pitch">
        Ask a question and give each agent a role. They read your code, take turns and answer each other while
        you watch.
      </p>
      <div className="row wrap">
        {!needsCli && (
          <Button look="primary" icon={Plus} onClick={openNewChat}>
            {commands['new-chat'].label}
          </Button>
        )}
        <DemoButton look={needsCli ? 'primary' : undefined} />
      </div>
      <p className="soft">The demo is scripted: it calls no model and costs nothing.</p>
      {needsCli && (
        <section className="stack setup" aria-label="Set-up">
          <div className="row">
            <div className="grow">
              <h2>For a debate of your own</h2>
              <p className="soft">Install Claude Code or Codex and sign in. One is enough.</p>
            </div>
            <CheckAgain />
          </div>
          {mainStatuses(statuses).map((status) => (
            <RuntimeCard key={status.runtime} status={status} />
          ))}
        </section>
      )}
    </div>
  );
}
