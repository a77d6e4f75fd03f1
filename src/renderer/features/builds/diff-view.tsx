import { FileDiff, FileWarning } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { Diff } from '../../ui/diff.tsx';
import { diffRows } from '../../ui/diff-rows.ts';
import { Empty, Loading } from '../../ui/notes.tsx';
import { stepsOf, useOpenBuild } from './open-build.ts';
import { isOver } from './store.ts';

export function DiffView({ build }: { build: BuildSummary }) {
  const { id, status } = build;
  const ended = useOpenBuild(({ timeline }) => stepsOf(timeline).filter(({ end }) => end).length);
  // The last diff stays while the next one loads, and so does the reader's place in it.
  const [{ diff, error }, setLoaded] = useState<{ diff?: string; error?: string }>({});
  // The files may have changed whenever a step ends, or the status changes.
  useEffect(() => {
    let wanted = true;
    api.builds.diff({ id }).then(
      (text) => wanted && setLoaded({ diff: text }),
      (failure) => wanted && setLoaded({ error: messageOf(failure) }),
    );
    return () => {
      wanted = false;
    };
  }, [id, status, ended]);
  const rows = useMemo(() => diffRows(diff ?? ''), [diff]);

  if (error) {
    return (
      <Empty icon={FileWarning} title="The diff cannot be shown">
        <p>{error}</p>
      </Empty>
    );
  }
  if (diff === undefined) return <Loading />;
  if (diff) return <Diff rows={rows} />;
  return (
    <Empty icon={FileDiff} title={isOver(build) ? 'No changes left' : 'No changes yet'}>
      <p>{isOver(build) ? `This build was ${status}.` : 'What the worker changes appears here, by file.'}</p>
    </Empty>
  );
}
