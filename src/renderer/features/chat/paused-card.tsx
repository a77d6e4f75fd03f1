import { CirclePause } from 'lucide-react';
import { useState } from 'react';
import { adviceFor, type Failure } from '../../../core/contract/failure.ts';
import { failureLabels } from '../../../core/contract/failure-kinds.ts';
import { formatClock } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Verbatim, WithCode } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { shortcutOf } from '../../ui/shortcuts.ts';
import { BudgetSheet } from '../new-chat/budget-sheet.tsx';
import { endsInVerdict } from '../verdict/ends-in-verdict.ts';
import { ChangeRole } from './change-role.tsx';
import { type Debate, seatOf } from './store.ts';

export function PausedCard(props: { debate: Debate; speakerID: string; failure: Failure }) {
  const { debate, failure } = props;
  const { id } = debate;
  const [changing, setChanging] = useState(false);
  const seat = seatOf(debate, props.speakerID);
  const agent = debate.conversation.agents[seat];
  const close = () => setChanging(false);

  return (
    <section className="paused card stack column" aria-label="Paused">
      <div className="row wrap">
        <CirclePause className="warn" />
        <h2>{failureLabels[failure.kind]}</h2>
        <span className="soft">
          {agent && `Paused on ${agent.name}’s turn`}
          {failure.resetsAt && ` · resets ${formatClock(failure.resetsAt)}`}
        </span>
      </div>
      {failure.message && <Verbatim text={failure.message} />}
      {agent && (
        <p>
          <WithCode text={adviceFor(failure.kind, agent.runtime)} />
        </p>
      )}
      {failure.kind === 'budget' ? (
        <div className="row wrap">
          <Button look="primary" onClick={() => setChanging(true)}>
            Change the budget
          </Button>
          {!endsInVerdict(debate) && !debate.judge.failed && (
            <Button onClick={() => api.debates.judge({ id })}>Ask for a verdict now</Button>
          )}
          {changing && <BudgetSheet id={id} budget={debate.conversation.budget} onClose={close} />}
        </div>
      ) : (
        <div className="row wrap">
          <Button look="primary" title={shortcutOf('run')} onClick={() => api.debates.run({ id })}>
            Retry
          </Button>
          <Button onClick={() => api.debates.run({ id, skip: true })}>Skip this turn</Button>
          {agent && agent.runtime !== 'demo' && (
            <>
              <Button onClick={() => setChanging(true)}>Change runtime or model</Button>
              <Sheet open={changing} onClose={close} title={`Change ${agent.name}`}>
                <ChangeRole id={id} agent={agent} runtime={agent.runtime} seat={seat} onClose={close} />
              </Sheet>
            </>
          )}
        </div>
      )}
    </section>
  );
}
