import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
} from 'react';

interface Props<T> {
  label: string;
  items: T[];
  /** Must keep its identity between renders. */
  keyOf(item: T): string;
  selected: string | undefined;
  onSelect(key: string): void;
  /** For a click, Enter or Space, in a list where selecting does not open. */
  onOpen?(item: T): void;
  /** Where `items` are only the first of more. */
  total?: number;
  /** Hears how many rows there are down to the last one drawn. */
  onReach?(count: number): void;
  rowHeight: number;
  /** The group of an item. A heading is shown wherever it changes. */
  groupOf?(item: T): string;
  children(item: T): ReactNode;
}

/** A virtual list with one tab stop, whose selection follows the arrow keys. */
export function PickList<T>(props: Props<T>) {
  const { items, keyOf, selected, onSelect, onOpen, groupOf } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => props.rowHeight,
    getItemKey: useCallback((index: number) => keyOf(items[index] as T), [items, keyOf]),
    gap: 2,
    overscan: 6,
  });
  const current = items.findIndex((item) => keyOf(item) === selected);
  const rows = list.getVirtualItems();

  const showCurrent = useEffectEvent(() => current >= 0 && list.scrollToIndex(current));
  useEffect(() => {
    if (selected) showCurrent();
  }, [selected]);

  const reached = (rows.at(-1)?.index ?? -1) + 1;
  const reportReach = useEffectEvent((count: number) => props.onReach?.(count));
  useEffect(() => reportReach(reached), [reached]);

  function move(event: KeyboardEvent) {
    if (onOpen && current >= 0 && (event.key === 'Enter' || event.key === ' ')) {
      event.preventDefault();
      return onOpen(items[current] as T);
    }
    const moves = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: items.length - 1 };
    if (!(event.key in moves) || event.altKey) return;
    event.preventDefault();
    const item = items[moves[event.key as keyof typeof moves]];
    if (item) onSelect(keyOf(item));
  }

  return (
    <div
      ref={scroller}
      className="pick-list"
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-activedescendant={rows.some(({ index }) => index === current) ? id + current : undefined}
      onKeyDown={move}
    >
      <div className="virtual-space" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, key, start }) => {
          const item = items[index] as T;
          const previous = items[index - 1];
          const group = groupOf?.(item);
          return (
            <div key={key} ref={list.measureElement} data-index={index} style={{ top: start }}>
              {group && !(previous && groupOf?.(previous) === group) && (
                <div className="pick-heading" aria-hidden>
                  {group}
                </div>
              )}
              {/* biome-ignore lint/a11y: the list holds the focus and takes the keys */}
              <div
                id={id + index}
                role="option"
                aria-selected={index === current}
                aria-posinset={index + 1}
                aria-setsize={props.total ?? items.length}
                onClick={() => {
                  onSelect(keyOf(item));
                  onOpen?.(item);
                }}
                onContextMenu={() => onSelect(keyOf(item))}
              >
                {props.children(item)}
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}
