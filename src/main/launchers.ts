// Small scripts that run the commands inside the app, with the app's own executable as Node.
import { chmod, lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { RiffError } from '../core/contract/errors.ts';
import { unlessMissing } from '../core/system/files.ts';

const COMMANDS = ['riff', 'riffctl'];
const SIGNATURE = 'Installed by the Riff app';
/** Electron lets `execFile` start a program in app.asar, as the trash needs, only after a `require` of its module. */
const NODE_FLAGS = ['--require', 'child_process'];

export interface Installation {
  platform: string;
  executable: string;
  /** app.asar. */
  appPath: string;
  /** The AppImage file. The two paths above then lie in a mount that is new at each start. */
  appImage?: string;
}

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

function scriptFor(command: string, { platform, executable, appPath, appImage }: Installation): string {
  const entry = join(appPath, 'out', 'cli', `${command}.js`);
  if (platform === 'win32') {
    const [program, script] = [executable, entry].map((path) => `"${path.replaceAll('%', '%%')}"`);
    // A batch file is read in the console's code page, so a user's folder goes by its variable.
    const local = process.env.LOCALAPPDATA;
    const call = [program, ...NODE_FLAGS, script].join(' ');
    const line = local ? call.replaceAll(local, '%LOCALAPPDATA%') : call;
    return ['@echo off', `rem ${SIGNATURE}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1', `${line} %*`, ''].join(
      '\r\n',
    );
  }
  // An AppImage may put --no-sandbox before Node's options unless it finds one. Here it takes the script's place.
  const load = `import(require("path").join(process.execPath, ${JSON.stringify(relative(executable, entry))}))`;
  const words = appImage
    ? [appImage, ...NODE_FLAGS, '-e', load, '--', '--no-sandbox']
    : [executable, ...NODE_FLAGS, entry];
  return `#!/bin/sh\n# ${SIGNATURE}\nELECTRON_RUN_AS_NODE=1 exec ${words.map(quoted).join(' ')} "$@"\n`;
}

/** Replaces only its own earlier scripts. */
export async function installLaunchers(folder: string, installation: Installation): Promise<void> {
  const pathOf = (command: string) =>
    join(folder, installation.platform === 'win32' ? `${command}.cmd` : command);
  for (const path of COMMANDS.map(pathOf)) {
    const stats = await lstat(path).catch(unlessMissing);
    if (!stats || (stats.isFile() && (await readFile(path, 'utf8')).includes(SIGNATURE))) continue;
    throw new RiffError('CONFLICT', `${path} is another program. Remove it first if you want Riff's there.`);
  }
  await mkdir(folder, { recursive: true });
  for (const command of COMMANDS) {
    await writeFile(pathOf(command), scriptFor(command, installation));
    await chmod(pathOf(command), 0o755);
  }
}
