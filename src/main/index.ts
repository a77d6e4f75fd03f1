import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import { createRiff } from '../core/api/riff.ts';
import { createRouter } from '../core/api/router.ts';
import { messageOf } from '../core/contract/errors.ts';
import { PRIVATE_FOLDER } from '../core/system/files.ts';
import { registerAppScheme, serveAppScheme } from './app-scheme.ts';
import { showContextMenus } from './context-menu.ts';
import { desktopHost } from './desktop-host.ts';
import { acceptConnections } from './ipc.ts';
import { comeBackWhenOpened, quitCarefully } from './lifecycle.ts';
import { log, logFault } from './log.ts';
import { showMenuBar } from './menu.ts';
import { confineNavigation } from './navigation.ts';
import { limitPermissions } from './permissions.ts';
import { logDebates, stayAwakeWhileRunning } from './running-debates.ts';
import { followTheme } from './theme.ts';
import { openWindow, showWhenAsked } from './window.ts';

/** The single instance goes by the profile folder, so each RIFF_HOME gets a profile, and an instance, of its own. */
function isFirstInstance(home: string): boolean {
  if (process.env.RIFF_HOME) {
    const profile = join(home, 'desktop');
    mkdirSync(profile, { recursive: true, mode: PRIVATE_FOLDER });
    app.setPath('userData', profile);
  }
  return app.requestSingleInstanceLock();
}

async function start(): Promise<void> {
  const riff = createRiff({ env: process.env, host: desktopHost });
  if (!isFirstInstance(riff.home)) return app.quit();
  log('start', { riff: app.getVersion(), electron: process.versions.electron, platform: process.platform });
  process.on('uncaughtExceptionMonitor', (error) => logFault('uncaught', error));
  app.on('render-process-gone', (_event, _contents, { reason }) => log('page-gone', { reason }));

  // These two must come before the app is ready.
  app.enableSandbox();
  registerAppScheme();
  // Windows shows notifications only for the id that the installer registered.
  if (process.platform === 'win32') app.setAppUserModelId('app.riff.desktop');

  quitCarefully(riff);
  stayAwakeWhileRunning(riff);
  logDebates(riff);
  confineNavigation();
  showContextMenus();
  showWhenAsked();
  acceptConnections(createRouter(riff));

  await app.whenReady();
  limitPermissions();
  serveAppScheme();
  showMenuBar();
  await followTheme(riff);
  openWindow();
  comeBackWhenOpened();
}

// Not awaited: Electron becomes ready only after this module has finished loading.
start().catch((error) => {
  logFault('not-started', error);
  dialog.showErrorBox('Riff could not start', messageOf(error));
  app.exit(1);
});
