import { applyDebateChange, type DebateState } from '../../../core/contract/debate-view.ts';
import { cliRuntimes, runtimeLabels } from '../../../core/contract/runtime.ts';
import type { RunOptions } from '../../../core/debate/run/run.ts';
import type { Place } from '../../../core/debate/store/catalog.ts';
import { riff } from '../../engine.ts';
import { exitCodes } from '../../exit-codes.ts';
import { jsonPrinter, printNextSteps, type RunPrinter, textPrinter } from '../../output/run-printers.ts';
import { err, inertLine } from '../../output/terminal.ts';

export interface PerformOptions extends RunOptions {
  json?: boolean;
}

async function printBilling(seated: string[]): Promise<void> {
  const runtimes = cliRuntimes.filter((runtime) => seated.includes(runtime));
  for (const { runtime, billing } of await Promise.all(
    runtimes.map((runtime) => riff.runtimes.status(runtime)),
  )) {
    if (billing) err.line(err.paint('dim', `${runtimeLabels[runtime]} bills: ${inertLine(billing)}`));
  }
}

/** The first signal, or a closed pipe, stops the debate and keeps its text. A second signal does not wait. */
function stopOnSignals(): void {
  const stop = () => void riff.close().catch(() => {});
  let asked = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (asked) process.exit(exitCodes.interrupted);
      asked = true;
      stop();
    });
  }
  process.stdout.removeAllListeners('error').on('error', stop);
  process.stderr.on('error', stop);
}

/** Runs a debate in this process and prints it as it goes. */
export async function perform(place: Place, options: PerformOptions): Promise<void> {
  let view = await riff.debates.read(place);
  if (!options.json) await printBilling(view.conversation.agents.map(({ runtime }) => runtime));
  let printer: RunPrinter | undefined;
  riff.debates.runs.listen(place.folder, (change) => {
    printer ??= (options.json ? jsonPrinter : textPrinter)(place.id, view);
    if (!change) return;
    printer.change(change, view);
    view = applyDebateChange(view, change);
  });
  stopOnSignals();

  let state: DebateState | undefined;
  try {
    state = await (await riff.debates.start(place, options)).ended;
  } finally {
    printer?.ended(state);
  }
  if (!options.json || state.phase === 'paused') printNextSteps(place.id, view, state);
  const { done, paused, interrupted } = exitCodes;
  process.exitCode = state.phase === 'finished' ? done : state.phase === 'paused' ? paused : interrupted;
}
