import { type BuildSummary, buildStatusLabels } from '../../../core/contract/build.ts';
import { baseName } from '../../../core/contract/format.ts';
import { Loading, Note } from '../../ui/notes.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { useNow } from '../../ui/use-now.ts';
import { dateGroup, shortDate } from '../sidebar/dates.ts';
import { isLive, selectBuild, taskProgress, useBuilds } from './store.ts';

const idOf = (build: BuildSummary) => build.id;

export const BuildStatus = ({ build: { status } }: { build: BuildSummary }) => (
  <span className="build-status" data-status={status}>
    {buildStatusLabels[status]}
  </span>
);

const BuildItem = ({ build, now }: { build: BuildSummary; now: number }) => (
  <>
    <div className="row">
      <span className="debate-title grow cut">{build.title}</span>
      {isLive(build) ? (
        <i className="dot running-dot build-status" data-status={build.status} />
      ) : (
        <time className="soft" dateTime={build.updatedAt}>
          {shortDate(build.updatedAt, now)}
        </time>
      )}
    </div>
    <div className="soft cut">
      <BuildStatus build={build} /> ·{' '}
      {[taskProgress(build), baseName(build.repo)].filter(Boolean).join(' · ')}
    </div>
  </>
);

export function BuildList() {
  const { builds, selected, error } = useBuilds();
  const now = useNow(60_000);
  if (error) return <Note warning>{error}</Note>;
  if (!builds) return <Loading />;
  if (!selected) return <p className="soft no-debates">Your runs and plans will be listed here.</p>;
  return (
    <div className="debate-list">
      <PickList
        label="Runs and plans"
        items={builds}
        keyOf={idOf}
        selected={selected.id}
        onSelect={selectBuild}
        rowHeight={52}
        groupOf={(build) => dateGroup(build.updatedAt, now)}
      >
        {(build) => <BuildItem build={build} now={now} />}
      </PickList>
    </div>
  );
}
