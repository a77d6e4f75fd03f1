// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Whether the command succeeded. Its output goes to the terminal. */
export const run = (command, args, options) =>
  spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;

/** Through Node, because on Windows `npm` is a batch file that only a shell can start. */
export function npm(args, options) {
  const cli = process.env.npm_execpath ?? fail('Run this through npm: `npm start` or `npm test`.');
  return run(process.execPath, [cli, ...args], options);
}

export function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  const isSupported = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
  if (!isSupported) fail(`Building Riff needs Node 20.19, or 22.12 or newer. This is ${process.version}.`);
}

const readPackages = (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages;

/** npm writes its own record of node_modules last, so an install that was cut short has none. */
export function isInstalled(folder) {
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(folder, 'package-lock.json'))).every(
    ([path, { version, optional, devOptional }]) =>
      installed[path] ? installed[path].version === version : path === '' || optional || devOptional,
  );
}

/** Installs a folder's locked packages, unless they are all there. */
export function install(folder, what) {
  if (isInstalled(folder)) return;
  console.error(`Installing ${what}…`);
  const flags = ['--include=dev', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error'];
  if (!npm(['ci', '--prefix', folder, ...flags], { cwd: folder, stdio: ['ignore', 2, 2] })) {
    fail(`Could not install ${what}. See npm's message above.`);
  }
}
