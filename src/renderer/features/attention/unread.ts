import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { shallow } from 'zustand/shallow';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { useView } from '../../shell/view.ts';
import { useDebates } from '../sidebar/store.ts';

const SEEN_KEY = 'riff.seen';

interface Progress {
  turns: number;
  judged: boolean;
}

interface Seen {
  /** The first start. What happened before it counts as read. */
  since: number;
  /** How far each debate had come when it was last on screen. */
  progress: Record<string, Progress>;
}

const useSeen = create(persist<Seen>(() => ({ since: Date.now(), progress: {} }), { name: SEEN_KEY }));

export const isOnScreen = (id: string) =>
  !document.hidden && useView.getState() === 'debates' && useDebates.getState().selected?.id === id;

export const useUnread = (debate: DebateSummary) =>
  useSeen(({ progress }) => {
    const seen = progress[debate.id];
    return (
      debate.readable && (debate.turns > (seen?.turns ?? 0) || (Boolean(debate.decision) && !seen?.judged))
    );
  });

function noteWhatIsSeen(): void {
  const { since, progress } = useSeen.getState();
  const changes = (useDebates.getState().debates ?? []).flatMap((debate) => {
    if (!debate.readable) return [];
    const [seen, now] = [progress[debate.id], { turns: debate.turns, judged: Boolean(debate.decision) }];
    const read = isOnScreen(debate.id) || (!seen && Date.parse(debate.updatedAt) <= since);
    return read && !shallow(seen, now) ? [[debate.id, now] as const] : [];
  });
  if (changes.length > 0) useSeen.setState({ progress: { ...progress, ...Object.fromEntries(changes) } });
}

export function trackUnread(): void {
  // Stores the time of the first start, even while there are no debates.
  useSeen.setState({});
  useDebates.subscribe(noteWhatIsSeen);
  useView.subscribe(noteWhatIsSeen);
  document.addEventListener('visibilitychange', noteWhatIsSeen);
  // What is read in one tab is read in all.
  window.addEventListener('storage', ({ key }) => key === SEEN_KEY && useSeen.persist.rehydrate());
}
