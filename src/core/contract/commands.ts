export interface Command {
  label: string;
  /**
   * Modifiers and a `KeyboardEvent.key`, joined by `+`. `Mod` is ⌘ on a Mac and Ctrl elsewhere.
   * A browser keeps some keys from the page (Mod+N, Mod+T, Mod+W), so none of those is used.
   */
  shortcut?: string;
}

const table = {
  'new-chat': { label: 'New chat', shortcut: 'Mod+Shift+O' },
  'new-build': { label: 'New build' },
  'new-task': { label: 'New task' },
  'new-window': { label: 'Open in a new window' },
  search: { label: 'Search everything', shortcut: 'Mod+K' },
  find: { label: 'Find in this chat', shortcut: 'Mod+F' },
  message: { label: 'Write a message', shortcut: 'Mod+I' },
  run: { label: 'Start or resume', shortcut: 'Mod+Enter' },
  pause: { label: 'Pause after this turn' },
  stop: { label: 'Stop', shortcut: 'Mod+.' },
  verdict: { label: 'Ask for the verdict' },
  more: { label: 'One more round' },
  'edit-setup': { label: 'Edit the set-up…' },
  fork: { label: 'Fork the set-up' },
  'save-template': { label: 'Save as template…' },
  'export-md': { label: 'Export as Markdown' },
  'export-html': { label: 'Export as HTML' },
  'export-json': { label: 'Export as JSON' },
  'previous-chat': { label: 'Previous chat', shortcut: 'Alt+ArrowUp' },
  'next-chat': { label: 'Next chat', shortcut: 'Alt+ArrowDown' },
  rename: { label: 'Rename', shortcut: 'F2' },
  reveal: { label: 'Show in folder' },
  delete: { label: 'Move to trash' },
  'show-debates': { label: 'Go to debates', shortcut: 'Mod+1' },
  'show-builds': { label: 'Go to builds', shortcut: 'Mod+2' },
  'show-board': { label: 'Go to the board', shortcut: 'Mod+3' },
  'toggle-artifacts': { label: 'Show or hide artifacts', shortcut: 'Mod+J' },
  demo: { label: 'Watch the demo' },
  settings: { label: 'Settings', shortcut: 'Mod+,' },
} satisfies Record<string, Command>;

export type CommandID = keyof typeof table;
export const commands: Record<CommandID, Command> = table;
export const commandIDs = Object.keys(table) as CommandID[];

export interface KeyPress {
  key: string;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
}

export function matchesShortcut(shortcut: string, press: KeyPress, isMac: boolean): boolean {
  const parts = shortcut.split('+');
  const mod = parts.includes('Mod');
  return (
    press.key.toLowerCase() === parts.at(-1)?.toLowerCase() &&
    press.metaKey === (mod && isMac) &&
    press.ctrlKey === (mod && !isMac) &&
    press.altKey === parts.includes('Alt') &&
    press.shiftKey === parts.includes('Shift')
  );
}

const keySigns: Record<string, string> = { ArrowUp: '↑', ArrowDown: '↓' };
const macSigns: Record<string, string> = { ...keySigns, Enter: '↵', Mod: '⌘', Shift: '⇧', Alt: '⌥' };
const otherSigns: Record<string, string> = { ...keySigns, Mod: 'Ctrl' };

export const formatShortcut = (shortcut: string, isMac: boolean) =>
  shortcut
    .split('+')
    .map((part) => (isMac ? macSigns : otherSigns)[part] ?? part)
    .join(isMac ? '' : '+');
