// The OS sandbox round a worker's commands, and round the checks that run its code.
import {
  type Dirent,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Command, runChild } from '../system/child.ts';
import { pathWithin } from '../system/files.ts';
import { userHome } from '../system/home.ts';

export interface Bounds {
  /** The first is the working folder. */
  writable: [string, ...string[]];
  /** Must stay readable, and unwritable even within a writable folder. */
  readOnly: string[];
  /** Riff's home. */
  home: string;
}

/** Logins and shell histories, in the user's home. */
const SECRETS =
  '.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .config/gh .config/gcloud .claude .claude.json .codex .gemini .copilot .bash_history .zsh_history Library/Keychains'.split(
    ' ',
  );
const SECRET_VARIABLE =
  /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH|^DBUS_|^DISPLAY$|^WAYLAND_|^DOCKER_|^ELECTRON_/i;

export const withoutSecrets = (env: NodeJS.ProcessEnv) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_VARIABLE.test(name)));

/** Of two layers over a path, the later holds. */
interface Layer {
  path: string;
  access: 'hidden' | 'writable' | 'read-only';
}

function real(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
const inOrder = <T extends { path: string }>(layers: T[]) =>
  layers.toSorted((a, b) => a.path.length - b.path.length);

/** With the copies and backups beside them, such as `.claude.json.backup`. */
const isSecret = (name: string) => SECRETS.some((secret) => `${name}.`.startsWith(`${secret}.`));

/**
 * The home folder with no secret in it. Covering a file is not enough: the cover falls off when a program outside
 * replaces that file, as Claude Code does its own many times in a session.
 */
function mirror(home: string, entries: Dirent[]): string[] {
  const flagsOf = (entry: Dirent) => {
    const path = join(home, entry.name);
    // Each mount costs more than the one before, and loose documents are what piles up.
    const isLoose = entry.isFile() && !entry.name.startsWith('.');
    if (isLoose || isSecret(entry.name) || !existsSync(path)) return [];
    return entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path];
  };
  return ['--tmpfs', home, ...entries.flatMap(flagsOf)];
}

function bubblewrap(layers: Layer[], cwd: string, home: string, entries: Dirent[]): string[] {
  // A mirror would cover /proc where the home is /, and refuse the new files of a repository that holds the home.
  const isMirrored =
    entries.length > 0 &&
    home !== '/' &&
    !layers.some(({ path, access }) => access === 'writable' && pathWithin(path, home) !== undefined);
  const flagsOf = ({ path, access }: Layer) => {
    if (access !== 'hidden') return [access === 'writable' ? '--bind' : '--ro-bind-try', path, path];
    const isLeftOut = isMirrored && dirname(path) === home && isSecret(basename(path));
    if (isLeftOut || !existsSync(path)) return [];
    return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  };
  // Sockets in these would reach programs outside, such as Docker.
  const sockets = ['/tmp', '/run'].map((path): Layer => ({ path, access: 'hidden' }));
  const mounts = [...sockets, ...layers].map((layer) => ({ ...layer, flags: flagsOf(layer) }));
  const mirrored = isMirrored ? [{ path: home, flags: mirror(home, entries) }] : [];
  return [
    ...['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...inOrder([...mounts, ...mirrored]).flatMap(({ flags }) => flags),
    ...(isMirrored ? ['--remount-ro', home] : []),
    ...['--chdir', cwd, '--'],
  ];
}

function seatbelt(layers: Layer[]): string[] {
  const rulesOf = ({ path, access }: Layer) => {
    const [read, write] = [access !== 'hidden', access === 'writable'].map((may) => (may ? 'allow' : 'deny'));
    const under = `(subpath ${JSON.stringify(path)})`;
    return `(${read} file-read-data ${under}) (${write} file-write* ${under})`;
  };
  const profile = `(version 1) (deny default)
    (allow process-exec process-fork sysctl-read ipc-posix* pseudo-tty file-read* file-ioctl)
    (allow signal process-info* (target same-sandbox))
    (allow mach-lookup (global-name-prefix "com.apple.system.") (global-name "com.apple.logd") (global-name "com.apple.FSEvents") (global-name "com.apple.bsd.dirhelper"))
    (allow file-write* (regex #"^/dev/(null|zero|tty|ptmx|fd/|dtracehelper)"))
    ${inOrder(layers).map(rulesOf).join(' ')}
    (allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))`;
  return ['/usr/bin/sandbox-exec', '-p', profile];
}

export function sandboxed({ file, args, env }: Command, bounds: Bounds): Command {
  const home = real(userHome(env));
  const entries = existsSync(home) ? readdirSync(home, { withFileTypes: true }) : [];
  const copies = entries.map(({ name }) => name).filter(isSecret);
  const secrets = [...new Set([...SECRETS, ...copies])].map((name) => join(home, name));
  const given = (access: Layer['access'], paths: string[]) => paths.map((path) => ({ path, access }));
  const layers = [
    // A history that is switched off is a link to /dev/null, which every command needs.
    ...given(
      'hidden',
      [bounds.home, ...secrets].map(real).filter((path) => path !== '/dev/null'),
    ),
    ...given('writable', bounds.writable),
    // An earlier command may have left a link there, and mounting it would uncover what it points to.
    ...given(
      'read-only',
      bounds.readOnly.filter((path) => !isLink(path)),
    ),
  ];
  const [wrapper = '', ...flags] =
    process.platform === 'darwin' ? seatbelt(layers) : bubblewrap(layers, bounds.writable[0], home, entries);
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
