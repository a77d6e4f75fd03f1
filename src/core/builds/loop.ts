// The one loop: a fresh worker, the project's checks, a fresh reviewer, until a tree is approved.
import type { Access } from '../agents/session.ts';
import { plural } from '../contract/format.ts';
import { pathWithin } from '../system/files.ts';
import type { BuildRun } from './build-run.ts';
import { diffTrees } from './git.ts';
import { reviewerPrompt, workerPrompt } from './prompts.ts';
import { Halt, type Progress } from './record.ts';
import { readReview, reviewMarkdown, stuckFindings } from './review.ts';
import { runChecks, runCommitHooks, setUp } from './verify.ts';
import type { Workspace } from './workspace.ts';

/** One piece of work, and what its owner does as it goes. A call that was cut short is made again on a resume. */
export interface Job {
  /** Absent for a run, which is its own only task. */
  taskID?: string;
  title: string;
  brief: string;
  maxAttempts: number;
  progress: Progress;
  began(attempt: number): Promise<void>;
  /** `commit` commits the work so far, for an owner that shares each attempt. */
  worked?(
    attempt: number,
    report: string,
    sessionID: string | undefined,
    commit: () => Promise<string>,
  ): Promise<void>;
  reviewed?(attempt: number, markdown: string, sessionID?: string): Promise<void>;
  rejected?(attempt: number): Promise<void>;
}

export function progressOf({ record }: BuildRun, key: string): Progress {
  record.progress[key] ??= { attempts: 0, findings: [], touched: [], guidance: [] };
  return record.progress[key];
}

export function commitMessage(title: string, report = ''): string {
  const summary = /^## Summary\s+([\s\S]*?)(?=^## |(?![\s\S]))/m.exec(report)?.[1]?.trim();
  return `${title.replace(/\s+/g, ' ')}\n${summary ? `\n${summary}\n` : ''}`;
}

async function work(run: BuildRun, workspace: Workspace, job: Job, attempt: number) {
  const { progress, taskID } = job;
  const { record } = workspace;
  const touch = (paths: string[]) => {
    if (record.inPlace) progress.touched = [...new Set([...progress.touched, ...paths])];
  };
  const runCommand: Access['runCommand'] = async (line, signal, outsideBecause) => {
    // In place, only what changes during the worker's own calls is the worker's.
    const before = record.inPlace && (await workspace.snapshot());
    try {
      return await run.shell.confined(line, record, { signal }, outsideBecause);
    } finally {
      if (before) touch(await workspace.changedPaths(before, await workspace.snapshot()));
    }
  };
  return run.agent({
    role: 'worker',
    taskID,
    attempt,
    access: { writeFolder: record.path, readFolders: [], webSearch: false, runCommand },
    prompt: workerPrompt(
      await run.instructions('worker'),
      job.brief,
      record.path,
      run.commands.checks,
      progress,
    ),
    onTool(path) {
      touch([pathWithin(record.path, path) ?? []].flat());
      if (record.inPlace) run.save().catch(() => {});
    },
    read: (reply) => reply.slice(Math.max(0, reply.lastIndexOf('## Summary'))).trim(),
    outcome: () => ({ result: 'ok' }),
  });
}

async function review(
  run: BuildRun,
  workspace: Workspace,
  job: Job,
  attempt: number,
  base: string,
  tree: string,
) {
  const { progress, taskID } = job;
  const { path } = workspace.record;
  const change = { path, tree, diff: await diffTrees(run.repo, base, tree), checks: run.commands.checks };
  const { answer, sessionID } = await run.agent({
    role: 'reviewer',
    taskID,
    attempt,
    reads: path,
    prompt: reviewerPrompt(await run.instructions('reviewer'), job.brief, change, progress),
    read: (reply) => readReview(reply, tree, progress.findings),
    outcome: ({ approved, summary, findings }) => ({ result: approved ? 'ok' : 'failed', summary, findings }),
  });
  const markdown = reviewMarkdown(answer);
  Object.assign(progress, {
    findings: answer.findings,
    approved: answer.approved ? { tree, review: markdown } : undefined,
  });
  await run.save();
  await job.reviewed?.(attempt, markdown, sessionID);
}

async function commit(
  run: BuildRun,
  workspace: Workspace,
  job: Job,
  tree: string,
  attempt: number,
): Promise<string> {
  const { progress, taskID } = job;
  const tip = await workspace.tip();
  if (tree === (await workspace.treeOf(tip))) return tip;
  const { message, rejection } = await runCommitHooks(
    run,
    workspace,
    tree,
    commitMessage(job.title, progress.report),
    { taskID, attempt },
  );
  if (rejection) {
    Object.assign(progress, { feedback: rejection, report: undefined, approved: undefined });
    throw new Halt(
      'failed',
      `${rejection}\nThe work is kept in ${workspace.record.path}. On a resume, the worker is told this.`,
    );
  }
  const made = await workspace.makeCommit(tree, tip, message);
  await workspace.adopt(made, tip);
  run.timeline.tell(`Committed ${made.slice(0, 8)}: ${job.title}`, taskID);
  return made;
}

async function breakStalemate(run: BuildRun, { progress }: Job): Promise<void> {
  const stuck = stuckFindings(progress.findings);
  if (stuck.length === 0) return;
  const text = `The worker and the reviewer are stuck on:\n${stuck.map(({ id, text }) => `- ${id}: ${text}`).join('\n')}`;
  for (const finding of stuck) finding.reviews = 0;
  const guidance = await run.timeline.ask(
    { kind: 'open', text: `${text}\n\nTell both what you want, or answer nothing to stop.` },
    run.signal,
  );
  if (!guidance) throw new Halt('paused', `${text}\nResume to let them try again.`);
  progress.guidance.push(guidance);
}

/** Resolves to the commit that holds the approved work. */
export async function runLoop(run: BuildRun, workspace: Workspace, job: Job): Promise<string> {
  const { progress, taskID } = job;
  const { inPlace } = workspace.record;
  await setUp(run, workspace, taskID);
  progress.base ??= await workspace.tip();
  progress.startTree ??= await workspace.snapshot();
  await run.save();

  while (progress.attempts < job.maxAttempts) {
    const attempt = progress.attempts + 1;
    let workerSession: string | undefined;
    await workspace.tip();
    await job.began(attempt);
    if (progress.report === undefined) {
      const { answer, sessionID } = await work(run, workspace, job, attempt);
      Object.assign(progress, { report: answer, approved: undefined });
      workerSession = sessionID;
      await run.save();
    }

    // In place the user may have committed meanwhile, and that must not be undone.
    const base = inPlace ? await workspace.tip() : progress.base;
    const files = await workspace.snapshot();
    const tree = await workspace.changesOnto(base, progress, files);
    const undoSideEffects = async () =>
      inPlace || (await workspace.snapshot()) === files || workspace.restore(files);
    const commitTree = () => commit(run, workspace, job, tree, attempt).finally(undoSideEffects);
    await job.worked?.(attempt, progress.report ?? '', workerSession, commitTree);

    if (progress.approved?.tree === tree) await job.reviewed?.(attempt, progress.approved.review);
    else {
      progress.approved = undefined;
      const isEmpty = tree === (await workspace.treeOf(base));
      progress.feedback = isEmpty
        ? 'It changed no file.'
        : await runChecks(run, workspace, { taskID, attempt }).finally(undoSideEffects);
      if (isEmpty) run.timeline.tell('The worker changed no file', taskID, 'failed');
      if (!progress.feedback) await review(run, workspace, job, attempt, base, tree);
    }
    if (progress.approved) {
      if (inPlace && (await workspace.tip()) !== base)
        throw new Halt('paused', 'You committed during the review. Resume to review on top of that.');
      return commitTree();
    }

    Object.assign(progress, { attempts: attempt, report: undefined });
    await run.save();
    await job.rejected?.(attempt);
    if (attempt < job.maxAttempts) await breakStalemate(run, job);
  }
  const last = progress.feedback?.split('\n')[0] ?? 'The reviewer still asks for changes.';
  throw new Halt(
    'failed',
    `“${job.title}” was not approved in ${plural(job.maxAttempts, 'attempt')}. ${last} The work is kept in ${workspace.record.path}.`,
  );
}
