import { memo } from 'react';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { describeState } from '../../../core/contract/format.ts';
import { verdictLine } from '../attention/news.ts';
import { useUnread } from '../attention/unread.ts';
import { shortDate } from './dates.ts';

export function secondLine(debate: DebateSummary): string {
  if (!debate.readable)
    return `Cannot be read · ${debate.problem
      .split(debate.folder)
      .at(-1)
      ?.replace(/^[\\/]/, '')}`;
  const { state, speakerNames: names } = debate;
  if (debate.judging && state.phase === 'running') return 'The judge is reading';
  if (debate.decision && (state.phase === 'finished' || state.phase === 'stopped'))
    return verdictLine(debate.decision);
  if (state.phase === 'finished') return debate.preview || describeState(state);
  if (state.phase !== 'running' || names.length === 0) return describeState(state);
  return `${names.join(', ')} ${names.length > 1 ? 'are' : 'is'} writing · round ${state.round} of ${state.rounds}`;
}

export const DebateItem = memo(({ debate, now }: { debate: DebateSummary; now: number }) => {
  const phase = debate.readable ? debate.state.phase : undefined;
  const unread = useUnread(debate);
  return (
    <>
      <div className="row">
        {unread && <i className="dot unread-dot" role="img" aria-label="Unread" title="Unread" />}
        <span className="debate-title grow cut">{debate.title}</span>
        {phase === 'running' ? (
          <i className="dot running-dot" />
        ) : (
          <time className="soft" dateTime={debate.updatedAt}>
            {shortDate(debate.updatedAt, now)}
          </time>
        )}
      </div>
      <div className={`soft cut ${!phase || phase === 'paused' ? 'warn' : ''}`}>
        {debate.readable && debate.demo && 'Demo · '}
        {secondLine(debate)}
      </div>
    </>
  );
});
