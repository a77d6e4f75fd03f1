// A machine of its own for each test: the pinned CLIs, a scripted model, and no real key or login in reach.
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CliRuntime } from '../../src/core/contract/runtime.ts';
import { type Script, startModelServer } from './model-server.ts';

const fromRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Not the system's temp folder, where Codex refuses to keep its helper programs. */
export async function scratchFolder(): Promise<string> {
  const parent = fromRepo('.scratch');
  await mkdir(parent, { recursive: true });
  return realpath(await mkdtemp(join(parent, 'world-')));
}

const codexConfig = (url: string) => `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
`;

export const opencodeConfig = (url: string) => ({
  enabled_providers: ['mock'],
  model: 'mock/usual',
  provider: {
    mock: {
      npm: '@ai-sdk/anthropic',
      options: { baseURL: `${url}/v1`, apiKey: 'dummy-opencode-key' },
      models: {
        usual: {
          name: 'Usual',
          cost: { input: 1000, output: 1000 },
          limit: { context: 200_000, output: 8000 },
        },
        other: { name: 'Other' },
      },
    },
  },
});

/** Each points its agent at the scripted model, and keeps it from calling anywhere else. */
export const acpEnv = (url: string) => ({
  gemini: { GEMINI_API_KEY: 'dummy-gemini-key', GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: 'gemini-2.5-pro' },
  opencode: {
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    npm_config_offline: 'true',
  },
  copilot: {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_PROVIDER_API_KEY: 'dummy-copilot-key',
    COPILOT_MODEL: 'claude-sonnet-4.5',
    // It unpacks itself on its first run, which the worlds need not each wait for.
    XDG_CACHE_HOME: fromRepo('.scratch/copilot-cache'),
  },
});

export interface WorldOptions {
  script?: Script;
  /** The CLIs that are installed. Claude and Codex by default. */
  clis?: Exclude<CliRuntime, 'acp'>[];
}

export type World = Awaited<ReturnType<typeof createWorld>>;

export async function createWorld({ script, clis = ['claude', 'codex'] }: WorldOptions = {}) {
  const [root, model] = await Promise.all([scratchFolder(), startModelServer(script)]);
  const home = join(root, 'home');
  const riffHome = join(home, '.riff');
  const bin = join(root, 'bin');
  await mkdir(join(home, '.codex'), { recursive: true });
  await writeFile(join(home, '.codex', 'config.toml'), codexConfig(model.url));
  await mkdir(bin);
  // Linked one by one, since node's own folder may hold the developer's CLIs.
  await symlink(process.execPath, join(bin, 'node'));
  for (const cli of clis) await symlink(fromRepo(`tests/clis/node_modules/.bin/${cli}`), join(bin, cli));

  const env: Record<string, string> = {
    HOME: home,
    RIFF_HOME: riffHome,
    PATH: [bin, '/usr/bin', '/bin'].join(delimiter),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy-anthropic-key',
    MOCK_API_KEY: 'dummy-openai-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
  };
  for (const [cli, variables] of Object.entries(acpEnv(model.url))) {
    if (clis.some((installed) => installed === cli)) Object.assign(env, variables);
  }
  if (clis.includes('opencode')) {
    const folder = join(home, '.config', 'opencode');
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'opencode.json'), JSON.stringify(opencodeConfig(model.url)));
  }

  async function close() {
    await model.close();
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
  return { root, home, riffHome, bin, env, model, close };
}
