import { promises as fs } from 'node:fs'; // Loaded at the first call, as in files.ts.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { PRIVATE_FOLDER } from './files.ts';

export const userHome = (env: NodeJS.ProcessEnv) =>
  (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();

export const expandHome = (path: string, env: NodeJS.ProcessEnv) =>
  /^~($|[\\/])/.test(path) ? join(userHome(env), path.slice(1)) : path;

export const riffHome = (env: NodeJS.ProcessEnv) => resolve(expandHome(env.RIFF_HOME || '~/.riff', env));

/** Called before any write: the earlier app left the folder readable by every user of the machine. */
export async function makeHomePrivate(home: string): Promise<void> {
  await fs.mkdir(home, { recursive: true, mode: PRIVATE_FOLDER });
  await fs.chmod(home, PRIVATE_FOLDER);
}
