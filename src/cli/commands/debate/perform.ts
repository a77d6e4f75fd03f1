import { applyDebateChange } from '../../../core/contract/debate-view.ts';
import { cliRuntimes, runtimeLabels } from '../../../core/contract/runtime.ts';
import type { RunOptions } from '../../../core/debate/run/run.ts';
import type { RunEnd } from '../../../core/debate/run/runs.ts';
import type { Place } from '../../../core/debate/store/catalog.ts';
import { readConversation } from '../../../core/debate/store/conversation-file.ts';
import { riff } from '../../engine.ts';
import { exitCodes } from '../../exit-codes.ts';
import { printNextSteps } from '../../output/next-steps.ts';
import { jsonPrinter, type RunPrinter, textPrinter } from '../../output/run-printers.ts';
import { err, inertLine } from '../../output/terminal.ts';

export interface PerformOptions {
  more?: number;
  skip?: boolean;
  verdict?: boolean;
  json?: boolean;
  judgeOnly?: boolean;
}

export const runOptionsOf = ({ more, skip, verdict }: PerformOptions): RunOptions => ({
  more,
  skip,
  verdict: verdict === false ? 'never' : undefined,
});

/** Before anything is spent. */
export async function printBilling({ folder }: Place, { json }: PerformOptions): Promise<void> {
  if (json) return;
  const { agents } = await readConversation(folder);
  const seated = [
    ...agents.map(({ runtime }) => runtime),
    (await riff.settings.read()).settings.judgeRuntime,
  ];
  const runtimes = cliRuntimes.filter((runtime) => seated.includes(runtime));
  for (const { runtime, billing } of await Promise.all(
    runtimes.map((runtime) => riff.runtimes.status(runtime)),
  )) {
    if (billing) err.line(err.paint('dim', `${runtimeLabels[runtime]} bills: ${inertLine(billing)}`));
  }
}

/** The first signal, or a closed pipe, stops the debate and keeps its text. A second signal does not wait. */
export function stopOnSignals(stop = (): void => void riff.close().catch(() => {})): void {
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

function exitCodeOf({ state, stopped }: RunEnd, judgeFailed: boolean, judgeOnly = false): number {
  if (stopped) return exitCodes.interrupted;
  if (judgeFailed) return exitCodes.paused;
  if (judgeOnly || state.phase === 'finished') return exitCodes.done;
  return state.phase === 'paused' ? exitCodes.paused : exitCodes.interrupted;
}

/** Prints the run that `begin` starts in this process, as it goes. Resolves to whether it started one. */
export async function perform(
  place: Place,
  options: PerformOptions,
  begin: () => Promise<{ ended: Promise<RunEnd> } | undefined>,
): Promise<boolean> {
  let view = await riff.debates.read(place);
  // Only a judge that fails in this run is news.
  view.judge.failed = undefined;
  let printer: RunPrinter | undefined;
  riff.debates.runs.listen(place.folder, (change) => {
    if (!riff.debates.runs.recorderOf(place.folder)) return;
    printer ??= (options.json ? jsonPrinter : textPrinter)(place.id, view);
    if (!change) return;
    view = applyDebateChange(view, change);
    printer.change(change, view);
  });
  stopOnSignals();

  let end: RunEnd | undefined;
  try {
    end = await (await begin())?.ended;
  } finally {
    printer?.ended(end, view);
  }
  if (!end) return false;
  process.exitCode = exitCodeOf(end, !!view.judge.failed, options.judgeOnly);
  if (!options.json || process.exitCode === exitCodes.paused) printNextSteps(place.id, view, end.state);
  return true;
}

/** Starts or resumes a debate, having said what it will be billed to. */
export async function performRun(place: Place, options: PerformOptions): Promise<void> {
  await printBilling(place, options);
  await perform(place, options, () => riff.debates.start(place, runOptionsOf(options)));
}
