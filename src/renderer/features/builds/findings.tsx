import { ListChecks } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import type { Finding, Step } from '../../../core/contract/build.ts';
import { Empty, WithCode } from '../../ui/notes.tsx';
import { stepsOf, useOpenBuild } from './open-build.ts';

const stateOf = ({ status, blocking }: Finding) =>
  status === 'fixed' ? 'Fixed' : blocking ? 'Open' : 'Suggestion';

export const FindingList = ({ findings }: { findings: Finding[] }) => (
  <ul className="findings">
    {findings.map((finding) => (
      <li key={finding.id} data-state={stateOf(finding)}>
        <div className="row wrap">
          <b>{finding.id}</b>
          <span className="finding-state">
            {stateOf(finding)}
            {finding.status === 'open' && finding.reviews > 1 && ` for ${finding.reviews} reviews`}
          </span>
          <code className="soft cut" title={finding.where}>
            {finding.where}
          </code>
        </div>
        <p>
          <WithCode text={finding.text} />
        </p>
      </li>
    ))}
  </ul>
);

/** The last step for each key. A step without one is left out. */
export const useLatestSteps = (keyOf: (step: Step) => string | undefined) =>
  useOpenBuild(
    useShallow(({ timeline }) => {
      const latest = new Map(stepsOf(timeline).map((step) => [keyOf(step), step]));
      latest.delete(undefined);
      return [...latest.values()];
    }),
  );

export function Findings() {
  const reviews = useLatestSteps(({ end, taskID = '' }) => (end?.findings?.length ? taskID : undefined));
  if (reviews.length === 0) {
    return (
      <Empty icon={ListChecks} title="No findings">
        <p>What the reviewer wants changed appears here.</p>
      </Empty>
    );
  }
  return reviews.map(({ id, taskID, end }) => (
    <div key={id} className="stack">
      {taskID && <h3 className="soft">Task {taskID}</h3>}
      <FindingList findings={end?.findings ?? []} />
    </div>
  ));
}
