import { useLayoutEffect, useSyncExternalStore } from 'react';
import { useArtifacts } from '../features/artifacts/store.ts';
import { useChat } from '../features/chat/store.ts';

export const narrow = matchMedia('(width < 1200px)');

function onResize(notify: () => void) {
  narrow.addEventListener('change', notify);
  return () => narrow.removeEventListener('change', notify);
}

/** A narrow window has no room for an empty pane, so the artifacts wait for their first file. */
export function useRoomForChat(): void {
  const isNarrow = useSyncExternalStore(onResize, () => narrow.matches);
  const hasFiles = useChat(({ debate }) => Boolean(debate?.artifacts.length));
  const givesWay = isNarrow && !hasFiles;
  useLayoutEffect(() => {
    if (!givesWay || useArtifacts.getState().hidden) return;
    useArtifacts.setState({ hidden: true });
    return () => useArtifacts.setState({ hidden: false });
  }, [givesWay]);
}
