import { useEffect, useEffectEvent } from 'react';
import { desktop } from '../../connection/desktop.ts';

/** Hears of folders dropped anywhere on the window while mounted. Only the desktop app is told their paths. */
export function useDroppedPaths(onDrop: (paths: string[]) => void): void {
  const hear = useEffectEvent((event: DragEvent) => {
    if (!desktop || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // A file among them is refused like any path that is no folder, with the reason.
    if (event.type === 'drop')
      onDrop([...event.dataTransfer.files].flatMap((file) => desktop?.pathOf(file) || []));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const)
      window.addEventListener(type, (event) => hear(event), listening);
    return () => listening.abort();
  }, []);
}
