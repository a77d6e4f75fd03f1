import { useVirtualizer } from '@tanstack/react-virtual';
import { FileDiff, FileWarning } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { plural } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { Empty, Loading } from '../../ui/notes.tsx';
import { type DiffFile, type DiffRow, diffRows } from './diff-rows.ts';
import { stepsOf, useOpenBuild } from './open-build.ts';
import { isOver } from './store.ts';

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

function Lines({ diff }: { diff: string }) {
  const rows = useMemo(() => diffRows(diff), [diff]);
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 20,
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

  if (error) {
    return (
      <Empty icon={FileWarning} title="The diff cannot be shown">
        <p>{error}</p>
      </Empty>
    );
  }
  if (diff === undefined) return <Loading />;
  if (diff) return <Lines diff={diff} />;
  return (
    <Empty icon={FileDiff} title={isOver(build) ? 'No changes left' : 'No changes yet'}>
      <p>{isOver(build) ? `This build was ${status}.` : 'What the worker changes appears here, by file.'}</p>
    </Empty>
  );
}
