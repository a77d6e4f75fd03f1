// The peak resident memory of Riff's own process, without the CLIs, through a 200-turn debate.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CliRuntime } from '../src/core/contract/runtime.ts';
import type { World } from '../tests/support/cli-world.ts';
import { connectApi, startUi } from '../tests/support/ui-server.ts';
import type { Benchmark } from './support/benchmark.ts';
import { inWorld, newDebate, node, requireTurns, rolesOn, untilEnded } from './support/riff.ts';

const TURNS = 200;
const TARGET_MB = 150;
const runtimes: CliRuntime[] = ['claude', 'codex'];
const rounds = TURNS / runtimes.length;

/** The kernel's high-water mark, so no peak falls between two readings. Nothing once the process has ended. */
function peakMB(pid?: number): number | undefined {
  try {
    const kibibytes = readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1];
    return kibibytes ? (Number(kibibytes) * 1024) / 1e6 : undefined;
  } catch {
    return undefined;
  }
}

async function peakUntilExit(child: Promise<unknown> & { pid?: number }): Promise<number> {
  let peak = Number.NaN;
  const exited = child.then(() => true);
  while (!(await Promise.race([exited, sleep(10, false)]))) peak = peakMB(child.pid) ?? peak;
  return peak;
}

const inTerminal = (world: World, prompt: string) =>
  peakUntilExit(newDebate(world, prompt, runtimes, rounds));

async function inServer(world: World, prompt: string): Promise<number> {
  const ui = await startUi(world.env);
  try {
    const api = await connectApi(ui.url);
    const { id } = await api.debates.create({
      debate: { prompt, rounds, verdict: false, roles: rolesOn(runtimes) },
      start: true,
    });
    // Subscribed to both the list and the debate, as a window is.
    await api.debates.watch({ id });
    await untilEnded(api);
    return peakMB(ui.pid) ?? Number.NaN;
  } finally {
    await ui.stop();
  }
}

export const memory: Benchmark = async function* (writer) {
  if (process.platform !== 'linux') return console.log('  Skipped: it reads /proc, which only Linux has.');
  for (const [label, measure] of Object.entries({ 'riff debate new': inTerminal, 'riff ui': inServer })) {
    yield await inWorld(writer, async (world) => {
      const idle = await peakUntilExit(node(world, ['-e', 'setTimeout(() => {}, 500)']));
      const peak = await measure(world, writer.question());
      requireTurns(world, TURNS);
      return {
        label,
        riff: `${peak.toFixed(0)} MB (${(peak / idle).toFixed(1)}x the baseline)`,
        baseline: `idle Node: ${idle.toFixed(0)} MB`,
        target: { text: `under ${TARGET_MB} MB`, met: peak < TARGET_MB },
      };
    });
  }
};
