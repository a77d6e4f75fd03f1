// One adapter for every agent that speaks the Agent Client Protocol.
import { readFile, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Executable } from '../../system/executables.ts';
import { userHome } from '../../system/home.ts';
import { type Adapter, requireVersion } from '../adapter.ts';
import type { SessionSpec } from '../session.ts';
import { AcpConnection } from './connection.ts';
import { firstAlone } from './first-start.ts';
import type { Preset } from './preset.ts';
import { copilot } from './presets/copilot.ts';
import { custom } from './presets/custom.ts';
import { gemini } from './presets/gemini.ts';
import { opencode } from './presets/opencode.ts';
import { privateHome } from './presets/private-home.ts';
import { startToolServer } from './tool-server.ts';

export { findCustomCommand } from './command-line.ts';

const presets = { gemini, opencode, copilot, acp: custom };

/** Asking the agent takes seconds. One that npm did not install tells its version in the handshake. */
async function installedVersion({ path }: Executable, { npmName }: NonNullable<Preset['release']>) {
  const folder = dirname(await realpath(path));
  for (const root of [folder, dirname(folder)]) {
    const manifest = await readFile(join(root, 'package.json'), 'utf8')
      .then(JSON.parse)
      .catch(() => undefined);
    if (manifest?.name === npmName) return String(manifest.version);
  }
  return undefined;
}

export function acpAdapter(runtime: keyof typeof presets): Adapter {
  const preset = presets[runtime];

  async function start(cli: Executable, spec: SessionSpec, useApiKey: boolean) {
    const launch = await preset.launch(cli, spec, useApiKey);
    // An agent would otherwise send its calls to Riff's tools through the user's proxy.
    const { env } = launch.command;
    const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
    Object.assign(env, { NO_PROXY: direct, no_proxy: direct });
    const tools = await startToolServer();
    try {
      return new AcpConnection(launch, tools, spec, preset);
    } catch (error) {
      tools.close();
      await launch.cleanUp?.();
      throw error;
    }
  }

  const connect: typeof start = (cli, ...rest) =>
    preset.setsUpAtFirstStart
      ? firstAlone(`${runtime} ${userHome(cli.env)}`, () => start(cli, ...rest))
      : start(cli, ...rest);

  return {
    sandbox: preset.sandbox,
    connect,

    async probe(cli, useApiKey) {
      const { release } = preset;
      const version = release && (await installedVersion(cli, release));
      if (release) requireVersion(release.label, version, release.oldest);
      return { version, models: [], ...(await preset.billing(cli, useApiKey)) };
    },

    async listModels(cli, useApiKey) {
      const { cwd } = await privateHome(cli.env, runtime);
      const access = { writeFolder: cwd, readFolders: [], webSearch: false };
      const { channel, ready } = await connect(cli, { runtime, systemPrompt: '', access }, useApiKey);
      return (await channel.closeAfter(ready)).models;
    },
  };
}
