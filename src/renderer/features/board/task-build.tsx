import { GitBranch, GitMerge } from 'lucide-react';
import type { BoardTask } from '../../../core/contract/board.ts';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { canMerge, selectBuild, useBuilds } from '../builds/store.ts';

export const useBuildOf = (task: BoardTask) =>
  useBuilds(({ builds }) => builds?.find(({ id }) => id === task.build_id));

function whereabouts(build: BuildSummary): string {
  if (build.status === 'merged') return 'It has been merged.';
  if (build.status === 'discarded') return 'It was discarded.';
  return build.branch ? 'On a branch, and not merged yet.' : 'It has no branch to merge.';
}

export function TaskBuild({ task }: { task: BoardTask }) {
  const build = useBuildOf(task);
  if (!build) return <p className="soft">Its build is no longer listed.</p>;
  const { id } = build;
  return (
    <>
      <p className="soft">{whereabouts(build)}</p>
      <div className="row wrap">
        {task.status === 'done' && canMerge(build) && (
          <Button look="primary" icon={GitMerge} onClick={() => api.builds.merge({ id })}>
            Merge
          </Button>
        )}
        <Button icon={GitBranch} onClick={() => selectBuild(id)}>
          Open the build
        </Button>
      </div>
    </>
  );
}
