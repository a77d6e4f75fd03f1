import { openDemoSession } from '../agents/demo/session.ts';
import { Runtimes } from '../agents/runtimes.ts';
import type { BoardStore } from '../board/store.ts';
import { Builds } from '../builds/builds.ts';
import type { Runtime } from '../contract/runtime.ts';
import { Debates } from '../debate/debates.ts';
import { riffHome } from '../system/home.ts';
import type { Host } from './host.ts';
import { SettingsStore } from './settings-store.ts';

/** The engine. Each host makes one, in its own process. */
export function createRiff({ env, host }: { env: NodeJS.ProcessEnv; host: Host }) {
  const home = riffHome(env);
  const settings = new SettingsStore(home);
  const readSettings = async () => (await settings.read()).settings;
  const runtimes = new Runtimes({ env, settings: readSettings });
  settings.onChange(() => runtimes.refresh());

  const isInstalled = async (runtime: Runtime) =>
    runtime === 'demo' || (await runtimes.locate(runtime)) !== undefined;
  const builds = new Builds({ home, env, open: runtimes.open, isInstalled });
  const debates = new Debates({
    home,
    env,
    open: (spec) => (spec.runtime === 'demo' ? openDemoSession(spec) : runtimes.open(spec)),
    isInstalled,
    runSettings: async () => ({ ...(await readSettings()), basePrompt: await settings.usePrompt('base') }),
    judgeProfile: () => settings.judgeProfile(),
    trash: (path) => host.trash(path),
  });

  let opened: Promise<BoardStore> | undefined;
  /** Opened on first use, so that debates and builds neither wait for it nor depend on it. */
  const board = () => {
    opened ??= import('../board/open.ts').then(({ openBoard }) => openBoard(home));
    opened.catch(() => (opened = undefined));
    return opened;
  };

  const close = async () => {
    const stopped = Promise.all([
      builds.close(),
      opened?.then(
        (store) => store.close(),
        () => {},
      ),
    ]);
    await debates.runs.close().finally(() => stopped);
  };
  return { home, env, host, settings, runtimes, debates, builds, board, close };
}

export type Riff = ReturnType<typeof createRiff>;
