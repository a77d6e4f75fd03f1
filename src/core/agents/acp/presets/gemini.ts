import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rename, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { writeJson, writePrivate } from '../../../system/files.ts';
import { userHome } from '../../../system/home.ts';
import { AgentError } from '../../agent-error.ts';
import { SERVER_NAME } from '../../file-tools/mcp.ts';
import type { Preset } from '../preset.ts';
import { servedNames } from '../tool-server.ts';
import {
  pickKeys,
  plainSystemPrompt,
  privateHome,
  readConfig,
  servedToolsOnly,
  withoutOwnVariables,
} from './private-home.ts';

const loginFiles = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json'];
const loginVariables = /^(GOOGLE_|GEMINI_(API_KEY|MODEL$|FORCE_|CLI_(CUSTOM_HEADERS|USE_COMPUTE_ADC)))/;

const userSettings = z.object({
  security: z.object({ auth: z.object({ selectedType: z.string().optional() }).optional() }).optional(),
  model: z.object({ name: z.string().optional() }).optional().catch(undefined),
});

async function readLogin(given: NodeJS.ProcessEnv, useApiKey: boolean) {
  const home = given.GEMINI_CLI_HOME || userHome(given);
  const folder = join(home, '.gemini');
  const { security, model } = userSettings.parse(await readConfig(join(folder, 'settings.json')));
  const dotEnv = await readFile(join(folder, '.env'), 'utf8')
    .catch(() => readFile(join(home, '.env'), 'utf8'))
    .catch(() => '');
  const env = {
    ...pickKeys({ ...parseEnv(dotEnv) }, (name) => loginVariables.test(name)),
    ...withoutOwnVariables(given, /^(GEMINI_|SANDBOX)/, loginVariables),
  } as NodeJS.ProcessEnv;

  const key = env.GEMINI_API_KEY ? 'The key in GEMINI_API_KEY' : undefined;
  const selected = security?.auth?.selectedType;
  const signedIn = selected === 'oauth-personal' && loginFiles.some((name) => existsSync(join(folder, name)));
  const takesKey = !selected || (selected === 'oauth-personal' && (!signedIn || (key && useApiKey)));
  const authType = takesKey ? 'gemini-api-key' : selected;
  const billings: Record<string, string> = {
    'oauth-personal': 'Your Google sign-in',
    'gemini-api-key': key ?? 'The key saved by Gemini CLI',
  };
  const billing = takesKey ? key : (billings[authType] ?? `Your cloud provider (${authType})`);
  return { folder, env, model, authType, billing, hasBillingChoice: Boolean(key && signedIn) };
}

/** A link, so that no copy of a token outlives a sign-out. Windows lets few users make symbolic ones. */
async function share(original: string, path: string) {
  if (!existsSync(original)) return rm(path, { force: true });
  const fresh = `${path}.${randomUUID()}`;
  await (process.platform === 'win32' ? link : symlink)(original, fresh);
  await rename(fresh, path);
}

export const gemini: Preset = {
  sandbox: servedToolsOnly,
  release: { label: 'Gemini CLI', npmName: '@google/gemini-cli', oldest: '0.72.0' },
  keepsPrompt: () => false,

  async billing(cli, useApiKey) {
    const { billing, hasBillingChoice } = await readLogin(cli.env, useApiKey);
    return { billing, hasBillingChoice };
  },

  async launch(cli, { access, model }, useApiKey) {
    const login = await readLogin(cli.env, useApiKey);
    if (!login.billing) throw new AgentError('sign-in', 'Gemini is not signed in.');
    const { home, cwd } = await privateHome(cli.env, 'gemini');
    const folder = join(home, '.gemini');
    await writeJson(join(folder, 'settings.json'), {
      // Sessions share this file, so what differs between them comes from their environments.
      security: { auth: { selectedType: '$RIFF_AUTH_TYPE' } },
      tools: {
        core: [...servedNames.map((name) => `mcp_${SERVER_NAME}_${name}`), '$RIFF_WEB_TOOL'],
        useRipgrep: false,
      },
      model: login.model,
      context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
      hooksConfig: { enabled: false },
      skills: { enabled: false },
      experimental: { enableAgents: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, plan: { enabled: false } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    });
    // Gemini loads the first .env that it finds on its way up from the working folder.
    await writePrivate(join(folder, '.env'), '');
    await writePrivate(join(folder, 'system.md'), plainSystemPrompt);
    await Promise.all(loginFiles.map((name) => share(join(login.folder, name), join(folder, name))));
    const env = {
      ...login.env,
      RIFF_AUTH_TYPE: login.authType,
      RIFF_WEB_TOOL: access.webSearch ? 'google_web_search' : 'none',
      GEMINI_CLI_HOME: home,
      GEMINI_SYSTEM_MD: join(folder, 'system.md'),
      // It connects to no MCP server from a folder that it does not trust.
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
      NO_BROWSER: 'true',
    };
    const args = [...cli.args, '--acp', '--allowed-mcp-server-names', SERVER_NAME];
    return { command: { file: cli.file, args: model ? [...args, `--model=${model}`] : args, env }, cwd };
  },
};
