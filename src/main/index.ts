import { app, dialog } from 'electron';
import { createRiff } from '../core/api/riff.ts';
import { createRouter } from '../core/api/router.ts';
import { messageOf } from '../core/contract/errors.ts';
import { registerAppScheme, serveAppScheme } from './app-scheme.ts';
import { desktopHost } from './desktop-host.ts';
import { acceptConnections } from './ipc.ts';
import { closeBeforeQuit, reopenFromDock } from './lifecycle.ts';
import { confineNavigation } from './navigation.ts';
import { limitPermissions } from './permissions.ts';
import { followTheme } from './theme.ts';
import { openWindow } from './window.ts';

async function start(): Promise<void> {
  // These two must come before the app is ready.
  app.enableSandbox();
  registerAppScheme();

  const riff = createRiff({ env: process.env, host: desktopHost });
  closeBeforeQuit(riff);
  confineNavigation();
  acceptConnections(createRouter(riff));

  await app.whenReady();
  limitPermissions();
  serveAppScheme();
  await followTheme(riff);
  openWindow();
  reopenFromDock();
}

// Not awaited: Electron becomes ready only after this module has finished loading.
start().catch((error) => {
  dialog.showErrorBox('Riff could not start', messageOf(error));
  app.exit(1);
});
