import { FileText } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Entry } from '../../../core/contract/entry.ts';
import { artifactName } from '../artifacts/files.ts';
import { showArtifact } from '../artifacts/store.ts';
import type { Debate } from './store.ts';

const AT_FIRST = 8;

/** Chips for the files of a turn that still exist. */
export function Attachments({ debate: { id, artifacts }, entry }: { debate: Debate; entry: Entry }) {
  const [limit, setLimit] = useState(AT_FIRST);
  const paths = useMemo(() => {
    if (entry.attachments.length === 0) return [];
    const existing = new Set(artifacts.map(({ path }) => path));
    return [...new Set(entry.attachments.map(({ path }) => path))].filter((path) => existing.has(path));
  }, [entry, artifacts]);

  if (paths.length === 0) return null;
  return (
    <div className="row wrap">
      {paths.slice(0, limit).map((path) => (
        <button key={path} type="button" className="chip" onClick={() => showArtifact(id, path)}>
          <FileText />
          <span className="cut">{artifactName(path)}</span>
        </button>
      ))}
      {paths.length > limit && (
        <button type="button" className="chip soft" onClick={() => setLimit(paths.length)}>
          {paths.length - limit} more
        </button>
      )}
    </div>
  );
}
