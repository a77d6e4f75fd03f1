// What passes between the desktop app's page and its main process, besides the API.
import type { CommandID } from './commands.ts';

export const channels = {
  /** Its message carries a port, over which the whole API runs. */
  connect: 'riff:connect',
  /** To the page: a command was chosen from a menu. */
  command: 'riff:command',
  /** From the page: the commands that apply now. */
  offer: 'riff:offer',
  /** From the page: bring my window to the front. */
  show: 'riff:show',
} as const;

/** The preload puts this on the page as `riffDesktop`. */
export interface DesktopBridge {
  platform: string;
  onCommand(listener: (id: CommandID) => void): void;
  offerCommands(ids: CommandID[]): void;
  showWindow(): void;
  /** Empty for a file that is not on the disk. */
  pathOf(file: File): string;
}

/** The end of the page's address that opens it on one debate. */
export const debateHash = (id: string) => `#${new URLSearchParams({ debate: id })}`;
export const debateInHash = (hash: string) => new URLSearchParams(hash.slice(1)).get('debate');
