// Runs the built main process against electron-module.js.
import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { cp, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import type { Api } from '../../src/core/contract/api.ts';

const fromRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Outside the checkout, so that neither the real `electron` nor any other package can be found from it. */
export async function copyBuiltApp(): Promise<string> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'riff-app-')));
  for (const path of ['out', 'package.json'])
    await cp(fromRepo(path), join(folder, path), { recursive: true });
  return folder;
}

export type MainProcess = Awaited<ReturnType<typeof startMainProcess>>;

/** Resolves once the app has asked for its window. `app` is a folder that the stand-in may have, and then deletes. */
export async function startMainProcess(env: NodeJS.ProcessEnv, { app = undefined, ...pretend } = {}) {
  const folder = app ?? (await copyBuiltApp());
  const electron = join(folder, 'node_modules', 'electron');
  await cp(fromRepo('tests/support/electron-module.js'), join(electron, 'index.js'));
  await writeFile(join(electron, 'package.json'), '{ "type": "module", "main": "index.js" }');

  const child = fork(join(electron, 'index.js'), [folder, JSON.stringify(pretend)], {
    env,
    execArgv: [],
    serialization: 'advanced',
  });
  const exited = once(child, 'exit').then(([code]) => code);
  const events = new EventEmitter().setMaxListeners(0);
  const calls = [];
  child.on('message', ({ id, result, name, args }) => {
    if (!name) return void events.emit(`result ${id}`, result);
    calls.push({ name, args });
    events.emit(name, ...args);
  });

  let lastID = 0;
  /** Runs one of the stand-in's `controls`. Resolves to nothing once the process has gone. */
  function control(name: string, ...args: unknown[]) {
    const id = ++lastID;
    child.send({ id, name, args }, () => {});
    return Promise.race([
      once(events, `result ${id}`).then(([result]) => result),
      exited.then(() => undefined),
    ]);
  }

  /** Quits as a user would, and resolves to the exit code. Safe to call twice. */
  async function quit() {
    await control('answerDialogs', 0);
    await control('quit');
    const code = await exited;
    await rm(folder, { recursive: true, force: true });
    return code;
  }

  const [url] = await Promise.race([once(events, 'loadURL'), exited.then(() => [])]);
  if (!url) throw new Error(`The main process exited with ${await quit()} before it opened a window.`);

  /** The arguments of each call that the app has made to an Electron function. */
  const callsTo = (name: string) => calls.filter((call) => call.name === name).map(({ args }) => args);
  return { url: url as string, events, control, callsTo, quit, child, exited };
}

/** The API over a port of its own, as the app's page would have it. */
export async function connectToMain(main: MainProcess): Promise<Api> {
  const id = crypto.randomUUID();
  await main.control('sendPort', 'riff:connect', id, { origin: 'riff://app', parent: null });
  const port = {
    postMessage: (data) => main.control('postToMain', id, data),
    on: (type, listener) =>
      type === 'message' && main.events.on('postToPage', (to, data) => to === id && listener({ data })),
  };
  return createORPCClient(new RPCLink({ port }));
}
