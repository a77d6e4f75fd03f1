import { Clock } from 'lucide-react';
import { describeState } from '../../../core/contract/format.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { Note } from '../../ui/notes.tsx';
import { Cast } from '../roles/cast.tsx';
import { endsInVerdict } from '../verdict/ends-in-verdict.ts';
import { JudgeStatus } from '../verdict/judge-status.tsx';
import type { Debate } from './store.ts';

/** What follows the last turn. */
export function Ending({ debate }: { debate: Debate }) {
  const { state, conversation, queued } = debate;
  const isOver = state.phase === 'stopped' || (state.phase === 'finished' && !endsInVerdict(debate));
  return (
    <>
      {state.phase === 'ready' && <Cast agents={conversation.agents} />}
      {isOver && <p className="divider">{describeState(state)}</p>}
      <JudgeStatus debate={debate} />
      {queued.map(({ id, text }) => (
        <article key={id} className="from-user queued" aria-label="Queued message">
          <Markdown text={text} />
          <Note icon={Clock}>Queued for the next turn</Note>
        </article>
      ))}
    </>
  );
}
