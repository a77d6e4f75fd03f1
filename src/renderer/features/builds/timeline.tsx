import { memo, useMemo } from 'react';
import type { BuildSummary, TimelineItem } from '../../../core/contract/build.ts';
import { Feed } from '../chat/feed.tsx';
import { useChatScroll } from '../chat/use-chat-scroll.ts';
import { useOpenBuild } from './open-build.ts';
import { QuestionCard } from './question-card.tsx';
import { StepRow } from './step-row.tsx';
import { isLive } from './store.ts';

const Item = memo(({ buildID, item, live }: { buildID: string; item: TimelineItem; live: boolean }) =>
  'step' in item ? (
    <StepRow step={item.step} live={live} />
  ) : (
    <QuestionCard buildID={buildID} question={item.question} answer={item.answer} live={live} />
  ),
);

const isWaiting = (item: TimelineItem) => 'question' in item && item.answer === undefined;

export function Timeline({ build }: { build: BuildSummary }) {
  const timeline = useOpenBuild((state) => state.timeline);
  // Open questions stay last, where tasks that run beside them cannot push them out of sight.
  const rows = useMemo(
    () =>
      [...timeline.filter((item) => !isWaiting(item)), ...timeline.filter(isWaiting)].map((item) => ({
        key: item.id,
        item,
      })),
    [timeline],
  );
  const scrolling = useChatScroll(`build ${build.id}`, rows);
  return (
    <Feed label="Timeline" rows={rows} scrolling={scrolling}>
      {({ item }) => <Item buildID={build.id} item={item} live={isLive(build)} />}
    </Feed>
  );
}
