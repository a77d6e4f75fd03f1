// The menu item that puts `riff` and `riffctl` on PATH. It never asks for an administrator's password.
import { access, constants } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../core/contract/errors.ts';
import { userHome } from '../core/system/home.ts';
import { installLaunchers } from './launchers.ts';
import { isMac, showWindow } from './window.ts';

const SHARED_FOLDER = '/usr/local/bin';

async function chooseFolder({ env, platform } = process): Promise<string> {
  if (platform === 'win32')
    return join(env.LOCALAPPDATA ?? join(userHome(env), 'AppData', 'Local'), 'Microsoft', 'WindowsApps');
  const canShare =
    isMac &&
    (await access(SHARED_FOLDER, constants.W_OK).then(
      () => true,
      () => false,
    ));
  return canShare ? SHARED_FOLDER : join(userHome(env), '.local', 'bin');
}

async function install(): Promise<string> {
  const { platform, execPath: executable, env } = process;
  // On the disk image, or quarantined, the app is at a path that will not last.
  if (isMac && !app.isInApplicationsFolder()) throw new Error('Move Riff to Applications first.');
  const folder = await chooseFolder();
  await installLaunchers(folder, { platform, executable, appPath: app.getAppPath(), appImage: env.APPIMAGE });
  const isOnPath = folder === SHARED_FOLDER || env.PATH?.split(delimiter).includes(folder);
  const fix = `\n\nIf your terminal does not find them, add this to your shell's profile:\nexport PATH="$HOME/.local/bin:$PATH"`;
  return `They are in ${folder}. Try \`riff doctor\` in a new terminal.${isOnPath || platform === 'win32' ? '' : fix}`;
}

export async function offerCommandLine(): Promise<void> {
  try {
    const detail = await install();
    await dialog.showMessageBox(showWindow(), { message: 'riff and riffctl are installed', detail });
  } catch (error) {
    await dialog.showMessageBox(showWindow(), {
      type: 'error',
      message: 'The commands were not installed',
      detail: messageOf(error),
    });
  }
}
