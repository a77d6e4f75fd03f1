// The first half of an attempt: the worker's turn, and the checks on what it left.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Access } from '../agents/session.ts';
import { pathWithin } from '../system/files.ts';
import type { BuildRun } from './build-run.ts';
import type { Job } from './job.ts';
import { workerPrompt } from './prompts.ts';
import type { Progress } from './record.ts';
import { runChecks } from './verify.ts';
import { coveredBy, type Workspace } from './workspace.ts';

export interface Candidate {
  /** The commit that it goes on top of. */
  base: string;
  /** All that is in the folder. */
  files: string;
  /** What would be committed. */
  tree: string;
}

/** Nothing tells a command's writes from what the user saved while it ran, so a user who is there is asked. */
async function isWorkers(run: BuildRun, paths: string[]): Promise<boolean> {
  if (paths.length === 0 || !run.timeline.isAttended) return true;
  const text = `These changed while the worker's commands ran. Commit them as its work?\n${paths.map((path) => `- ${path}`).join('\n')}`;
  return (await run.timeline.ask({ kind: 'approval', text }, run.signal)) === 'yes';
}

export async function work(
  run: BuildRun,
  workspace: Workspace,
  { progress, taskID, brief }: Job,
  attempt: number,
) {
  const { record } = workspace;
  const own = new Set(progress.touched);
  const touch = (paths: string[]) => {
    progress.touched = [...new Set([...progress.touched, ...paths])];
    if (record.inPlace) run.save().catch(() => {});
  };
  const runCommand: Access['runCommand'] = async (line, signal, outsideBecause) => {
    const before = record.inPlace && (await workspace.snapshot());
    try {
      return await run.shell.confined(line, record, { signal }, outsideBecause);
    } finally {
      if (before) touch(await workspace.changedPaths(before, await workspace.snapshot()));
    }
  };
  const { answer, sessionID } = await run.agent({
    role: 'worker',
    taskID,
    attempt,
    access: { writeFolder: record.path, readFolders: [], webSearch: false, runCommand },
    prompt: workerPrompt(await run.instructions('worker'), brief, record.path, run.commands.checks, progress),
    onTool(target) {
      const path = pathWithin(record.path, target);
      if (path) touch([...own.add(path)]);
    },
    read: (reply) => reply.slice(Math.max(0, reply.lastIndexOf('## Summary'))).trim(),
    outcome: () => ({ result: 'ok' }),
  });
  if (
    !(await isWorkers(
      run,
      progress.touched.filter((path) => !own.has(path)),
    ))
  )
    progress.touched = [...own];
  return { answer, sessionID };
}

export async function currentCandidate(workspace: Workspace, progress: Progress): Promise<Candidate> {
  // In place the user may have committed meanwhile, and that must not be undone.
  const base = workspace.record.inPlace || !progress.base ? await workspace.tip() : progress.base;
  const files = await workspace.snapshot();
  return { base, files, tree: await workspace.changesOnto(base, progress, files) };
}

/** The checks would see these, and the commit would lack them. */
async function ignoredWork(workspace: Workspace, { touched }: Progress): Promise<string | undefined> {
  const isIgnored = coveredBy(await workspace.newlyIgnored());
  const lost = touched.filter((path) => isIgnored(path) && existsSync(join(workspace.record.path, path)));
  return lost.length
    ? `Git ignores ${lost.join(', ')}, so it would not be committed. Move, un-ignore or delete it.`
    : undefined;
}

/** A check that rewrites files, such as a formatter, makes a new candidate, and that one is checked in turn. */
export async function checkCandidate(
  run: BuildRun,
  workspace: Workspace,
  job: Job,
  attempt: number,
  first: Candidate,
) {
  const { inPlace, path } = workspace.record;
  const check = (candidate: Candidate) =>
    runChecks(run, workspace, { taskID: job.taskID, attempt }).finally(async () => {
      const leftBehind = inPlace
        ? []
        : await workspace.changedPaths(candidate.files, await workspace.snapshot(), 'A');
      await Promise.all(leftBehind.map((file) => rm(join(path, file), { force: true })));
    });
  const fault = (await ignoredWork(workspace, job.progress)) ?? (await check(first));
  const candidate = run.commands.checks.length > 0 ? await currentCandidate(workspace, job.progress) : first;
  if (fault || candidate.tree === first.tree) return { candidate, fault };
  return {
    candidate,
    fault: await check(candidate).finally(() => inPlace || workspace.restore(candidate.files)),
  };
}
