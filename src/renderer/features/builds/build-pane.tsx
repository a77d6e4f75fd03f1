import { FileWarning, Plus } from 'lucide-react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { commands } from '../../../core/contract/commands.ts';
import { Button } from '../../ui/button.tsx';
import { Empty, Loading } from '../../ui/notes.tsx';
import { BuildHeader } from './build-header.tsx';
import { openNewBuild } from './new-build-sheet.tsx';
import { useOpenBuild } from './open-build.ts';
import { Outcome } from './outcome.tsx';
import { PlanTasks } from './plan-tasks.tsx';
import { isLive, useBuilds } from './store.ts';
import { Timeline } from './timeline.tsx';
import './builds.css';

const NoBuilds = () => (
  <div className="welcome">
    <h1>From a decision to reviewed code</h1>
    <p className="pitch">
      In a build, one agent writes the code on a branch of its own, Riff runs your checks, and another agent
      reviews the diff, until it is approved. Then you merge it.
    </p>
    <div className="row">
      <Button look="primary" icon={Plus} onClick={openNewBuild}>
        {commands['new-build'].label}
      </Button>
    </div>
    <p className="soft">
      Or choose “Turn into a plan” on a verdict. Builds that you start with <code>riff run</code> show here
      too.
    </p>
  </div>
);

function Build({ listed }: { listed: BuildSummary }) {
  const build = useOpenBuild((state) => state.build);
  const error = useOpenBuild((state) => state.error);
  return (
    <>
      <BuildHeader build={build ?? listed} />
      {build ? (
        <>
          {build.plan && <PlanTasks build={build} plan={build.plan} />}
          <Timeline build={build} />
          {!isLive(build) && <Outcome build={build} />}
        </>
      ) : error ? (
        <Empty icon={FileWarning} title="This build cannot be read">
          <p>{error}</p>
        </Empty>
      ) : (
        <div className="column">
          <Loading />
        </div>
      )}
    </>
  );
}

export function BuildPane() {
  const { builds, selected } = useBuilds();
  return selected ? <Build key={selected.id} listed={selected} /> : builds && <NoBuilds />;
}
