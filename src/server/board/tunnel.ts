// Gives the bridge a public address, by way of a program that the user has installed.
import { once } from 'node:events';
import { RiffError } from '../../core/contract/errors.ts';
import { startChild, within } from '../../core/system/child.ts';
import { ExecutableFinder } from '../../core/system/executables.ts';
import { LOOPBACK } from '../listen.ts';
import type { TunnelChoice } from './tunnel-choices.ts';

const PATIENCE_MS = 30_000;
const KEPT_CHARS = 8000;
const SHOWN_LINES = 6;

/** Each pattern takes in what ends the address, so half of one never matches, and neither does a link in an error. */
const programs = {
  cloudflare: {
    name: 'cloudflared',
    args: (port: number) => ['tunnel', '--no-autoupdate', '--url', `http://${LOOPBACK}:${port}`],
    address: /\| +(https:\/\/[\w-]+\.trycloudflare\.com)\s/,
  },
  ngrok: {
    name: 'ngrok',
    args: (port: number) => ['http', `${LOOPBACK}:${port}`, '--log', 'stdout', '--log-format', 'json'],
    address: /"msg":"started tunnel".*"url":"(https:\/\/[\w.:-]+)"/,
  },
  tailscale: {
    name: 'tailscale',
    // Without --bg, the funnel lasts only as long as the process.
    args: (port: number) => ['funnel', String(port)],
    address: /Available on the internet:\s+(https:\/\/[\w.:-]+)[/\s]/,
  },
};

export interface Tunnel {
  url: string;
  /** Resolves, when the program has ended, to what should be said if nobody stopped it. */
  ended: Promise<string>;
  stop(): Promise<unknown>;
}

/** Resolves once the program has announced its address. It cannot outlive this process. */
export async function startTunnel(
  choice: Exclude<TunnelChoice, 'none'>,
  port: number,
  { env, signal }: { env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<Tunnel> {
  const { name, args, address } = programs[choice];
  const program = await new ExecutableFinder(env).find(name, { path: '', searchPath: '' });
  if (!program)
    throw new RiffError(
      'CONFLICT',
      `${name} is not installed, or not on PATH. Install it, or use --tunnel none.`,
    );
  signal.throwIfAborted();

  const child = startChild({ ...program, args: [...program.args, ...args(port)] });
  let output = '';
  const announced = new Promise<string>((resolve) => {
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text: string) => {
        const url = address.exec(output + text)?.[1];
        output = (output + text).slice(-KEPT_CHARS);
        if (url) resolve(url);
      });
  });
  const report = (fault: string) =>
    [
      `${name} ${fault}.`,
      ...output
        .split('\n')
        .filter((line) => line.trim())
        .slice(-SHOWN_LINES),
    ].join('\n');
  const ended = child.exited.then(({ code, signal, error }) =>
    report(error ? `could not start (${error.message})` : `ended with ${signal ?? `exit code ${code}`}`),
  );

  const outcome = await within(
    PATIENCE_MS,
    Promise.race([
      announced.then((url) => ({ url })),
      ended,
      once(signal, 'abort').then(() => `Stopped while waiting for ${name}.`),
    ]),
  );
  if (typeof outcome === 'object') return { ...outcome, ended, stop: child.stop };
  await child.stop();
  throw new RiffError('CONFLICT', outcome ?? report(`gave no address in ${PATIENCE_MS / 1000} s`));
}
