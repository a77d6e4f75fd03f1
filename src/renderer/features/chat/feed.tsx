import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import type { useChatScroll } from './use-chat-scroll.ts';

interface Props<T> {
  label: string;
  rows: T[];
  scrolling: ReturnType<typeof useChatScroll>;
  flashed?: number;
  /** Floats over the rows. */
  overlay?: ReactNode;
  children(row: T): ReactNode;
}

/** The rows of a transcript or a timeline, and the way back to the latest. */
export function Feed<T>({ label, rows, scrolling, flashed, overlay, children }: Props<T>) {
  const { scroller, list, following, follow, handlers } = scrolling;

  function jumpToLatest() {
    follow(true);
    scroller.current?.focus({ preventScroll: true });
  }

  return (
    <div className="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section ref={scroller} aria-label={label} tabIndex={0} {...handlers}>
        <div className="virtual-space column" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            <div
              key={key}
              ref={list.measureElement}
              className="chat-row"
              data-index={index}
              data-flashed={index === flashed || undefined}
              style={{ top: start }}
            >
              {children(rows[index] as T)}
            </div>
          ))}
        </div>
      </section>
      {overlay}
      {!following && (
        <Button className="jump" icon={ArrowDown} onClick={jumpToLatest}>
          Jump to latest
        </Button>
      )}
    </div>
  );
}
