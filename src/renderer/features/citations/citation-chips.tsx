import { Check, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { describeFailedCitation } from '../../../core/contract/citation.ts';
import type { Entry } from '../../../core/contract/entry.ts';
import { Chips } from '../../markdown/chips.tsx';
import { showCitation } from './citation-sheet.tsx';
import './citations.css';

/** Turns each checked reference in the Markdown below into a chip. */
export function CitationChips({ id, entry, children }: { id: string; entry?: Entry; children: ReactNode }) {
  const chips = useMemo(() => {
    const { citations, turn = 0 } = entry ?? {};
    if (!citations?.length) return undefined;
    function render(label: string) {
      // One file may be quoted twice, and a quotation that fails must not hide behind one that holds.
      const same = citations?.filter((citation) => citation.label === label) ?? [];
      const citation = same.find(({ found }) => !found) ?? same[0];
      if (!citation) return label;
      return (
        <button
          type="button"
          className="citation"
          data-found={citation.found}
          title={citation.found ? `Found in ${citation.path}` : describeFailedCitation(citation)}
          aria-label={`${label}, ${citation.found ? 'found' : 'not found'}`}
          onClick={() => showCitation({ id, turn, index: citations?.indexOf(citation) ?? 0, citation })}
        >
          {citation.found ? <Check /> : <X />}
          <code>{label}</code>
          {!citation.found && <span>not found</span>}
        </button>
      );
    }
    return { labels: citations.map(({ label }) => label), render };
  }, [id, entry]);
  return <Chips value={chips}>{children}</Chips>;
}
