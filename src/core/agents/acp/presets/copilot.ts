import { join } from 'node:path';
import { writeJson } from '../../../system/files.ts';
import { userHome } from '../../../system/home.ts';
import { SERVER_NAME } from '../../file-tools/mcp.ts';
import type { Preset } from '../preset.ts';
import { servedNames } from '../tool-server.ts';
import { pickKeys, privateHome, readConfig, servedToolsOnly, withoutOwnVariables } from './private-home.ts';

const keptVariables = /^COPILOT_(PROVIDER_|GITHUB_TOKEN$|GH_HOST$|MODEL$|OFFLINE$|PROXY_)/;
const userConfig = (env: NodeJS.ProcessEnv, name: string) =>
  readConfig(join(env.COPILOT_HOME || join(userHome(env), '.copilot'), name));

export const copilot: Preset = {
  sandbox: servedToolsOnly,
  release: { label: 'Copilot CLI', npmName: '@github/copilot', oldest: '1.0.102' },
  speaksNotices: true,
  totalsUsage: true,

  async billing({ env }) {
    const token = ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN'].find((name) => env[name]);
    const account = token ? `The Copilot plan of the token in ${token}` : 'Your Copilot plan';
    const billing = env.COPILOT_PROVIDER_BASE_URL ? 'The provider in COPILOT_PROVIDER_BASE_URL' : account;
    return { billing, hasBillingChoice: false };
  },

  async launch(cli, { model, reasoning }) {
    const { home, cwd } = await privateHome(cli.env, 'copilot');
    const [state, settings] = await Promise.all([
      userConfig(cli.env, 'config.json'),
      userConfig(cli.env, 'settings.json'),
    ]);
    const login = pickKeys(state, (key) => /logged_?in_?user|^(copilot|auth)_?tokens$/i.test(key));
    await writeJson(join(home, 'config.json'), login);
    await writeJson(join(home, 'settings.json'), {
      ...pickKeys(settings, (key) => /^(model|proxy.*|storeTokenPlaintext)$/.test(key)),
      disableAllHooks: true,
      memory: false,
      ide: { autoConnect: false },
    });
    const args = [
      ...cli.args,
      '--acp',
      `--available-tools=${servedNames.map((name) => `${SERVER_NAME}-${name}`)}`,
      `--allow-tool=${SERVER_NAME}`,
      '--disable-builtin-mcps',
      '--no-custom-instructions',
      '--no-ask-user',
      '--no-auto-update',
      '--no-remote-export',
      '--disable-client-telemetry',
      ...(model ? [`--model=${model}`] : []),
      ...(reasoning ? [`--reasoning-effort=${reasoning}`] : []),
    ];
    const env = { ...withoutOwnVariables(cli.env, /^COPILOT_/, keptVariables), COPILOT_HOME: home };
    return { command: { file: cli.file, args, env }, cwd };
  },
};
