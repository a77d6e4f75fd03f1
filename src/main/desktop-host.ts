import { resolve } from 'node:path';
import { BrowserWindow, dialog, type OpenDialogOptions, shell } from 'electron';
import type { Host } from '../core/api/host.ts';

export const desktopHost: Host = {
  async pickFolders() {
    const options: OpenDialogOptions = {
      title: 'Choose support folders',
      properties: ['openDirectory', 'multiSelections'],
    };
    const window = BrowserWindow.getFocusedWindow();
    const choice = await (window ? dialog.showOpenDialog(window, options) : dialog.showOpenDialog(options));
    return choice.canceled ? [] : choice.filePaths;
  },

  async reveal(path) {
    shell.showItemInFolder(resolve(path));
  },

  trash: (path) => shell.trashItem(resolve(path)),
};
