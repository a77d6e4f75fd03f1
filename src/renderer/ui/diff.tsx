import { useVirtualizer } from '@tanstack/react-virtual';
import { useDeferredValue, useMemo, useRef } from 'react';
import { plural } from '../../core/contract/format.ts';
import type { DiffFile, DiffRow } from './diff-rows.ts';
import './diff.css';

const LINE_HEIGHT = 19;
/** A minified file's one line would otherwise be a row many screens tall. */
const LINE_CHARS = 2000;

const FileLine = ({ file }: { file: DiffFile }) => (
  <>
    <span className="grow cut" title={file.name}>
      {file.name}
    </span>
    <span className="added">+{file.additions}</span>
    <span className="removed">−{file.deletions}</span>
  </>
);

function Row({ row }: { row: DiffRow }) {
  if (row.type === 'file') {
    return (
      <h3 className="diff-file row">
        <FileLine file={row} />
      </h3>
    );
  }
  const more = row.text.length - LINE_CHARS;
  return (
    <div className="diff-line" data-type={row.type}>
      <span aria-hidden>{row.line}</span>
      <code>
        {row.text.slice(0, LINE_CHARS)}
        {more > 0 && <i className="soft"> and {plural(more, 'more character')}</i>}
      </code>
    </div>
  );
}

/** Fills what is left of a flex column. */
export function Diff(props: { rows: DiffRow[] }) {
  // Not in the task that opens the sheet around it.
  const rows = useDeferredValue(props.rows, []);
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  // Kept from one render to the next, since scrolling renders on every frame.
  const files = useMemo(
    () =>
      rows
        .filter((row) => row.type === 'file')
        .map((file) => (
          <button
            key={file.index}
            type="button"
            className="row"
            onClick={() => list.scrollToIndex(file.index, { align: 'start' })}
          >
            <FileLine file={file} />
          </button>
        )),
    [rows, list],
  );
  return (
    <>
      {files.length > 1 && <div className="diff-files">{files}</div>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section ref={scroller} className="diff" aria-label="Changed lines" tabIndex={0}>
        <div className="virtual-space" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            <div key={key} ref={list.measureElement} data-index={index} style={{ top: start }}>
              <Row row={rows[index] as DiffRow} />
            </div>
          ))}
        </div>
      </section>
    </>
  );
}
