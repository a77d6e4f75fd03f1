import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { errorCode } from './files.ts';

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

const output = async (command: string, args: string[], env?: NodeJS.ProcessEnv) =>
  (await promisify(execFile)(command, args, { env, windowsHide: true })).stdout.trim();

async function readStart(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') {
    const [stat, boot] = await Promise.all([
      readFile(`/proc/${pid}/stat`, 'utf8'),
      readFile('/proc/sys/kernel/random/boot_id', 'utf8'),
    ]);
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : `${boot.trim()} ${fields[19]}`;
  }
  if (process.platform === 'win32') {
    return output('powershell.exe', [
      '-NoProfile',
      '-Command',
      `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`,
    ]);
  }
  const line = await output('/bin/ps', ['-o', 'stat=,lstart=', '-p', `${pid}`], { LC_ALL: 'C', TZ: 'UTC' });
  return line.startsWith('Z') ? undefined : line.replace(/^\S+\s+/, '');
}

/** Outside Linux the answer costs a process, and followers ask many times a second. */
const REMEMBER_MS = process.platform === 'linux' ? 0 : 10_000;
const remembered = new Map<number, { start: string | undefined; until: number }>();

/** When a process started, which tells it from a later one with the same id. Nothing once it is dead. */
export async function processStart(pid: number): Promise<string | undefined> {
  if (!exists(pid)) {
    remembered.delete(pid);
    return undefined;
  }
  const known = remembered.get(pid);
  if (known && Date.now() < known.until) return known.start;
  const start = await readStart(pid).catch((error) => {
    if (exists(pid)) throw error;
    return undefined;
  });
  remembered.set(pid, { start, until: pid === process.pid ? Infinity : Date.now() + REMEMBER_MS });
  return start;
}
