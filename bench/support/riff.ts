import { execa } from 'execa';
import type { Api } from '../../src/core/contract/api.ts';
import { applyListMessage } from '../../src/core/contract/debate-list.ts';
import type { CliRuntime } from '../../src/core/contract/runtime.ts';
import { createWorld, type World } from '../../tests/support/cli-world.ts';
import { builtCli } from '../../tests/support/ui-server.ts';
import type { Writer } from './writer.ts';

/** Runs `measure` in a scratch home whose model answers every request with a fresh reply, in 40 pieces. */
export async function inWorld<T>(writer: Writer, measure: (world: World) => Promise<T>): Promise<T> {
  const world = await createWorld({ script: () => ({ text: writer.reply(), chunks: 40, delayMs: 1 }) });
  try {
    return await measure(world);
  } finally {
    await world.close();
  }
}

export const node = ({ env, home }: World, args: string[]) =>
  execa(process.execPath, args, { env, extendEnv: false, cwd: home, stdin: 'ignore' });

export const riff = (world: World, args: string[]) => node(world, [builtCli, ...args]);

export const rolesOn = (runtimes: CliRuntime[]) =>
  runtimes.map((runtime, seat) => ({ name: `Speaker ${seat + 1}`, runtime, instructions: '' }));

export const newDebate = (
  world: World,
  prompt: string,
  runtimes: CliRuntime[],
  rounds: number,
  ...more: string[]
) =>
  riff(world, [
    ...['debate', 'new', prompt, '--rounds', String(rounds), '--no-verdict', '--json', ...more],
    ...rolesOn(runtimes).flatMap(({ name, runtime }) => ['--role', `${name}:${runtime}`]),
  ]);

/** Guards every figure against a run that ended early or retried. */
export function requireTurns({ model }: World, turns: number): void {
  const { length } = model.requests;
  if (length !== turns) throw new Error(`Expected ${turns} model requests, but there were ${length}.`);
}

/** Resolves when the one debate there is has ended. */
export async function untilEnded(api: Api): Promise<void> {
  for await (const message of await api.debates.watchList()) {
    const [debate] = applyListMessage([], message);
    if (debate?.readable && debate.state.phase !== 'running') return;
  }
}
