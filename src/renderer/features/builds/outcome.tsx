import { CircleCheck, CirclePause, CircleX } from 'lucide-react';
import { type BuildSummary, buildStatusLabels } from '../../../core/contract/build.ts';
import { useShortPathsIn } from '../../shell/host.ts';
import { WithCode } from '../../ui/notes.tsx';
import { stepsOf, useOpenBuild } from './open-build.ts';
import { NextAgents, NextChecks } from './start-options.tsx';
import { canMerge, canRun } from './store.ts';

/** How a build that is not running stands, and what is left for the user to do. */
export function Outcome({ build }: { build: BuildSummary }) {
  const { status, branch } = build;
  const checked = useOpenBuild(({ timeline }) => stepsOf(timeline).some(({ kind }) => kind === 'check'));
  const awaitsMerge = canMerge(build);
  const mergeHint = `The work is on \`${branch}\`. Your checkout changes only when you choose Merge.`;
  const message = useShortPathsIn(build.message ?? (awaitsMerge ? mergeHint : ''));
  if (!message) return null;
  const title = awaitsMerge ? 'Ready to merge' : buildStatusLabels[status];
  const isGood = status === 'approved' || status === 'merged';
  const Icon = isGood ? CircleCheck : status === 'failed' ? CircleX : CirclePause;
  return (
    <section className="paused build-message card stack column" data-status={status} aria-label={title}>
      <div className="row wrap">
        <Icon className="build-status" data-status={isGood ? 'approved' : status} />
        <h2>{title}</h2>
        {awaitsMerge && !checked && <span className="soft warn">Reviewed, but no checks were run</span>}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <p tabIndex={0}>
        <WithCode text={message} />
      </p>
      {/* A mistyped check fails every attempt, and a usage limit outlasts a resume. A plan has these under its tasks. */}
      {canRun(build) && !build.plan && checked && <NextChecks build={build} />}
      {status === 'paused' && !build.plan && <NextAgents build={build} />}
    </section>
  );
}
