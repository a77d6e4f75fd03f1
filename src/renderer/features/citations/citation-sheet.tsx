import { Check } from 'lucide-react';
import { useCallback } from 'react';
import { create } from 'zustand';
import type { Citation } from '../../../core/contract/citation.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { useShortPath } from '../../shell/host.ts';
import { Loading, Note } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { useLoaded } from '../../ui/use-loaded.ts';

interface Cited {
  id: string;
  turn: number;
  index: number;
  citation: Citation;
}

/** Kept apart from the chip, whose row may scroll out of the list while this is open. */
const useCited = create<{ cited?: Cited; open: boolean }>(() => ({ open: false }));

export const showCitation = (cited: Cited) => useCited.setState({ cited, open: true });

function Lines({ id, turn, index, citation: { line = 0, endLine = line } }: Cited) {
  const shortPath = useShortPath();
  const { value, error } = useLoaded(
    useCallback(() => api.debates.readCitation({ id, turn, index }), [id, turn, index]),
  );
  if (!value) return error ? <Note warning>{messageOf(error)}</Note> : <Loading />;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <pre className="excerpt" tabIndex={0}>
        {value.lines.map((text, offset) => {
          const number = value.firstLine + offset;
          const Row = number >= line && number <= endLine ? 'mark' : 'span';
          return <Row key={number} data-line={number}>{`${text}\n`}</Row>;
        })}
      </pre>
      <p className="soft cut">{shortPath(value.path)}, as it is now</p>
    </>
  );
}

export function CitationSheet() {
  const { cited, open } = useCited();
  if (!cited) return null;
  const { label, found, reason, quote, path } = cited.citation;
  return (
    <Sheet open={open} onClose={() => useCited.setState({ open: false })} title={label}>
      <div className="sheet-body stack">
        {found ? (
          <Note icon={Check}>
            {quote ? 'These words are in the file.' : 'The file has these lines.'} Whether they bear out the
            claim is for you to judge.
          </Note>
        ) : (
          <Note warning>Not found: {reason}.</Note>
        )}
        {quote && <p>“{quote}”</p>}
        {path && <Lines {...cited} />}
      </div>
    </Sheet>
  );
}
