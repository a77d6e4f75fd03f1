import type { Manner } from '../../../core/builds/builds.ts';
import type { BuildRecord } from '../../../core/builds/record.ts';
import { type BuildOptions, buildStatusLabels } from '../../../core/contract/build.ts';
import { riff } from '../../engine.ts';
import { exitCodes } from '../../exit-codes.ts';
import { buildPrinter } from '../../output/build-printer.ts';
import { err, inert, inertLine } from '../../output/terminal.ts';
import { absolutePath } from '../debate/arguments.ts';
import { stopOnSignals } from '../debate/perform.ts';

export interface BuildFlags extends Omit<BuildOptions, 'checks'> {
  check?: string[];
  yes?: boolean;
  verify?: boolean;
  dangerouslySkipPermissions?: boolean;
}

export function optionsOf({
  worker,
  reviewer,
  setup,
  check,
  jobs,
  maxIter,
  contextDir,
  inPlace,
}: BuildFlags): BuildOptions {
  return {
    worker,
    reviewer,
    setup,
    checks: check,
    jobs,
    maxIter,
    contextDir: contextDir && absolutePath(contextDir),
    inPlace,
  };
}

export function mannerOf(flags: BuildFlags, buildID: string): Manner {
  const attended = !flags.yes && process.stdin.isTTY === true;
  return {
    attended,
    yes: flags.yes,
    skipPermissions: flags.dangerouslySkipPermissions,
    skipHooks: flags.verify === false,
    listener: buildPrinter(
      attended ? (questionID, answer) => riff.builds.answer(buildID, questionID, answer) : undefined,
    ),
  };
}

/** Runs a build in this process, prints it as it goes, and says how to go on. */
export async function performBuild(
  blank: BuildRecord,
  flags: BuildFlags,
  resume: string,
): Promise<BuildRecord> {
  stopOnSignals();
  const record = await (await riff.builds.start(blank, optionsOf(flags), mannerOf(flags, blank.id))).ended;
  const { status, message, workspace, id, folder } = record;
  const { done, failed, paused, interrupted } = exitCodes;
  process.exitCode = {
    ready: done,
    approved: done,
    merged: done,
    discarded: done,
    failed,
    paused,
    stopped: interrupted,
  }[status];
  if (status === 'ready') return record;

  err.line(
    `\n${err.paint(status === 'approved' ? 'green' : 'yellow', `${buildStatusLabels[status]}.`)} ${inert(message ?? '')}`.trimEnd(),
  );
  err.line(err.paint('dim', `Its files are in ${inertLine(folder)}`));
  if (status !== 'approved') err.line(`Go on: ${inertLine(resume)}`);
  else if (workspace && !workspace.inPlace)
    err.line(
      `The work is on ${workspace.branch}. Take it with \`riff merge ${id}\`, or drop it with \`riff discard ${id}\`.`,
    );
  return record;
}
