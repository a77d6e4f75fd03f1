import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import {
  type CommandID,
  commands,
  formatShortcut,
  type KeyPress,
  matchesShortcut,
} from '../../core/contract/commands.ts';

/** The keyboard's platform, which under `riff ui` need not be the core's. */
const isMac = navigator.userAgent.includes('Mac');

export function shortcutOf(id: CommandID): string | undefined {
  const { shortcut } = commands[id];
  return shortcut && formatShortcut(shortcut, isMac);
}

export function isPressOf(id: CommandID, press: KeyPress): boolean {
  const { shortcut } = commands[id];
  return shortcut !== undefined && matchesShortcut(shortcut, press, isMac);
}

export const isCoveredBySheet = () => document.querySelector('.sheet') !== null;

/** The commands that apply right now. */
export const useOfferedCommands = create<Partial<Record<CommandID, () => void>>>(() => ({}));

/** Gives a command its meaning while the component is mounted: in the palette, and by key unless a sheet covers it. */
export function useCommand(id: CommandID, run: (() => void) | undefined): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!run || event.defaultPrevented || !isPressOf(id, event) || isCoveredBySheet()) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  const offered = run !== undefined;
  const runLatest = useEffectEvent(() => run?.());
  useEffect(() => {
    if (!offered) return;
    useOfferedCommands.setState({ [id]: () => runLatest() });
    return () => useOfferedCommands.setState({ [id]: undefined });
  }, [id, offered]);
}
