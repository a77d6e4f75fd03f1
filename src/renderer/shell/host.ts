import { create } from 'zustand';
import type { HostInfo } from '../../core/contract/api.ts';

export const useHost = create<Partial<HostInfo>>(() => ({}));

/** Returns a function that shows a path from `~` where it can. */
export function useShortPath(): (path: string) => string {
  const home = useHost((host) => host.userHome);
  return (path) =>
    home && path.startsWith(home) && /^([\\/]|$)/.test(path.slice(home.length))
      ? `~${path.slice(home.length)}`
      : path;
}

/** The same for the paths in one of Riff's messages. */
export function useShortPathsIn(message: string): string {
  const home = useHost((host) => host.userHome);
  return home ? message.replaceAll(` ${home}/`, ' ~/') : message;
}
