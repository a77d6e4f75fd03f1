import { Scale } from 'lucide-react';
import { judgeAdviceFor } from '../../../core/contract/failure.ts';
import { failureLabels } from '../../../core/contract/failure-kinds.ts';
import { formatClock } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Note, Verbatim, WithCode } from '../../ui/notes.tsx';
import type { Debate } from '../chat/store.ts';
import { openSettings } from '../settings/store.ts';

/** The judge at work, its failure, or the offer to ask it. Nothing where a verdict stands or turns are still to come. */
export function JudgeStatus({ debate: { id, judge, state, entries } }: { debate: Debate }) {
  const ask = () => api.debates.judge({ id });
  if (judge.wait) return <Note warning>{judge.wait}</Note>;
  if (judge.working) {
    return (
      <div className="card judging" role="status">
        <Note icon={Scale}>The judge is reading the debate without names, in both orders…</Note>
      </div>
    );
  }
  if (state.phase === 'running') return null;
  if (judge.failed) {
    const { failure, runtime } = judge.failed;
    return (
      <section className="paused card stack" aria-label="No verdict">
        <div className="row wrap">
          <Scale className="warn" />
          <h2>No verdict</h2>
          <span className="soft">
            {failure.kind !== 'other' && failureLabels[failure.kind]}
            {failure.resetsAt && ` · resets ${formatClock(failure.resetsAt)}`}
          </span>
        </div>
        <Verbatim text={failure.message} />
        <p>
          <WithCode text={judgeAdviceFor(failure.kind, runtime)} />
        </p>
        <div className="row">
          <Button look="primary" onClick={ask}>
            {failure.kind === 'budget' ? 'Ask for the verdict' : 'Retry the judge'}
          </Button>
          {failure.kind !== 'budget' && (
            <Button onClick={() => openSettings('judge')}>Change the judge</Button>
          )}
        </div>
      </section>
    );
  }
  if (state.phase !== 'finished' || judge.verdict || entries.length === 0) return null;
  return (
    <Button className="ask-judge" icon={Scale} onClick={ask}>
      Ask for a verdict
    </Button>
  );
}
