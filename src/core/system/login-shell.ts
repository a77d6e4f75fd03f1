import { delimiter } from 'node:path';
import { runChild } from './child.ts';

const MARKER = '__RIFF_PATH__';
/** Where package managers put programs, for a shell that does not answer. */
const systemFolders = ['/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/snap/bin'];

/** The folders on PATH in the user's terminal, which an app started from the Dock does not inherit. */
export async function loginShellFolders(env: NodeJS.ProcessEnv, deadlineMs = 5000): Promise<string[]> {
  if (!env.SHELL || process.platform === 'win32') return [];
  // Start-up files print banners, and fish keeps PATH as a list: hence the marker and printenv.
  const args = ['-i', '-l', '-c', `echo ${MARKER}; printenv PATH`];
  const quiet = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTART: 'false', ZSH_TMUX_AUTOSTARTED: 'true' };
  const { stdout } = await runChild({ file: env.SHELL, args, env: { ...env, ...quiet } }, deadlineMs);
  return stdout.match(`${MARKER}\n(.+)`)?.[1]?.split(delimiter) ?? systemFolders;
}
