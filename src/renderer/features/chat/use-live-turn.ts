import { type RefObject, useEffect, useRef, useState } from 'react';
import { shallow } from 'zustand/shallow';
import type { LiveTurn } from '../../../core/contract/live-turn.ts';
import { useChat } from './store.ts';

/** About three lines. */
const UNSEEN_STEP = 250;

const grewALittle = ({ text: before, ...was }: LiveTurn, { text, ...is }: LiveTurn) =>
  text.length > before.length && text.length < before.length + UNSEEN_STEP && shallow(was, is);

/**
 * The turn in flight at that place, if there is one. While its element is out of sight its text moves in steps,
 * so that roles who speak at once cost each frame only what can be seen.
 */
export function useLiveTurn(place: number, element: RefObject<Element | null>): LiveTurn | undefined {
  const [unseen, setUnseen] = useState(false);
  const shown = useRef<LiveTurn>(undefined);
  const turn = useChat(({ live }) => {
    const latest = live[place];
    return unseen && latest && shown.current && grewALittle(shown.current, latest) ? shown.current : latest;
  });
  useEffect(() => {
    shown.current = turn;
  });

  const isLive = Boolean(turn);
  useEffect(() => {
    if (!isLive || !element.current) return;
    const observer = new IntersectionObserver((changes) => setUnseen(!changes.at(-1)?.isIntersecting));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [isLive, element]);
  return turn;
}
