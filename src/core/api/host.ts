/** What only the desktop or the operating system can do. Electron and the terminal each provide one. */
export interface Host {
  /** Absent where no dialog can be shown. Resolves to no folders when cancelled. */
  pickFolders?(): Promise<string[]>;
  /** Shows a file or folder in the file manager, without opening or running it. */
  reveal(path: string): Promise<void>;
  trash(path: string): Promise<void>;
}
