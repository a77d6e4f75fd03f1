import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { patternFor } from '../../ui/words.ts';
import { type Jump, type JumpTarget, useJump } from './jump.ts';
import type { Row } from './rows.ts';
import type { Debate } from './store.ts';

const MOST_MARKS = 2000;
/** Rows are measured as they mount, so the list takes a few frames to come to rest. */
const SETTLE_MS = 150;

function rowOf(target: JumpTarget, rows: Row[], { entries }: Debate): number {
  if (typeof target === 'string') return rows.findIndex(({ type }) => type === target);
  return rows.findIndex((row) => row.type === 'turn' && entries[row.index]?.turn === target.turn);
}

function rangesIn(root: Element, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && ranges.length < MOST_MARKS; node = walker.nextNode()) {
    for (const match of node.textContent?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      if (ranges.push(range) === MOST_MARKS) break;
    }
  }
  return ranges;
}

/** Marks the phrases in whichever rows are mounted, without touching what React rendered. */
function useMarks(scroller: RefObject<HTMLElement | null>, phrases: string[] | undefined): void {
  useEffect(() => {
    const [root, pattern] = [scroller.current, phrases && patternFor(phrases, 'g')];
    if (!root || !pattern) return;
    const mark = () => CSS.highlights.set('found', new Highlight(...rangesIn(root, pattern)));
    const observer = new MutationObserver(mark);
    observer.observe(root, { childList: true, subtree: true, characterData: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete('found');
    };
  }, [scroller, phrases]);
}

interface Scrolling {
  scroller: RefObject<HTMLElement | null>;
  goToRow(index: number): void;
}

/** Takes the reader to the turn that a link, a search or Find asks for. Gives the row to flash. */
export function useJumps(debate: Debate, rows: Row[], { scroller, goToRow }: Scrolling) {
  const jump = useJump((state) => (state.jump?.id === debate.id && !debate.partial ? state.jump : undefined));
  const [arrived, setArrived] = useState<{ index: number; phrases: string[] }>();
  useMarks(scroller, arrived?.phrases);

  const go = useEffectEvent(({ target, phrases }: Jump) => {
    const index = rowOf(target, rows, debate);
    useJump.setState({ jump: undefined });
    setArrived({ index, phrases });
    if (index >= 0) goToRow(index);
  });
  useEffect(() => jump && go(jump), [jump]);

  // In a long turn the words may be screens below its start.
  useEffect(() => {
    const timer = setTimeout(() => {
      const [root, pattern] = [scroller.current, arrived && patternFor(arrived.phrases, 'g')];
      const row = root?.querySelector(`[data-index="${arrived?.index}"]`);
      const words = row && pattern && rangesIn(row, pattern)[0]?.getBoundingClientRect();
      const below = root && words ? words.bottom - root.getBoundingClientRect().bottom : 0;
      if (root && below > 0) root.scrollTop += below + root.clientHeight / 2;
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [arrived, scroller]);

  return { flashed: arrived?.index, clearMarks: () => setArrived(undefined) };
}
