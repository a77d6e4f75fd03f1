import { execFileSync } from 'node:child_process';

function liveProcesses() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .flatMap((line) => {
      const [, pid, parent, state = 'Z', command = ''] = line.match(/^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/) ?? [];
      const counts = !state.startsWith('Z') && !command.startsWith('ps -A');
      return counts ? [{ pid: Number(pid), parent: Number(parent), command }] : [];
    });
}

export function descendantsOf(pid: number, all = liveProcesses()): typeof all {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

/** Those of `processes` that still run. A zombie does not. */
export const survivors = (processes: { pid: number }[]) =>
  liveProcesses().filter(({ pid }) => processes.some((earlier) => earlier.pid === pid));
