import { FolderOpen, GitMerge, Play, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { totalUsage } from '../../../core/contract/entry.ts';
import { formatUsage } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { useShortPath } from '../../shell/host.ts';
import { MainHeader } from '../../shell/main-header.tsx';
import { Button } from '../../ui/button.tsx';
import { BuildStatus } from './build-list.tsx';
import { DiscardSheet } from './discard-sheet.tsx';
import { stepsOf, useOpenBuild } from './open-build.ts';
import { runBuild } from './start-options.tsx';
import { canMerge, canRun, isLive, isOver } from './store.ts';

function Facts({ build }: { build: BuildSummary }) {
  const shortPath = useShortPath();
  const spent = useOpenBuild(({ timeline }) => {
    const usage = totalUsage(stepsOf(timeline).map(({ end }) => end ?? {}));
    return usage && formatUsage(usage);
  });
  const facts = [spent, build.branch, shortPath(build.repo)].filter(Boolean).join(' · ');
  return (
    <p className="soft cut" title={facts}>
      <span role="status">
        <BuildStatus build={build} />
      </span>{' '}
      · {facts}
    </p>
  );
}

export function BuildHeader({ build }: { build: BuildSummary }) {
  const { id, title, status } = build;
  const [discarding, setDiscarding] = useState(false);
  return (
    <MainHeader title={title} facts={<Facts build={build} />}>
      {isLive(build) && (
        <Button icon={Square} onClick={() => api.builds.stop({ id })}>
          Stop
        </Button>
      )}
      {canRun(build) && (
        <Button look="primary" icon={Play} onClick={() => runBuild(build)}>
          {status === 'ready' ? 'Start' : 'Resume'}
        </Button>
      )}
      {canMerge(build) && (
        <Button look="primary" icon={GitMerge} onClick={() => api.builds.merge({ id })}>
          Merge
        </Button>
      )}
      <Button icon={FolderOpen} label="Open the folder" onClick={() => api.builds.reveal({ id })} />
      {!isLive(build) && !isOver(build) && (
        <Button icon={Trash2} label="Discard…" onClick={() => setDiscarding(true)} />
      )}
      {discarding && <DiscardSheet build={build} onClose={() => setDiscarding(false)} />}
    </MainHeader>
  );
}
