import { useRef } from 'react';

/**
 * Props for a dialog's popup. Focus starts on the element marked `data-autofocus`, or else on the first control.
 * It moves at once: the dialog would wait for the next frame, and the keys typed until then would be lost.
 */
export function useFirstFocus() {
  const ref = useRef<HTMLDivElement>(null);
  function initialFocus() {
    const first = ref.current?.querySelector<HTMLElement>('[data-autofocus]');
    first?.focus();
    return !first;
  }
  return { ref, initialFocus };
}
