import { create } from 'zustand';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { api } from '../../connection/index.ts';
import { linesOf } from '../../ui/text-field.tsx';
import { ChecksField } from './fields.tsx';

const MOST_JOBS = 16;

interface Typed {
  checks?: string;
  jobs?: number;
}

/** By build. Only what was changed is sent, so the rest stays as it is stored. */
const useTyped = create<Record<string, Typed>>(() => ({}));

export function runBuild({ id }: BuildSummary) {
  const { checks, jobs } = useTyped.getState()[id] ?? {};
  return api.builds.run({
    id,
    options: { checks: checks === undefined ? undefined : linesOf(checks), jobs },
  });
}

export function StartOptions({ build: { id, options } }: { build: BuildSummary }) {
  const typed = useTyped((all) => all[id]);
  const edit = (change: Typed) => useTyped.setState({ [id]: { ...typed, ...change } });
  return (
    <div className="start-options">
      <ChecksField
        value={typed?.checks ?? options.checks?.join('\n') ?? ''}
        onChange={(checks) => edit({ checks })}
      />
      <div className="text-field">
        <label htmlFor="jobs">Tasks at once</label>
        <select
          id="jobs"
          className="field"
          value={typed?.jobs ?? options.jobs ?? 1}
          onChange={(event) => edit({ jobs: Number(event.target.value) })}
        >
          {Array.from({ length: MOST_JOBS }, (_, index) => index + 1).map((jobs) => (
            <option key={jobs}>{jobs}</option>
          ))}
        </select>
      </div>
    </div>
  );
}
