import { BrowserWindow, nativeTheme } from 'electron';
import { APP_URL, builtPath } from './app-scheme.ts';

export function openWindow(): void {
  const window = new BrowserWindow({
    title: 'Riff',
    width: 1360,
    height: 860,
    minWidth: 760,
    minHeight: 480,
    autoHideMenuBar: true,
    // Shown until the page has painted.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191816' : '#fdfcfa',
    webPreferences: {
      preload: builtPath('preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webviewTag: false,
    },
  });
  window.loadURL(APP_URL).catch(console.error);
}
