// Runs the built `riff` command as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const RIFF = fileURLToPath(new URL('../../out/cli/riff.js', import.meta.url));

export function startRiff(world, args: string[], input = '') {
  const child = spawn(process.execPath, [RIFF, ...args], { env: world.env, cwd: world.cwd ?? world.home });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  /** The whole lines printed so far under --json. */
  const events = () =>
    output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output, events }));
  return { child, output, events, ended };
}

export const runRiff = (world, args: string[], input?: string) => startRiff(world, args, input).ended;

export const showDebate = async (world, id: string) =>
  JSON.parse((await runRiff(world, ['debate', 'show', id, '--json'])).stdout);

/** Who a model request is for, from the cue that ends a debater's prompt. */
export function cueOf({ prompt }) {
  const [, name, round] = [...prompt.matchAll(/You are "([^"]+)", in round (\d+)/g)].at(-1) ?? [];
  return { name, round: Number(round) };
}

/** The live processes that were started in a world. Linux only. */
export function processesOf(world): string[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return readlinkSync(`/proc/${pid}/cwd`).startsWith(world.root) ? [command.slice(0, 100)] : [];
    } catch {
      return [];
    }
  });
}
