// One `codex app-server` process: JSON-RPC, the handshake, and who is billed.
import { parse } from 'node:path';
import type { Executable } from '../../system/executables.ts';
import { requireVersion } from '../adapter.ts';
import { Channel } from '../channel.ts';
import * as messages from './messages.ts';

/** Older ones are not known to honour `environments: []`, on which confinement rests. */
const OLDEST = '0.160.0';
const KEY_PROVIDER = 'riff-api-key';

export class AppServer {
  readonly channel: Channel;
  /** Not the agent's folder, where Codex would look for config, skills and a git repository. */
  readonly cwd: string;
  onNotification: (method: string, params: unknown) => void = () => {};
  /** Returns nothing to refuse the request. */
  onRequest: (method: string, params: unknown) => Promise<object> | undefined = () => undefined;

  constructor(private readonly cli: Executable) {
    this.cwd = parse(cli.path).root;
    this.channel = new Channel({ ...cli, args: [...cli.args, 'app-server'] }, this.cwd);
    this.channel.onMessage = (message) => this.#read(message);
  }

  call(method: string, params: object) {
    return this.channel.request((id) => ({ id, method, params }));
  }

  async greet(useApiKey: boolean) {
    const answer = await this.call('initialize', {
      clientInfo: { name: 'riff', version: '1' },
      capabilities: { experimentalApi: true },
    });
    const version = messages.greeting.parse(answer).userAgent.match(/\/(\d+\.\d+\.\d+)/)?.[1];
    requireVersion('Codex', version, OLDEST);
    this.channel.send({ method: 'initialized' });
    const [{ config }, account] = await Promise.all([
      this.call('config/read', { cwd: this.cwd }).then(messages.config.parse),
      this.call('account/read', {}).then(messages.account.parse),
    ]);
    return { version, config, ...chooseBilling(config, account, this.cli.env, useApiKey) };
  }

  #read(message: unknown) {
    const { id, method, params, result, error } = messages.envelope.parse(message);
    if (!method) return this.channel.answer(String(id), error ? new Error(error.message) : result);
    if (id === undefined) return this.onNotification(method, params);
    // Left unanswered, a request would hold the turn up for ever.
    const answer = this.onRequest(method, params);
    if (answer) void answer.then((result) => this.channel.send({ id, result }));
    else this.channel.send({ id, error: { code: -32601, message: 'Not allowed.' } });
  }
}

interface Billing {
  /** Absent when it is signed out. */
  billing?: string;
  hasBillingChoice: boolean;
  /** The provider for a thread, and the config that defines it. */
  modelProvider: string;
  providerConfig?: object;
}

/** The app server ignores keys in the environment, and its login call would store one: hence a provider. */
function chooseBilling(
  config: messages.Config,
  { account, requiresOpenaiAuth }: messages.Account,
  env: NodeJS.ProcessEnv,
  useApiKey: boolean,
): Billing {
  const modelProvider = config.model_provider ?? 'openai';
  if (!requiresOpenaiAuth) {
    const key = config.model_providers?.[modelProvider]?.env_key;
    // Whether it is set cannot be told from here: Codex also reads keys from a .env file of its own.
    const billing = key ? `The key in ${key}` : `Your provider (${modelProvider})`;
    return { billing, hasBillingChoice: false, modelProvider };
  }
  const key = modelProvider === 'openai' && ['CODEX_API_KEY', 'OPENAI_API_KEY'].find((name) => env[name]);
  const hasBillingChoice = Boolean(key && account);
  if (key && (useApiKey || !account)) {
    const base_url = config.openai_base_url ?? 'https://api.openai.com/v1';
    const provider = { name: 'OpenAI', base_url, env_key: key, wire_api: 'responses' };
    const providerConfig = { [`model_providers.${KEY_PROVIDER}`]: provider };
    return { billing: `The key in ${key}`, hasBillingChoice, modelProvider: KEY_PROVIDER, providerConfig };
  }
  const signIn = account?.type === 'apiKey' ? 'The key saved by codex login' : 'Your ChatGPT sign-in';
  return { billing: account ? signIn : undefined, hasBillingChoice, modelProvider };
}
