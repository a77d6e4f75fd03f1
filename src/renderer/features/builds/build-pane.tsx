import { CircleCheck, CirclePause, FileWarning, Plus } from 'lucide-react';
import { type BuildSummary, buildStatusLabels } from '../../../core/contract/build.ts';
import { commands } from '../../../core/contract/commands.ts';
import { Button } from '../../ui/button.tsx';
import { Empty, Loading, WithCode } from '../../ui/notes.tsx';
import { BuildHeader } from './build-header.tsx';
import { openNewBuild } from './new-build-sheet.tsx';
import { stepsOf, useOpenBuild } from './open-build.ts';
import { PlanTasks } from './plan-tasks.tsx';
import { canMerge, isLive, useBuilds } from './store.ts';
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

const MessageCard = ({ build: { status, message = '' } }: { build: BuildSummary }) => (
  <section
    className="paused build-message card stack column"
    data-status={status}
    aria-label={buildStatusLabels[status]}
  >
    <div className="row">
      {status === 'merged' ? (
        <CircleCheck className="build-status" data-status="approved" />
      ) : (
        <CirclePause className="warn" />
      )}
      <h2>{buildStatusLabels[status]}</h2>
    </div>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
    <p tabIndex={0}>
      <WithCode text={message} />
    </p>
  </section>
);

function ApprovedCard({ build: { branch } }: { build: BuildSummary }) {
  const checked = useOpenBuild(({ timeline }) => stepsOf(timeline).some(({ kind }) => kind === 'check'));
  return (
    <section
      className="paused build-message card stack column"
      data-status="approved"
      aria-label="Ready to merge"
    >
      <div className="row wrap">
        <CircleCheck className="build-status" data-status="approved" />
        <h2>Ready to merge</h2>
        {!checked && <span className="soft warn">Reviewed, but no checks were run</span>}
      </div>
      <p>
        The work is on <code>{branch}</code>. Your checkout changes only when you choose Merge.
      </p>
    </section>
  );
}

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
          {build.message && !isLive(build) && <MessageCard build={build} />}
          {!build.message && canMerge(build) && <ApprovedCard build={build} />}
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
