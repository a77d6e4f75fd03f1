import { setTimeout as sleep } from 'node:timers/promises';
import { runChild } from '../../../core/system/child.ts';
import { errorCode } from '../../../core/system/files.ts';
import { loadToken } from '../../../server/access.ts';
import { daemonPid } from '../../../server/board/daemon-state.ts';
import { err, out, printJson } from '../../output/terminal.ts';
import { type BoardFlags, homeOf } from '../board/with-board.ts';

/** After this it is killed. That loses no write that was answered, and its tunnel still ends with it. */
const PATIENCE_MS = 10_000;

async function signal(pid: number, name: NodeJS.Signals): Promise<void> {
  // Windows has no signals, and would leave the tunnel running.
  if (process.platform === 'win32')
    return void (await runChild(
      { file: 'taskkill', args: ['/pid', `${pid}`, '/t', '/f'], env: process.env },
      PATIENCE_MS,
    ));
  try {
    process.kill(pid, name);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

/** Goes by the lock, which a process that merely has the daemon's old id does not hold. */
export async function stopCommand(flags: BoardFlags): Promise<void> {
  const home = homeOf(flags);
  const pid = await daemonPid(home);
  if (!pid) return err.line('The daemon is not running.');
  await signal(pid, 'SIGTERM');
  for (const deadline = Date.now() + PATIENCE_MS; (await daemonPid(home)) === pid; await sleep(20))
    if (Date.now() > deadline) await signal(pid, 'SIGKILL');
  out.line('Stopped the daemon.');
}

export async function printToken(flags: BoardFlags): Promise<void> {
  const token = await loadToken(homeOf(flags), 'daemon');
  if (flags.json) printJson({ token });
  else out.line(token);
}
