import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/contract/errors.ts';
import { builtPath, hasDisplay, stopRequested } from '../desktop.ts';

/** A failure this early is the machine's, such as a missing library or a sandbox that cannot be set up. */
const STARTUP_MS = 10_000;
const DOWNLOAD_MS = 10 * 60_000;

const appFolder = builtPath('..');
const electronFolder = join(appFolder, 'node_modules', 'electron');

/** Electron's npm package holds only an installer, which fetches the program on first use. */
function findElectron(): string {
  const installer = join(electronFolder, 'install.js');
  const pathFile = join(electronFolder, 'path.txt');
  if (!existsSync(installer)) throw new Error('This copy of Riff comes without the desktop app');
  if (!existsSync(pathFile)) console.error('Downloading Electron…');
  if (spawnSync(process.execPath, [installer], { stdio: 'ignore', timeout: DOWNLOAD_MS }).status !== 0) {
    throw new Error(
      `Electron could not be downloaded (that needs github.com and Node 22.12 or newer; this is ${process.version})`,
    );
  }
  return join(electronFolder, 'dist', readFileSync(pathFile, 'utf8'));
}

/** Resolves when the app has quit. Throws, with the reason, if it cannot start. */
async function runDesktopApp(): Promise<void> {
  if (!hasDisplay()) throw new Error('There is no display');
  // This command is the installed app's own, running in its executable.
  if (process.versions.electron) {
    spawn(process.env.APPIMAGE ?? process.execPath, { stdio: 'ignore', detached: true }).unref();
    return;
  }
  // Electron quits cleanly on one signal and dies on a second, so it gets its own group and hears only from us.
  const hasSignals = process.platform !== 'win32';
  const app = spawn(findElectron(), [appFolder], { stdio: 'inherit', detached: hasSignals });
  const startedAt = Date.now();
  if (hasSignals) void stopRequested().then(() => app.kill('SIGTERM'));

  const [code, signal] = await once(app, 'exit');
  if (code === 0 || app.killed) return;
  if (Date.now() - startedAt < STARTUP_MS)
    throw new Error(`Electron could not start (${signal ?? `exit ${code}`})`);
  process.exitCode = 1;
}

export async function openApp(): Promise<void> {
  try {
    await runDesktopApp();
  } catch (error) {
    console.error(`${messageOf(error)}, so Riff runs in the browser.`);
    const { serveUi } = await import('./ui.ts');
    await serveUi({ open: true });
  }
}
