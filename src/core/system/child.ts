// Child processes that cannot outlive Riff. Not execa, which kills one process and leaves its children.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Command {
  file: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** The end of what it printed there. */
  stderr: string;
  /** Why it never started. */
  error?: NodeJS.ErrnoException;
}

export interface Child {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once its output is read and its whole process group is killed. Never rejects. */
  exited: Promise<Exit>;
  stop(): Promise<Exit>;
}

const STDERR_CHARS = 4000;
const GRACE_MS = 500;
const isWindows = process.platform === 'win32';

export function startChild({ file, args, env }: Command, cwd?: string): Child {
  const child = spawn(file, args, { cwd, env, detached: !isWindows, windowsHide: true });
  // Listened for first: out of file descriptors, spawn gives no pipes and reports that later.
  const closed = once(child, 'close').catch(() => {});
  const watcher = child.pid && !isWindows ? watchOver(child.pid) : undefined;
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_CHARS);
  });
  // A broken pipe means that it has died, which `exited` reports.
  child.stdin.on('error', () => {});

  const exited = once(child, 'exit').then(
    async ([code, signal]): Promise<Exit> => {
      signalGroup(child, 'SIGKILL');
      watcher?.process.kill('SIGKILL');
      // Something that left the group may still hold the pipes open.
      await within(GRACE_MS, closed);
      for (const pipe of child.stdio) pipe?.destroy();
      await watcher?.gone;
      return { code, signal, stderr };
    },
    (error): Exit => ({ code: null, signal: null, stderr, error }),
  );

  async function stop() {
    if (child.exitCode === null && child.signalCode === null) {
      signalGroup(child, 'SIGTERM');
      if (!(await within(GRACE_MS, exited))) signalGroup(child, 'SIGKILL');
    }
    return exited;
  }
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, stop };
}

/** Runs a short command to its end, or stops it at the deadline. */
export async function runChild(command: Command, deadlineMs: number, cwd?: string) {
  const child = startChild(command, cwd);
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout = (stdout + text).slice(-1_000_000);
  });
  child.stdin.end();
  await within(deadlineMs, child.exited);
  return { ...(await child.stop()), stdout };
}

/** The promise's value, or nothing if it takes longer than `ms`. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([promise, sleep(ms, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}

/** However Riff dies, `kill -9` included, the system closes this shell's input, and it kills the group. */
function watchOver(group: number) {
  const watcher = spawn('/bin/sh', ['-c', `read _; kill -s KILL -- -${group}`], {
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return { process: watcher, gone: once(watcher, 'close').catch(() => {}) };
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals) {
  if (!child.pid) return;
  if (isWindows) {
    if (child.exitCode !== null) return;
    spawn('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true }).on(
      'error',
      () => child.kill(),
    );
    return;
  }
  try {
    process.kill(-child.pid, signal);
  } catch {
    // The group is already empty.
  }
}
