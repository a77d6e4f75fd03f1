import { cliRuntimes, isWorthShowing, runtimeLabels } from '../../core/contract/runtime.ts';
import { riff } from '../engine.ts';
import { exitCodes } from '../exit-codes.ts';
import { inertLine, out, printJson } from '../output/terminal.ts';

const stateLabels = {
  ready: 'ready',
  missing: 'not installed',
  'signed-out': 'not signed in',
  'too-old': 'too old',
  broken: 'does not start',
};

/** Fails only if no debate could run: one working CLI is enough. */
export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const statuses = await Promise.all(cliRuntimes.map((runtime) => riff.runtimes.status(runtime)));
  const runtimes = statuses.filter(isWorthShowing);
  const { problems } = await riff.settings.read();
  const usable = runtimes.some(({ state }) => state === 'ready');
  if (!usable) process.exitCode = exitCodes.failed;
  if (json) return printJson({ home: riff.home, runtimes, problems }, 2);

  for (const { runtime, state, path, version, billing, sandbox, problem } of runtimes) {
    const label = out.paint(state === 'ready' ? 'green' : 'yellow', stateLabels[state]);
    out.line(`${out.paint('bold', runtimeLabels[runtime])}: ${label}`);
    const facts = { Path: path, Version: version, Bills: billing, Sandbox: path && sandbox, Fix: problem };
    for (const [name, value] of Object.entries(facts)) {
      if (value) out.line(`  ${out.paint('dim', name.padEnd(8))} ${inertLine(value)}`);
    }
    out.line();
  }
  for (const problem of problems) out.line(out.paint('yellow', inertLine(problem)));
  out.line(`Debates and settings are in ${inertLine(riff.home)}`);
  if (!usable) out.line('No CLI is ready. `riff demo` plays a scripted debate without one.');
}
