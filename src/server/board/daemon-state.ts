// How other processes find the daemon. Its lock says whether it runs; the file only says where.
import { join } from 'node:path';
import { RiffError } from '../../core/contract/errors.ts';
import { readText } from '../../core/system/files.ts';
import { lockHolder } from '../../core/system/lock.ts';
import type { TunnelChoice } from './tunnel-choices.ts';

export interface DaemonState {
  pid: number;
  url: string;
  bridge: {
    url: string;
    tunnel: TunnelChoice;
    public_url: string | null;
    /** Why the tunnel is no longer there. */
    problem: string | null;
  } | null;
}

export const LOCK = 'daemon';
export const daemonFolder = (home: string) => join(home, 'daemon');
export const stateFile = (home: string) => join(daemonFolder(home), 'state.json');

export const daemonPid = (home: string) => lockHolder(daemonFolder(home), LOCK);

/** Nothing unless a daemon is running and has finished starting. */
export async function daemonState(home: string): Promise<DaemonState | undefined> {
  const pid = await daemonPid(home);
  const text = pid && (await readText(stateFile(home)));
  const state: DaemonState | undefined = text ? JSON.parse(text) : undefined;
  return state?.pid === pid ? state : undefined;
}

export async function alreadyRunning(home: string, pid: number): Promise<RiffError> {
  const url = (await daemonState(home))?.url;
  return new RiffError(
    'CONFLICT',
    `The daemon is already running${url ? ` at ${url}` : ''} (process ${pid}). \`riff stop\` ends it.`,
  );
}
