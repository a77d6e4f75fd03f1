import { BrowserWindow, nativeTheme } from 'electron';
import { channels } from '../core/contract/desktop.ts';
import { APP_URL, builtPath } from './app-scheme.ts';
import { onPageMessage } from './ipc.ts';
import { logFault } from './log.ts';

export const isMac = process.platform === 'darwin';

/** Electron remembers a window by its name, which no two open windows may share. */
const names = new Set<string>();

export function openWindow(url = APP_URL): BrowserWindow {
  let number = 1;
  while (names.has(`riff-${number}`)) number++;
  const name = `riff-${number}`;
  const window = new BrowserWindow({
    name,
    windowStatePersistence: true,
    title: 'Riff',
    width: 1360,
    height: 860,
    minWidth: 760,
    minHeight: 480,
    // The page's headers make room for the buttons, and move the window.
    ...(isMac && { titleBarStyle: 'hiddenInset', trafficLightPosition: { x: 18, y: 22 } }),
    ...(process.platform === 'linux' && { icon: builtPath('renderer', 'icon.png') }),
    // Shown until the page has painted.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191816' : '#fdfcfa',
    webPreferences: {
      preload: builtPath('preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: true,
    },
  });
  names.add(name);
  window.on('closed', () => names.delete(name));
  window.loadURL(url).catch((error) => logFault('page-not-loaded', error));
  return window;
}

export const frontWindow = () => BrowserWindow.getFocusedWindow() ?? BrowserWindow.getAllWindows()[0];

/**
 * Brings a window to the front, or opens one if there is none. Dialogs take it as their parent: on a Mac, one
 * without a parent halts this process, and every debate in it, until it is answered.
 */
export function showWindow(window: BrowserWindow | null | undefined = frontWindow()): BrowserWindow {
  if (!window) return openWindow();
  if (window.isMinimized()) window.restore();
  window.show();
  return window;
}

/** A page cannot raise its own window, as it must when its notification is clicked. */
export const showWhenAsked = () =>
  onPageMessage(channels.show, ({ sender }) => showWindow(BrowserWindow.fromWebContents(sender)));
