import { create } from 'zustand';

interface Artifacts {
  hidden: boolean;
  /** The path picked in each chat. Until there is one, the newest file is shown. */
  picked: Record<string, string>;
}

export const useArtifacts = create<Artifacts>(() => ({ hidden: false, picked: {} }));

export const toggleArtifacts = () => useArtifacts.setState(({ hidden }) => ({ hidden: !hidden }));

export const showArtifact = (chatID: string, path: string) =>
  useArtifacts.setState(({ picked }) => ({ hidden: false, picked: { ...picked, [chatID]: path } }));
