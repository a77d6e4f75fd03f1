// The installed agent CLIs: where they are, what state they are in, and sessions on them.
import { adviceFor } from '../contract/failure.ts';
import {
  type CliRuntime,
  isMainRuntime,
  type ModelChoice,
  type RuntimeStatus,
  runtimeLabels,
} from '../contract/runtime.ts';
import { programSetting, type Settings } from '../contract/settings.ts';
import { type Executable, ExecutableFinder } from '../system/executables.ts';
import type { Adapter } from './adapter.ts';
import { AgentError, failureOf } from './agent-error.ts';
import { ClaudeAdapter } from './claude/adapter.ts';
import { CliSession } from './cli-session.ts';
import { codexAdapter } from './codex/adapter.ts';
import type { OpenSession, SessionSpec } from './session.ts';
import { defaultTiming, type Timing } from './turn.ts';

export { claudeConfinement } from './claude/confinement.ts';
export { codexThreadConfig } from './codex/confinement.ts';

export interface RuntimesOptions {
  env: NodeJS.ProcessEnv;
  settings: () => Promise<Settings>;
  timing?: Partial<Timing>;
}

interface Survey {
  status: RuntimeStatus;
  /** Asks the CLI at most once. */
  models: () => Promise<ModelChoice[]>;
}

/** On demand, so that a debate between Claude and Codex does not pay for it. */
const loadAcp = () => import('./acp/adapter.ts');

const freshKnowledge = (env: NodeJS.ProcessEnv) => ({
  finder: new ExecutableFinder(env),
  adapters: { claude: new ClaudeAdapter(), codex: codexAdapter },
  surveys: new Map<string, Promise<Survey>>(),
});

export class Runtimes {
  #known: ReturnType<typeof freshKnowledge>;
  /** Outlives a refresh: most users lack some optional CLI, and must not wait on a login shell for it again. */
  readonly #firstFinder: ExecutableFinder;

  constructor(private readonly options: RuntimesOptions) {
    this.#known = freshKnowledge(options.env);
    this.#firstFinder = this.#known.finder;
  }

  readonly open: OpenSession = (spec) =>
    new CliSession(this.#connect(spec), { ...defaultTiming, ...this.options.timing });

  /** Starts no CLI. */
  async locate(runtime: CliRuntime): Promise<Executable | undefined> {
    return this.#find(runtime, await this.options.settings()).catch(() => undefined);
  }

  async status(runtime: CliRuntime): Promise<RuntimeStatus> {
    return (await this.#survey(runtime)).status;
  }

  /** Empty when the CLI cannot be asked. */
  async models(runtime: CliRuntime): Promise<ModelChoice[]> {
    return (await this.#survey(runtime)).models();
  }

  refresh() {
    this.#known = freshKnowledge(this.options.env);
  }

  async #find(runtime: CliRuntime, settings: Settings) {
    const finder = isMainRuntime(runtime) ? this.#known.finder : this.#firstFinder;
    const path = settings[programSetting(runtime)];
    if (runtime !== 'acp') return finder.find(runtime, { path, searchPath: settings.cliPath });
    if (!path.trim()) return undefined;
    return (await loadAcp()).findCustomCommand(finder, path, settings.cliPath, this.options.env);
  }

  async #adapter(runtime: CliRuntime): Promise<Adapter> {
    return isMainRuntime(runtime) ? this.#known.adapters[runtime] : (await loadAcp()).acpAdapter(runtime);
  }

  async #connect(spec: SessionSpec) {
    const { runtime } = spec;
    if (runtime === 'demo') throw new Error('The scripted demo has no CLI.');
    const settings = await this.options.settings();
    const cli = await this.#find(runtime, settings);
    if (!cli) throw new AgentError('missing-cli', notFound(runtime));
    return (await this.#adapter(runtime)).connect(cli, spec, settings.useApiKey);
  }

  async #survey(runtime: CliRuntime): Promise<Survey> {
    const settings = await this.options.settings();
    const { surveys } = this.#known;
    const key = JSON.stringify([
      runtime,
      settings[programSetting(runtime)],
      settings.cliPath,
      settings.useApiKey,
    ]);
    const asking = surveys.get(key) ?? this.#ask(runtime, settings);
    surveys.set(key, asking);
    const survey = await asking;
    // The user is about to mend it, and should not then be refused on an old answer.
    if (survey.status.state !== 'ready') surveys.delete(key);
    return survey;
  }

  async #ask(runtime: CliRuntime, settings: Settings): Promise<Survey> {
    const sandbox = isMainRuntime(runtime) ? this.#known.adapters[runtime].sandbox : '';
    const status: RuntimeStatus = { runtime, state: 'ready', hasBillingChoice: false, sandbox };
    let models: Survey['models'] = async () => [];
    try {
      const cli = await this.#find(runtime, settings);
      const isWanted = isMainRuntime(runtime) || settings[programSetting(runtime)].trim();
      if (!cli && !isWanted) return { status: { ...status, state: 'missing' }, models };
      if (!cli) throw new AgentError('missing-cli', notFound(runtime));
      const adapter = await this.#adapter(runtime);
      Object.assign(status, { path: cli.path, sandbox: adapter.sandbox });
      const { models: listed, ...facts } = await adapter.probe(cli, settings.useApiKey);
      let listing: Promise<ModelChoice[]> | undefined;
      models = async () => {
        listing ??= adapter.listModels?.(cli, settings.useApiKey).catch(() => []);
        return listing ?? listed;
      };
      Object.assign(status, facts);
      if (!facts.billing) throw new AgentError('sign-in', `${runtimeLabels[runtime]} is not signed in.`);
    } catch (error) {
      const { kind, message } = failureOf(error);
      const state = states[kind];
      const check = runtime === 'acp' ? '' : `Check that \`${runtime}\` runs in a terminal.`;
      const problem = `${message} ${state ? adviceFor(kind, runtime) : check}`.trim();
      Object.assign(status, { state: state ?? 'broken', problem });
    }
    return { status, models };
  }
}

const states: Record<string, RuntimeStatus['state']> = {
  'missing-cli': 'missing',
  'sign-in': 'signed-out',
  'too-old': 'too-old',
};

const notFound = (runtime: CliRuntime) =>
  runtime === 'acp' ? 'No custom command is set.' : `The \`${runtime}\` command was not found.`;
