// The installed agent CLIs: where they are, what state they are in, and sessions on them.
import { adviceFor } from '../contract/failure.ts';
import { type CliRuntime, type ModelChoice, type RuntimeStatus, runtimeLabels } from '../contract/runtime.ts';
import type { Settings } from '../contract/settings.ts';
import { ExecutableFinder } from '../system/executables.ts';
import { type Adapter, AgentError, failureOf } from './adapter.ts';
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
  models: ModelChoice[];
}

const freshKnowledge = (env: NodeJS.ProcessEnv) => ({
  finder: new ExecutableFinder(env),
  adapters: { claude: new ClaudeAdapter(), codex: codexAdapter } satisfies Record<CliRuntime, Adapter>,
  surveys: new Map<string, Promise<Survey>>(),
});

export class Runtimes {
  #known: ReturnType<typeof freshKnowledge>;

  constructor(private readonly options: RuntimesOptions) {
    this.#known = freshKnowledge(options.env);
  }

  readonly open: OpenSession = (spec) =>
    new CliSession(this.#connect(spec), { ...defaultTiming, ...this.options.timing });

  /** Starts no CLI. */
  async locate(runtime: CliRuntime): Promise<string | undefined> {
    return (await this.#find(runtime, await this.options.settings()))?.path;
  }

  async status(runtime: CliRuntime): Promise<RuntimeStatus> {
    return (await this.#survey(runtime)).status;
  }

  /** Empty when the CLI cannot be asked. */
  async models(runtime: CliRuntime): Promise<ModelChoice[]> {
    return (await this.#survey(runtime)).models;
  }

  refresh() {
    this.#known = freshKnowledge(this.options.env);
  }

  #find(runtime: CliRuntime, settings: Settings) {
    return this.#known.finder.find(runtime, {
      path: settings[`${runtime}Path`],
      searchPath: settings.cliPath,
    });
  }

  async #connect(spec: SessionSpec) {
    const { runtime } = spec;
    if (runtime === 'demo') throw new Error('The scripted demo has no CLI.');
    const settings = await this.options.settings();
    const cli = await this.#find(runtime, settings);
    if (!cli) throw new AgentError('missing-cli', notFound(runtime));
    return this.#known.adapters[runtime].connect(cli, spec, settings.useApiKey);
  }

  async #survey(runtime: CliRuntime): Promise<Survey> {
    const settings = await this.options.settings();
    const { surveys } = this.#known;
    const key = JSON.stringify([runtime, settings[`${runtime}Path`], settings.cliPath, settings.useApiKey]);
    const asking = surveys.get(key) ?? this.#ask(runtime, settings);
    surveys.set(key, asking);
    const survey = await asking;
    // The user is about to mend it, and should not then be refused on an old answer.
    if (survey.status.state !== 'ready') surveys.delete(key);
    return survey;
  }

  async #ask(runtime: CliRuntime, settings: Settings): Promise<Survey> {
    const adapter = this.#known.adapters[runtime];
    const status: RuntimeStatus = {
      runtime,
      state: 'ready',
      hasBillingChoice: false,
      sandbox: adapter.sandbox,
    };
    let models: ModelChoice[] = [];
    try {
      const cli = await this.#find(runtime, settings);
      if (!cli) throw new AgentError('missing-cli', notFound(runtime));
      status.path = cli.path;
      const { models: listed, ...facts } = await adapter.probe(cli, settings.useApiKey);
      models = listed;
      Object.assign(status, facts);
      if (!facts.billing) throw new AgentError('sign-in', `${runtimeLabels[runtime]} is not signed in.`);
    } catch (error) {
      const { kind, message } = failureOf(error);
      const state = states[kind];
      const advice = state ? adviceFor(kind, runtime) : `Check that \`${runtime}\` runs in a terminal.`;
      Object.assign(status, { state: state ?? 'broken', problem: `${message} ${advice}` });
    }
    return { status, models };
  }
}

const states: Record<string, RuntimeStatus['state']> = {
  'missing-cli': 'missing',
  'sign-in': 'signed-out',
  'too-old': 'too-old',
};

const notFound = (runtime: CliRuntime) => `The \`${runtime}\` command was not found.`;
