import { app, BrowserWindow } from 'electron';
import type { Riff } from '../core/api/riff.ts';
import { openWindow } from './window.ts';

/** Holds the process until every debate has saved its turn and every agent has exited. */
export function closeBeforeQuit(riff: Riff): void {
  let isClosing = false;
  app.on('will-quit', (event) => {
    event.preventDefault();
    if (isClosing) return;
    isClosing = true;
    void riff
      .close()
      .catch(console.error)
      .then(() => app.exit());
  });
}

/** A Mac app outlives its windows, and its debates go on. Elsewhere Electron quits with the last window. */
export function reopenFromDock(): void {
  if (process.platform !== 'darwin') return;
  app.on('window-all-closed', () => {});
  app.on('activate', () => {
    if (BrowserWindow.getAllWindows().length === 0) openWindow();
  });
}
