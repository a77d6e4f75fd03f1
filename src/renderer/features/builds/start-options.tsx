import { create } from 'zustand';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { api } from '../../connection/index.ts';
import { linesOf } from '../../ui/text-field.tsx';
import { AgentFields, type Agents, ChecksField } from './fields.tsx';

const MOST_JOBS = 16;

interface Typed extends Agents {
  checks?: string;
  jobs?: number;
}

/** By build. Only what was changed is sent, so the rest stays as it is stored. */
const useTyped = create<Record<string, Typed>>(() => ({}));

export function runBuild({ id }: BuildSummary) {
  const { checks, jobs, worker, reviewer } = useTyped.getState()[id] ?? {};
  return api.builds.run({
    id,
    options: {
      checks: checks === undefined ? undefined : linesOf(checks),
      jobs,
      worker: worker?.trim(),
      reviewer: reviewer?.trim(),
    },
  });
}

const edit = (id: string, change: Typed) => useTyped.setState((all) => ({ [id]: { ...all[id], ...change } }));

export function NextChecks({ build: { id, options } }: { build: BuildSummary }) {
  const typed = useTyped((all) => all[id]?.checks);
  return (
    <ChecksField
      value={typed ?? options.checks?.join('\n') ?? ''}
      onChange={(checks) => edit(id, { checks })}
    />
  );
}

export function NextAgents({ build: { id, options } }: { build: BuildSummary }) {
  const typed = useTyped((all) => all[id]);
  return <AgentFields value={{ ...options, ...typed }} onChange={(change) => edit(id, change)} />;
}

export function StartOptions({ build }: { build: BuildSummary }) {
  const { id, options } = build;
  const typed = useTyped((all) => all[id]);
  return (
    <div className="start-options">
      <NextChecks build={build} />
      <div className="text-field">
        <label htmlFor="jobs">Tasks at once</label>
        <select
          id="jobs"
          className="field"
          value={typed?.jobs ?? options.jobs ?? 1}
          onChange={(event) => edit(id, { jobs: Number(event.target.value) })}
        >
          {Array.from({ length: MOST_JOBS }, (_, index) => index + 1).map((jobs) => (
            <option key={jobs}>{jobs}</option>
          ))}
        </select>
      </div>
      <NextAgents build={build} />
    </div>
  );
}
