import { useState } from 'react';
import { usePanelRef } from 'react-resizable-panels';
import { narrow } from './use-room-for-chat.ts';

const KEY = 'riff.sidebar';
const usual = narrow.matches ? 210 : 268;
const wanted = () => Number(localStorage.getItem(KEY)) || usual;

/** Each set of panes has a layout of its own, in percentages, so the sidebar would jump from one view to the next. */
export function useSidebarWidth() {
  const panelRef = usePanelRef();
  const [defaultSize] = useState(wanted);
  function afterLayout(byUser: boolean): void {
    // Once it has been drawn, since the width is read from the page.
    requestAnimationFrame(() => {
      const width = panelRef.current?.getSize().inPixels;
      if (width === undefined) return;
      if (byUser) localStorage.setItem(KEY, String(width));
      else if (Math.abs(width - wanted()) > 1) panelRef.current?.resize(wanted());
    });
  }
  return { panelRef, defaultSize, afterLayout };
}
