// The OS sandbox round a worker's commands, and round the checks that run its code.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, runChild } from '../system/child.ts';
import { userHome } from '../system/home.ts';

export interface Bounds {
  /** The first is the working folder. */
  writable: [string, ...string[]];
  /** Must stay readable, and unwritable even within a writable folder. */
  readOnly: string[];
  /** Riff's home. */
  home: string;
}

/** Logins, in the user's home. */
const SECRETS =
  '.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .config/gh .config/gcloud .claude .claude.json .codex .gemini .copilot Library/Keychains'.split(
    ' ',
  );
const SECRET_VARIABLE =
  /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH|^DBUS_|^DISPLAY$|^WAYLAND_|^DOCKER_|^ELECTRON_/i;

export const withoutSecrets = (env: NodeJS.ProcessEnv) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_VARIABLE.test(name)));

function bubblewrap({ writable, readOnly }: Bounds, hidden: string[]): string[] {
  const hide = (path: string) =>
    statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  const bind = (flag: string, paths: string[]) => paths.flatMap((path) => [flag, path, path]);
  // A folder is mounted before those within it, whichever way each is bound.
  const mounts = [
    ...writable.map((path) => bind('--bind', [path])),
    ...readOnly.map((path) => bind('--ro-bind-try', [path])),
  ];
  return [
    ...['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    // Sockets in these would reach programs outside, such as Docker.
    ...['/tmp', '/run', ...hidden].filter((path) => existsSync(path)).flatMap(hide),
    ...mounts.sort((a, b) => String(a[1]).length - String(b[1]).length).flat(),
    ...['--chdir', writable[0], '--'],
  ];
}

function seatbelt({ writable, readOnly }: Bounds, hidden: string[]): string[] {
  const under = (paths: string[]) => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(' ');
  // Of two rules that match, the later one holds.
  const profile = `(version 1) (deny default)
    (allow process-exec process-fork sysctl-read ipc-posix* pseudo-tty file-read* file-ioctl)
    (allow signal process-info* (target same-sandbox))
    (allow mach-lookup (global-name-prefix "com.apple.system.") (global-name "com.apple.logd") (global-name "com.apple.FSEvents") (global-name "com.apple.bsd.dirhelper"))
    (deny file-read-data ${under(hidden)}) (allow file-read-data ${under([...writable, ...readOnly])})
    (allow file-write* (regex #"^/dev/(null|zero|tty|ptmx|fd/|dtracehelper)") ${under(writable)})
    (deny file-write* ${under(readOnly)})
    (allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))`;
  return ['/usr/bin/sandbox-exec', '-p', profile];
}

export function sandboxed({ file, args, env }: Command, bounds: Bounds): Command {
  const hidden = [bounds.home, ...SECRETS.map((name) => join(userHome(env), name))];
  const [wrapper = '', ...flags] = (process.platform === 'darwin' ? seatbelt : bubblewrap)(bounds, hidden);
  return { file: wrapper, args: [...flags, file, ...args], env };
}

/** Why there is no sandbox here, with the fix; nothing if there is one. */
export async function sandboxFault(env: NodeJS.ProcessEnv, bounds: Bounds): Promise<string | undefined> {
  if (process.platform === 'win32') return 'Riff has no sandbox on Windows. Run it in WSL';
  const { code, error, stderr } = await runChild(
    sandboxed({ file: '/bin/sh', args: ['-c', ':'], env }, bounds),
    10_000,
  );
  if (code === 0) return undefined;
  return error
    ? 'There is no sandbox, because `bwrap` was not found. Install bubblewrap'
    : `The sandbox does not work here (${stderr.trim()})`;
}
