import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { isPaused } from '../../../core/board/bridge-state.ts';
import type { BoardStore } from '../../../core/board/store.ts';
import { type ErrorCode, messageOf, RiffError } from '../../../core/contract/errors.ts';
import { PRIVATE_FILE } from '../../../core/system/files.ts';
import { loadToken } from '../../../server/access.ts';
import { type DaemonConfig, type DaemonFlags, loadConfig } from '../../../server/board/config.ts';
import {
  alreadyRunning,
  type DaemonState,
  daemonFolder,
  daemonPid,
} from '../../../server/board/daemon-state.ts';
import { ownCommand, stopRequested } from '../../desktop.ts';
import { err, inert, inertLine, out } from '../../output/terminal.ts';
import { type BoardFlags, homeOf, printNotices, withBoard } from '../board/with-board.ts';

interface Order {
  home: string;
  config: DaemonConfig;
}
type Report = { state: DaemonState } | { code: ErrorCode; message: string };

/** Runs the daemon until this process is told to stop. */
async function serve(order: Order, stop: AbortController, onReady: (state: DaemonState) => unknown) {
  const stopped = once(stop.signal, 'abort');
  stopRequested().then(() => stop.abort());
  const { startDaemon } = await import('../../../server/board/daemon.ts');
  const daemon = await startDaemon({ ...order, env: process.env, signal: stop.signal });
  try {
    await onReady(daemon.state);
    await stopped;
  } finally {
    await daemon.close();
  }
}

/** The background process. It takes its settings from `riff start -d`, and tells it how the start went. */
export async function serveDetached(): Promise<void> {
  if (!process.send) throw new RiffError('INVALID', 'Use `riff start -d`.');
  const stop = new AbortController();
  // Nobody is waiting for it any more, as after Ctrl+C, so nobody would know that it runs.
  const giveUp = () => stop.abort();
  const report = (message: Report) => {
    process.off('disconnect', giveUp);
    if (process.connected) process.send?.(message);
  };
  process.on('disconnect', giveUp);
  const [order] = await once(process, 'message');
  await serve(order, stop, (state) => report({ state })).catch((error) => {
    report({ code: error instanceof RiffError ? error.code : 'CONFLICT', message: messageOf(error) });
    throw error;
  });
}

async function detach(order: Order): Promise<DaemonState> {
  const { home } = order;
  // Asked first, to leave a running daemon's log alone.
  const pid = await daemonPid(home);
  if (pid) throw await alreadyRunning(home, pid);
  await loadToken(home, 'daemon');
  const logPath = join(daemonFolder(home), 'log');
  const log = await open(logPath, 'w', PRIVATE_FILE);
  const { file, args, env } = ownCommand(['serve-detached']);
  const child = spawn(file, args, {
    cwd: home,
    env: { ...process.env, ...env },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log.fd, log.fd, 'ipc'],
  });
  const reported = Promise.race([once(child, 'message'), once(child, 'disconnect')]);
  child.send(order);
  const [[report]] = (await Promise.all([reported, log.close()])) as [Report[], undefined];
  if (child.connected) child.disconnect();
  if (!report) throw new RiffError('CONFLICT', `The daemon ended as it started. See ${logPath}.`);
  if ('code' in report) throw new RiffError(report.code, report.message);
  child.unref();
  return report.state;
}

const printNote = (note: string) => err.line(`${err.paint('yellow', 'note:')} ${inert(note)}`);

async function importStore(store: BoardStore, path: string): Promise<void> {
  const { importOldBoard } = await import('../../../core/board/old/import.ts');
  await importOldBoard(store, path).catch((error) => {
    // It may well have been deleted since it was imported.
    if (!(error instanceof RiffError && error.code === 'NOT_FOUND')) throw error;
    printNote(`${error.message} Remove or mend \`store\` in ~/.config/riff/config.yaml.`);
  });
  await printNotices(store);
}

export async function startCommand(flags: BoardFlags & DaemonFlags & { detach?: boolean }): Promise<void> {
  const { config, notes } = await loadConfig(flags, process.env, process.cwd());
  notes.forEach(printNote);
  const paused = await withBoard(flags, async (store) => {
    if (config.oldStore) await importStore(store, config.oldStore);
    return isPaused(store);
  });
  const order = { home: homeOf(flags), config };

  async function announce({ url, bridge, pid }: DaemonState) {
    const lines = [`Listening on ${url}`];
    if (bridge) lines.push(`Bridge on ${bridge.url}`);
    if (bridge?.public_url) lines.push(`Public at ${inertLine(bridge.public_url)}`);
    out.line(lines.join('\n'));
    if (bridge && paused) err.line('The bridge is paused. `riff bridge resume` opens it.');
    const howToStop = flags.detach ? `It runs as process ${pid}, until \`riff stop\`.` : 'Ctrl+C stops.';
    err.line(`Requests need the token that \`riff token\` prints, or a key. ${howToStop}`);
  }

  if (flags.detach) await announce(await detach(order));
  else await serve(order, new AbortController(), announce);
}
