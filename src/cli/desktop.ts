// What the commands that open a window need to know of the machine and the build.
import { fileURLToPath } from 'node:url';

/** A path in out/. The bundler puts all of the command's code directly in out/cli. */
export const builtPath = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export function hasDisplay({ env, platform } = process): boolean {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Later signals are ignored: under `npm start` one Ctrl+C arrives twice, and must not cut the shutdown short. */
export const stopRequested = () =>
  new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });

/** How to start this same `riff` again, and the variables that it needs besides the usual ones. */
export function ownCommand(args: string[], { execPath, execArgv, argv, env, versions } = process) {
  if (!versions.electron) return { file: execPath, args: [builtPath('cli/riff.js'), ...args], env: {} };
  // The installed app, run as Node. An AppImage's paths change at each start, so it goes as its launcher began it.
  // The variable alone could be another program's, such as the editor's whose terminal this is.
  const appImage = execArgv.includes('-e') ? env.APPIMAGE : undefined;
  const start = appImage ? [...execArgv, '--', ...argv.slice(1, 2)] : [...execArgv, builtPath('cli/riff.js')];
  const asNode: Record<string, string> = { ELECTRON_RUN_AS_NODE: '1' };
  return { file: appImage ?? execPath, args: [...start, ...args], env: asNode };
}
