import {
  defaultRangeExtractor,
  type Range,
  useVirtualizer,
  type VirtualItem,
  type Virtualizer,
} from '@tanstack/react-virtual';
import { type KeyboardEvent, useCallback, useLayoutEffect, useReducer, useRef, useState } from 'react';
import { flushSync } from 'react-dom';

const ROW_ESTIMATE = 170;
/** Within this many pixels of the end, the reader counts as being there. */
const END_SLACK = 4;
const REMEMBERED_CHATS = 50;

/** Where the reader left each chat, unless it was at the end. */
const places = new Map<string, { offset: number; sizes: VirtualItem[] }>();

export const hasPlace = (chatID: string) => places.has(chatID);

type List = Virtualizer<HTMLDivElement, Element>;

/**
 * The rows that fill the pane from the end. The list's own offset lags while they are measured, and would mount
 * many more. A row of unknown height is the last to be taken, until it has been measured.
 */
function lastRows(range: Range, { options, itemSizeCache, scrollRect }: List): Range {
  const endIndex = range.count - 1;
  let startIndex = range.count;
  for (let room = scrollRect?.height ?? 0; room >= 0 && startIndex > 0; )
    room -= itemSizeCache.get(options.getItemKey(--startIndex)) ?? Number.POSITIVE_INFINITY;
  return { ...range, startIndex, endIndex };
}

/**
 * A virtual list that opens where it was left, and follows new text only from the end.
 * Following is the reader's choice, made by scrolling, and not a distance: rows come and go
 * above the last one and the pane changes size, and neither may end it.
 * While `partial`, rows are still to come above these, and must not move them.
 */
export function useChatScroll(chatID: string, rows: { key: string }[], partial = false) {
  const scroller = useRef<HTMLDivElement>(null);
  const [place] = useState(() => places.get(chatID));
  const [following, setFollowing] = useState(!place);
  const last = useRef({ following, top: 0, partial, wantsStart: false }).current;
  const [, render] = useReducer((count: number) => count + 1, 0);
  const list: List = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? '', [rows]),
    estimateSize: () => ROW_ESTIMATE,
    initialOffset: place?.offset ?? rows.length * ROW_ESTIMATE,
    initialMeasurementsCache: place?.sizes,
    overscan: 3,
    rangeExtractor: (range) => defaultRangeExtractor(following ? lastRows(range, list) : range),
    anchorTo: last.partial && !partial ? 'end' : 'start',
    // Left alone, the list answers a row's growth after the paint, and each new line shows cut off for a frame.
    onChange(_, sync) {
      if (!sync && last.following) queueMicrotask(() => flushSync(render));
    },
  });
  // At the end there is no place to hold, and holding one would read as the reader scrolling up.
  list.shouldAdjustScrollPositionOnItemSizeChange = following ? () => false : undefined;

  const follow = useCallback(
    (on: boolean) => {
      last.following = on;
      if (on) last.wantsStart = false;
      setFollowing(on);
    },
    [last],
  );

  const onScroll = useCallback(() => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollHeight - scrollTop - clientHeight <= END_SLACK) follow(true);
    else if (scrollTop < last.top) follow(false);
    last.top = scrollTop;
  }, [follow, last]);

  const keepAtEnd = useCallback(() => {
    if (!scroller.current || !last.following) return;
    scroller.current.scrollTop = scroller.current.scrollHeight;
    last.top = scroller.current.scrollTop;
  }, [last]);

  useLayoutEffect(keepAtEnd);

  useLayoutEffect(() => {
    if (last.wantsStart) list.scrollToOffset(0);
    Object.assign(last, { partial, wantsStart: false });
  }, [partial, last, list]);

  useLayoutEffect(() => {
    const resizes = new ResizeObserver(keepAtEnd);
    if (scroller.current) resizes.observe(scroller.current);
    return () => {
      resizes.disconnect();
      places.delete(chatID);
      if (!last.following && !last.partial)
        places.set(chatID, { offset: list.scrollOffset ?? 0, sizes: list.takeSnapshot() });
      const [oldest] = places.keys();
      if (oldest && places.size > REMEMBERED_CHATS) places.delete(oldest);
    };
  }, [chatID, list, last, keepAtEnd]);

  function goToRow(index: number) {
    follow(false);
    list.scrollToIndex(index, { align: 'start' });
    // A chat that fits the pane does not scroll, and so would never be found to be at its end.
    requestAnimationFrame(onScroll);
  }

  // The browser would glide to an estimated place, and be thrown off as the rows on the way are measured.
  function onKeyDown(event: KeyboardEvent) {
    const key = event.metaKey ? { ArrowUp: 'Home', ArrowDown: 'End' }[event.key] : event.key;
    if ((key !== 'Home' && key !== 'End') || event.shiftKey || event.target instanceof HTMLTextAreaElement)
      return;
    event.preventDefault();
    if (key === 'End') follow(true);
    else if (scroller.current?.scrollTop) {
      follow(false);
      scroller.current.scrollTop = 0;
      last.wantsStart = partial;
    }
  }

  return { scroller, list, following, follow, goToRow, handlers: { onScroll, onKeyDown } };
}
