import { create } from 'zustand';
import { applyListMessage, type DebateSummary } from '../../../core/contract/debate-list.ts';
import { debateHash, debateInHash } from '../../../core/contract/desktop.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api, follow } from '../../connection/index.ts';
import { showView } from '../../shell/view.ts';

const SELECTED_KEY = 'riff.selected';

interface Debates {
  /** Absent until the first answer. */
  debates?: DebateSummary[];
  selected?: DebateSummary;
  error?: string;
}

export const useDebates = create<Debates>(() => ({}));

/** A debate that was just made may be asked for before the list has it. */
let wantedID = debateInHash(location.hash) ?? localStorage.getItem(SELECTED_KEY);

function show(debates: DebateSummary[]): void {
  const { selected: current, debates: before = [] } = useDebates.getState();
  const find = (id: string | null | undefined) => debates.find((debate) => debate.id === id);
  const neighbour = () => debates[Math.min(current ? before.indexOf(current) : 0, debates.length - 1)];
  const selected = find(wantedID) ?? find(current?.id) ?? neighbour();
  useDebates.setState({ debates, selected, error: undefined });
}

export function selectDebate(id: string): void {
  wantedID = id;
  localStorage.setItem(SELECTED_KEY, id);
  // So that each window comes back to its own debate after a reload.
  history.replaceState(null, '', debateHash(id));
  show(useDebates.getState().debates ?? []);
  showView('debates');
}

export function selectNeighbour(step: 1 | -1): void {
  const { debates, selected } = useDebates.getState();
  const next = selected && debates?.[debates.indexOf(selected) + step];
  if (next) selectDebate(next.id);
}

export const followDebates = () =>
  follow(
    (signal) => api.debates.watchList({ selected: wantedID ?? undefined }, { signal }),
    (message) => show(applyListMessage(useDebates.getState().debates ?? [], message)),
    (error) => useDebates.setState({ error: messageOf(error) }),
  );
