import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { expandHome, userHome } from '../../../system/home.ts';
import { SERVER_NAME } from '../../file-tools/mcp.ts';
import type { Preset } from '../preset.ts';
import {
  pickKeys,
  plainSystemPrompt,
  privateHome,
  readConfig,
  servedToolsOnly,
  withoutOwnVariables,
} from './private-home.ts';

const modelKeys = ['provider', 'model', 'enabled_providers', 'disabled_providers'];
const keptVariables =
  /^OPENCODE_(API_KEY|AUTH_CONTENT|CONSOLE_TOKEN|MODELS_|DISABLE_(MODELS_FETCH|DEFAULT_PLUGINS))/;

async function modelConfig(env: NodeJS.ProcessEnv) {
  const folder = join(env.XDG_CONFIG_HOME || join(userHome(env), '.config'), 'opencode');
  const paths = ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => join(folder, name));
  const config = {};
  for (const path of env.OPENCODE_CONFIG ? [...paths, env.OPENCODE_CONFIG] : paths) {
    const text = JSON.stringify(pickKeys(await readConfig(path), (key) => modelKeys.includes(key)));
    // A key may be kept in a file that is named from the config's own folder.
    const anchored = text.replace(/(?<=\{file:)[^}"]+/g, (name) =>
      resolve(dirname(path), expandHome(name, env)).replaceAll('\\', '/'),
    );
    Object.assign(config, JSON.parse(anchored));
  }
  return config as Record<string, unknown>;
}

export const opencode: Preset = {
  sandbox: servedToolsOnly,
  release: { label: 'OpenCode', npmName: 'opencode-ai', oldest: '1.19.5' },
  setsUpAtFirstStart: true,
  keepsPrompt: ({ begun, ending }) =>
    begun || ('failure' in ending && ending.failure.message.includes('APIError')),

  billing: async () => ({ billing: "The model's provider, as set up in OpenCode", hasBillingChoice: false }),

  async launch(cli, { access }) {
    const { home } = await privateHome(cli.env, 'opencode');
    // From anywhere but its config folder it loads the plugins in the folders above, whatever it is told.
    const cwd = join(home, 'config', 'opencode');
    await mkdir(cwd, { recursive: true });
    // The last rule that matches wins, and a tool that is denied is not offered.
    const permission = {
      '*': 'deny',
      [`${SERVER_NAME}_*`]: 'allow',
      websearch: access.webSearch ? 'allow' : 'deny',
    };
    const config = {
      ...(await modelConfig(cli.env)),
      permission,
      default_agent: 'riff',
      // A title costs a request.
      agent: { riff: { mode: 'primary', prompt: plainSystemPrompt, permission }, title: { disable: true } },
      autoupdate: false,
      share: 'disabled',
      snapshot: false,
      formatter: false,
      lsp: false,
    };
    const env = {
      ...withoutOwnVariables(cli.env, /^OPENCODE_/, keptVariables),
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      // Its data folder, which holds the logins, stays the user's own.
      XDG_CONFIG_HOME: join(home, 'config'),
      // Moves ~/.opencode, which it always loads, without moving the cloud providers' logins as HOME would.
      OPENCODE_TEST_HOME: home,
      OPENCODE_PURE: '1',
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      OPENCODE_DISABLE_CLAUDE_CODE: '1',
      OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      // It opens an HTTP port that would otherwise run commands for anyone on the machine.
      OPENCODE_SERVER_PASSWORD: randomUUID(),
    };
    return { command: { file: cli.file, args: [...cli.args, 'acp'], env }, cwd };
  },
};
