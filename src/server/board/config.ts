// The daemon's settings: flags, then the user's own file. A repository's file can choose the port and no more.
import { isIP } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { RiffError } from '../../core/contract/errors.ts';
import { limits } from '../../core/contract/limits.ts';
import { expandHome } from '../../core/system/home.ts';
import { keys, readYaml, text } from '../../core/system/yaml-file.ts';
import { type TunnelChoice, tunnelChoices } from './tunnel-choices.ts';

export interface BridgeConfig {
  port: number;
  tunnel: TunnelChoice;
  /** Where the user's own tunnel or proxy serves it. */
  hostname?: string;
  trustProxy: boolean;
  perMinute: number;
  /** By key name, in lower case. */
  perKey: Record<string, number | undefined>;
  allowlist: string[];
  maxBodyBytes: number;
  origins: string[];
}

export interface DaemonConfig {
  port: number;
  /** A database of the earlier daemon, to import. */
  oldStore?: string;
  bridge?: BridgeConfig;
}

export interface DaemonFlags {
  port?: number;
  bridge?: boolean;
  bridgePort?: number;
  tunnel?: TunnelChoice;
}

const USUAL_PORT = 7400;
const MAX_PORT = 65_535;
const UNITS: Record<string, number> = { b: 1, kb: 2 ** 10, mb: 2 ** 20 };

/** Text that `read` turns into a value, or else is not what was `expected`. */
const spelt = <T>(expected: string, read: (text: string) => T | undefined) =>
  z.string({ error: `Expected ${expected}.` }).transform((input, { issues }) => {
    const value = read(input.trim());
    if (value === undefined) issues.push({ code: 'custom', message: `Expected ${expected}.`, input });
    return value as T;
  });
const within = (value: number, least: number, most: number) =>
  value >= least && value <= most ? value : undefined;
const whole = (least: number, most: number) =>
  spelt(`a whole number from ${least} to ${most}`, (input) =>
    /^\d+$/.test(input) ? within(Number(input), least, most) : undefined,
  ).optional();
const listOf = <T>(item: z.ZodType<T>) =>
  z
    .preprocess(
      (value) => (typeof value === 'string' ? [value] : value),
      z.array(item, { error: 'Expected a list.' }),
    )
    .optional();

const port = whole(0, MAX_PORT);
const rate = whole(1, 100_000);
const yesOrNo = z.stringbool({ error: 'Expected true or false.' }).optional();

const size = spelt(`a size such as 512kb or 1mb, up to ${limits.board.bodyBytes / 2 ** 20}mb`, (input) => {
  const [, amount, unit = 'b'] = /^(\d+(?:\.\d+)?) *([km]?b)?$/.exec(input.toLowerCase()) ?? [];
  return within(Math.floor(Number(amount) * (UNITS[unit] ?? 1)), 1, limits.board.bodyBytes);
});

const addressRange = spelt('an IP address, or a range such as 192.0.2.0/24', (input) => {
  const [, address = '', bits = '0'] = /^([^/]+)(?:\/(\d+))?$/.exec(input) ?? [];
  return isIP(address) && Number(bits) <= (isIP(address) === 4 ? 32 : 128) ? input : undefined;
});

const origin = spelt('an origin such as https://example.com, or "*"', (input) => {
  if (input === '*') return input;
  return /^https?:\/\/[^/*]+\/?$/i.test(input) && URL.canParse(input) ? new URL(input).origin : undefined;
});

const fileSchema = keys({
  port,
  store: text.optional(),
  bridge: keys({
    enabled: yesOrNo,
    port,
    tunnel: spelt(`one of ${tunnelChoices.join(', ')}`, (input) =>
      tunnelChoices.find((choice) => choice === input.toLowerCase()),
    ).optional(),
    hostname: text.optional(),
    trust_proxy: yesOrNo,
    bind: text.optional(),
    rate_limit: keys({
      default: rate,
      per_key: z.record(z.string(), rate, { error: 'Expected `name: number` lines.' }).optional(),
    }).optional(),
    ip_allowlist: listOf(addressRange),
    max_body_size: size.optional(),
    cors: keys({ origins: listOf(origin) }).optional(),
  }).optional(),
  // The earlier daemon read these and did nothing with them.
  log: keys({ level: text.optional(), bridge_requests: yesOrNo }).optional(),
});
type Settings = z.infer<typeof fileSchema>;

function bridgeOf(
  flags: DaemonFlags,
  localPort: number,
  { bridge = {} }: Settings,
): BridgeConfig | undefined {
  const isAsked = flags.bridge || flags.bridgePort !== undefined || (flags.tunnel ?? 'none') !== 'none';
  if (!isAsked && !bridge.enabled) return undefined;
  return {
    port: flags.bridgePort ?? bridge.port ?? (localPort === 0 ? 0 : localPort + 1),
    tunnel: flags.tunnel ?? (bridge.hostname ? undefined : bridge.tunnel) ?? 'none',
    hostname: bridge.hostname,
    trustProxy: bridge.trust_proxy ?? false,
    perMinute: bridge.rate_limit?.default ?? 60,
    perKey: bridge.rate_limit?.per_key ?? {},
    allowlist: bridge.ip_allowlist ?? [],
    maxBodyBytes: bridge.max_body_size ?? 2 ** 20,
    origins: bridge.cors?.origins ?? [],
  };
}

/** `notes` say what in the files has no effect. */
export async function loadConfig(flags: DaemonFlags, env: NodeJS.ProcessEnv, folder: string) {
  const ownPath = expandHome('~/.config/riff/config.yaml', env);
  const [ownFile, repositoryFile] = [
    await readYaml(ownPath),
    await readYaml(join(folder, 'riff.config.yaml')),
  ];
  const [own, repository] = [ownFile?.parse(fileSchema) ?? {}, repositoryFile?.parse(fileSchema) ?? {}];

  const localPort = flags.port ?? repository.port ?? own.port ?? USUAL_PORT;
  const bridge = bridgeOf(flags, localPort, own);
  if (bridge?.port === localPort && localPort !== 0)
    throw new RiffError('INVALID', `The bridge needs a port of its own, not ${localPort}.`);

  const notes: string[] = [];
  const note = (file: typeof ownFile, path: string[], message: string) =>
    notes.push(file?.fault(path, message).message ?? message);
  for (const key of ['store', 'bridge'] as const)
    if (repository[key]) note(repositoryFile, [key], `Ignored. Only ${ownPath} can set it.`);
  if (bridge && !/^(127\.0\.0\.1|localhost)$/i.test(own.bridge?.bind ?? 'localhost'))
    note(
      ownFile,
      ['bridge', 'bind'],
      'Ignored. The bridge listens on 127.0.0.1, behind a tunnel or a proxy.',
    );
  if (bridge && own.log?.bridge_requests === false)
    note(ownFile, ['log', 'bridge_requests'], 'Ignored. The bridge always keeps its audit log.');
  if (bridge?.allowlist.length && bridge.tunnel === 'none' && !bridge.trustProxy)
    note(
      ownFile,
      ['bridge', 'ip_allowlist'],
      'Without a tunnel that Riff starts, every caller is 127.0.0.1. If your own proxy sets X-Forwarded-For, add `trust_proxy: true`.',
    );

  const oldStore = own.store && resolve(dirname(ownPath), expandHome(own.store, env));
  return { config: { port: localPort, oldStore, bridge } satisfies DaemonConfig, notes };
}
