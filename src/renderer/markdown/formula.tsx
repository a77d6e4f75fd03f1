// Loaded on demand, with its fonts.
import katex from 'katex';
import { useLayoutEffect, useRef } from 'react';
import 'katex/dist/katex.min.css';

/** Without `trust`, KaTeX makes no link, image or style. The limits keep a formula from covering the page. */
const bounds = { trust: false, maxSize: 10, maxExpand: 200, strict: false } as const;
const LONGEST = 5000;

export default function Formula({ tex, display }: { tex: string; display: boolean }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    try {
      if (tex.length > LONGEST) throw new RangeError('Too long to set.');
      katex.render(tex, holder.current, { ...bounds, displayMode: display });
    } catch {
      holder.current.textContent = tex;
    }
  }, [tex, display]);
  return <span ref={holder} className={display ? 'formula display' : 'formula'} />;
}
