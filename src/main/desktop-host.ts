import { dirname, resolve } from 'node:path';
import { dialog, shell } from 'electron';
import type { Host } from '../core/api/host.ts';
import { userHome } from '../core/system/home.ts';
import { showWindow } from './window.ts';

/** Where the picker opens. Left to itself, Electron opens it in Downloads every time. */
let defaultPath = userHome(process.env);

export const desktopHost: Host = {
  async pickFolders() {
    const { canceled, filePaths } = await dialog.showOpenDialog(showWindow(), {
      title: 'Choose support folders',
      defaultPath,
      properties: ['openDirectory', 'multiSelections'],
    });
    if (canceled || !filePaths[0]) return [];
    defaultPath = dirname(filePaths[0]);
    return filePaths;
  },

  async reveal(path) {
    shell.showItemInFolder(resolve(path));
  },

  trash: (path) => shell.trashItem(resolve(path)),
};
