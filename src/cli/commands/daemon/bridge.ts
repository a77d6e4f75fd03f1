import { isPaused, readLog, setPaused } from '../../../core/board/bridge-state.ts';
import { listKeys } from '../../../core/board/keys.ts';
import { formatClock } from '../../../core/contract/format.ts';
import { daemonState } from '../../../server/board/daemon-state.ts';
import { err, inert, out, printJson } from '../../output/terminal.ts';
import { type BoardFlags, homeOf, withBoard } from '../board/with-board.ts';
import { printTable } from './print-table.ts';

export async function printStatus(flags: BoardFlags): Promise<void> {
  const daemon = await daemonState(homeOf(flags));
  const bridge = daemon?.bridge;
  const { paused, active_keys } = await withBoard(flags, (store) => ({
    paused: isPaused(store),
    active_keys: listKeys(store).filter(({ status }) => status === 'active').length,
  }));
  if (flags.json) {
    const off = { url: null, tunnel: 'none', public_url: null, problem: null };
    const status = { running: Boolean(bridge), paused, ...(bridge ?? off), active_keys };
    return printJson({ ...status, daemon: daemon ? { pid: daemon.pid, url: daemon.url } : null }, 2);
  }
  const rows = {
    Daemon: daemon ? `${daemon.url} (process ${daemon.pid})` : 'not running',
    Bridge: `${bridge?.url ?? 'off; `riff start --bridge` opens it'}${paused ? ' (paused)' : ''}`,
    Tunnel: bridge && (bridge.problem ?? bridge.tunnel),
    Public: bridge?.public_url,
    Keys: `${active_keys} active`,
  };
  for (const [label, value] of Object.entries(rows))
    if (value) out.line(`${out.paint('dim', label.padEnd(6))}  ${inert(value)}`);
}

export async function printLog(flags: BoardFlags & { key?: string; last: number }): Promise<void> {
  const requests = await withBoard(flags, (store) => readLog(store, flags));
  if (flags.json) return printJson(requests, 2);
  if (requests.length === 0) return err.line(`No requests${flags.key ? ' with that key' : ''} yet.`);
  printTable(
    ['WHEN', 'KEY', 'FROM', 'STATUS', 'REQUEST'],
    requests.map(({ created_at, key_name, ip, status_code, method, path }) => [
      formatClock(created_at),
      key_name ?? '-',
      ip ?? '-',
      String(status_code),
      `${method} ${path}`,
    ]),
  );
}

export async function pauseCommand(flags: BoardFlags, paused: boolean): Promise<void> {
  await withBoard(flags, (store) => setPaused(store, paused));
  out.line(paused ? 'The bridge is paused until `riff bridge resume`.' : 'The bridge is no longer paused.');
}
