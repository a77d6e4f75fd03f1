import { create } from 'zustand';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { plural } from '../../../core/contract/format.ts';
import { api, follow } from '../../connection/index.ts';
import { showView } from '../../shell/view.ts';

const SELECTED_KEY = 'riff.build';

interface Builds {
  /** Absent until the first answer. */
  builds?: BuildSummary[];
  selected?: BuildSummary;
  error?: string;
}

export const useBuilds = create<Builds>(() => ({}));

/** A build that was just made may be asked for before the list has it. */
let wantedID = localStorage.getItem(SELECTED_KEY);

function show(builds: BuildSummary[]): void {
  const find = (id: string | null | undefined) => builds.find((build) => build.id === id);
  const selected = find(wantedID) ?? find(useBuilds.getState().selected?.id) ?? builds[0];
  useBuilds.setState({ builds, selected, error: undefined });
}

export function selectBuild(id: string): void {
  wantedID = id;
  localStorage.setItem(SELECTED_KEY, id);
  const { builds } = useBuilds.getState();
  if (builds) show(builds);
  showView('builds');
}

export const followBuilds = () =>
  follow(
    (signal) => api.builds.watchList(undefined, { signal }),
    show,
    (error) => useBuilds.setState({ error: messageOf(error) }),
  );

export const isLive = ({ status }: BuildSummary) => status === 'running' || status === 'asking';

export const isOver = ({ status }: BuildSummary) => status === 'merged' || status === 'discarded';

export const canRun = (build: BuildSummary) =>
  !isLive(build) && !isOver(build) && build.status !== 'approved';

export const canMerge = ({ status, branch }: BuildSummary) => status === 'approved' && Boolean(branch);

export const taskProgress = ({ plan }: BuildSummary) =>
  plan &&
  `${plan.tasks.filter(({ status }) => status === 'completed').length} of ${plural(plan.tasks.length, 'task')}`;
