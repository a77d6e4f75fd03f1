import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import type { DebateView } from '../../../core/contract/debate-view.ts';
import { failureLabels } from '../../../core/contract/failure-kinds.ts';
import { describeState, firstWords, withoutMarkup } from '../../../core/contract/format.ts';

export const verdictLine = (decision: string) => `Verdict: ${firstWords(withoutMarkup(decision), 200)}`;

export const isRunning = (debate: DebateSummary | undefined) =>
  debate?.readable === true && debate.state.phase === 'running';

/** A short run can begin and end between two looks at the list, so a later time counts too. */
export const cameToRest = (before: DebateSummary | undefined, debate: DebateSummary) =>
  before?.readable === true &&
  debate.readable &&
  !isRunning(debate) &&
  (isRunning(before) || before.updatedAt !== debate.updatedAt);

/** What to tell of a debate that came to rest at `updatedAt`. A Stop or a Pause is the user's own doing, and no news. */
export function newsOf(
  { state, judge, entries, conversation }: DebateView,
  updatedAt: string,
): string | undefined {
  const isLatest = (time = '') => Date.parse(time) >= Date.parse(updatedAt);
  const last = entries.at(-1);
  if (judge.verdict && isLatest(judge.verdict.createdAt)) return verdictLine(judge.verdict.decision);
  const judgeCameLast = !isLatest(last?.finishedAt);
  if (judge.failed && (judgeCameLast || state.phase === 'finished') && !last?.interrupted)
    return `No verdict · ${failureLabels[judge.failed.failure.kind]}`;
  if (judgeCameLast) return undefined;
  // A verdict that was due, and neither came nor failed, was stopped.
  const stopped = last?.interrupted || (conversation.verdict !== false && last?.answers === undefined);
  const ended = state.phase === 'finished' && !stopped;
  return ended || state.phase === 'paused' ? describeState(state) : undefined;
}
