// Starts Claude Code with the user's login, and says who is billed.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runChild } from '../../system/child.ts';
import type { Executable } from '../../system/executables.ts';
import { PRIVATE_FILE } from '../../system/files.ts';
import { expandHome, userHome } from '../../system/home.ts';
import type { Adapter, Probe } from '../adapter.ts';
import { PROBE_MS } from '../agent-error.ts';
import { Channel } from '../channel.ts';
import type { Access, SessionSpec } from '../session.ts';
import { claudeConfinement } from './confinement.ts';
import { ClaudeConnection } from './connection.ts';
import type { Greeting } from './messages.ts';
import { carryOver } from './user-settings.ts';

const streamJson = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];
/** Long enough for a debate's seats to share one answer, short enough to notice a new sign-in. */
const SIGN_IN_MEMORY_MS = 30_000;

export class ClaudeAdapter implements Adapter {
  readonly sandbox = "No shell. Claude's restricted mode holds its file tools to the debate's folders.";
  #signIn?: { at: number; found: Promise<boolean> };

  async connect(cli: Executable, { access, model, reasoning, ...spec }: SessionSpec, useApiKey: boolean) {
    const args = [
      ...claudeConfinement(access),
      '--include-partial-messages',
      ...['--system-prompt', spec.systemPrompt],
      ...(model ? [`--model=${model}`] : []),
      ...(reasoning ? [`--effort=${reasoning}`] : []),
      ...(spec.resumeID ? [`--resume=${spec.resumeID}`] : []),
    ];
    return (await this.#launch(cli, args, access.writeFolder, useApiKey, access)).connection;
  }

  async probe(cli: Executable, useApiKey: boolean): Promise<Probe> {
    const args = [...claudeConfinement({ readFolders: [], webSearch: false }), '--no-session-persistence'];
    const { connection, hasBillingChoice, model } = await this.#launch(
      cli,
      args,
      userHome(cli.env),
      useApiKey,
    );
    const { claude_code_version, account, models } = await connection.channel.closeAfter(connection.ready);
    const named = models.filter(({ value }) => value !== 'default');
    const usual = model ?? models.find(({ value }) => value === 'default')?.resolvedModel;
    const byDefault = named.find(({ value, resolvedModel }) => usual === value || usual === resolvedModel);
    return {
      version: claude_code_version,
      billing: billingOf(account),
      hasBillingChoice,
      models: named.map((choice) => ({
        id: choice.value,
        label: choice.displayName,
        isDefault: choice === byDefault,
        reasoningLevels: choice.supportedEffortLevels,
      })),
    };
  }

  async #launch(cli: Executable, args: string[], cwd: string, useApiKey: boolean, access?: Access) {
    const { env, settings } = await carryOver(cli.env);
    // Claude itself prefers a key to a sign-in, which has run up large bills unnoticed.
    const { ANTHROPIC_API_KEY: key, ...keyless } = env;
    const hasBillingChoice = Boolean(key) && (await this.#isSignedIn({ ...cli, env: keyless }));
    const file = await settingsFile(settings);
    const command = {
      file: cli.file,
      args: [...cli.args, ...streamJson, ...args, ...(file ? ['--settings', file.path] : [])],
      env: hasBillingChoice && !useApiKey ? keyless : env,
    };
    const connection = new ClaudeConnection(
      new Channel(command, cwd, file?.remove),
      (path) => resolve(cwd, expandHome(path, env)),
      access,
    );
    return { connection, hasBillingChoice, model: env.ANTHROPIC_MODEL ?? settings.model };
  }

  #isSignedIn(cli: Executable) {
    if (!this.#signIn || Date.now() - this.#signIn.at > SIGN_IN_MEMORY_MS) {
      const command = { ...cli, args: [...cli.args, '--setting-sources=', 'auth', 'status'] };
      // Only a clear no lets the key be billed.
      const found = runChild(command, PROBE_MS, userHome(cli.env)).then(
        ({ stdout }) => !/"loggedIn":\s*false|"authMethod":\s*"third_party"/.test(stdout),
      );
      this.#signIn = { at: Date.now(), found };
    }
    return this.#signIn.found;
  }
}

/** A private file rather than an argument, since a helper's command line may hold a secret. */
async function settingsFile(settings: object) {
  if (Object.keys(settings).length === 0) return undefined;
  const folder = await mkdtemp(join(tmpdir(), 'riff-claude-'));
  const path = join(folder, 'settings.json');
  await writeFile(path, JSON.stringify(settings), { mode: PRIVATE_FILE });
  return { path, remove: () => rm(folder, { recursive: true, force: true }) };
}

function billingOf({ apiProvider, apiKeySource, tokenSource, subscriptionType }: Greeting['account']) {
  const given = (source?: string | null) => (source === 'none' ? undefined : source);
  const source = given(apiKeySource) ?? given(tokenSource);
  if (apiProvider && apiProvider !== 'firstParty') return `Your cloud provider (${apiProvider})`;
  if (source === 'apiKeyHelper') return 'The key from your apiKeyHelper';
  if (source?.startsWith('ANTHROPIC_')) return `The key in ${source}`;
  return source || subscriptionType ? 'Your Claude sign-in' : undefined;
}
