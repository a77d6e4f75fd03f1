// The one loop: a fresh worker, the project's checks, a fresh reviewer, until a tree is approved.
import { plural } from '../contract/format.ts';
import { checkCandidate, currentCandidate, work } from './attempt.ts';
import type { BuildRun } from './build-run.ts';
import { diffTrees } from './git.ts';
import type { Job } from './job.ts';
import { reviewerPrompt } from './prompts.ts';
import { Halt } from './record.ts';
import { readReview, reviewMarkdown, stuckFindings } from './review.ts';
import { runCommitHooks, setUp } from './verify.ts';
import type { Workspace } from './workspace.ts';

const NO_CHANGE = 'The worker changed no file.';

function commitMessage(title: string, report = ''): string {
  const summary = /^## Summary\s+([\s\S]*?)(?=^## |(?![\s\S]))/m.exec(report)?.[1]?.trim();
  return `${title.replace(/\s+/g, ' ')}\n${summary ? `\n${summary}\n` : ''}`;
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
  const change = {
    path,
    tree,
    diff: await diffTrees(run.repo, base, tree),
    checks: run.commands.checks,
    ignored: await workspace.newlyIgnored(),
  };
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
    const isAgain = progress.hookRefused;
    Object.assign(
      progress,
      { hookRefused: !isAgain },
      isAgain && { feedback: rejection, report: undefined, approved: undefined },
    );
    const next = isAgain
      ? 'gives this to the worker'
      : 'tries the hook again, or skips it with `--no-verify`';
    throw new Halt('failed', `${rejection}\nThe work is kept in ${workspace.record.path}. A resume ${next}.`);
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

/** Only the user can call an empty change done. Resolves to whether they do. */
async function isDoneAsItIs(
  run: BuildRun,
  { progress, taskID }: Job,
  wasEmptyBefore: boolean,
): Promise<boolean> {
  run.timeline.tell(NO_CHANGE, taskID, 'failed');
  const text = `${NO_CHANGE} Is the task done as it is?`;
  if ((await run.timeline.ask({ kind: 'approval', text }, run.signal)) === 'yes') return true;
  if (!wasEmptyBefore) return false;
  progress.report = undefined;
  throw new Halt(
    'paused',
    'Two workers have changed no file. Reword the task and resume, or resume in a terminal or the window to call it done.',
  );
}

/** Resolves to the commit that holds the approved work. */
export async function runLoop(run: BuildRun, workspace: Workspace, job: Job): Promise<string> {
  const { progress, taskID } = job;
  const { inPlace } = workspace.record;
  await setUp(run, workspace, taskID);
  workspace.record.ignored ??= await workspace.ignoredPaths();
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

    let candidate = await currentCandidate(workspace, progress);
    const isEmpty = candidate.tree === (await workspace.treeOf(candidate.base));
    if (isEmpty && (await isDoneAsItIs(run, job, progress.feedback === NO_CHANGE))) return workspace.tip();
    if (progress.approved?.tree !== candidate.tree) {
      progress.approved = undefined;
      const checked = isEmpty
        ? { candidate, fault: NO_CHANGE }
        : await checkCandidate(run, workspace, job, attempt, candidate);
      candidate = checked.candidate;
      progress.feedback = checked.fault;
    }
    const { base, files, tree } = candidate;
    const commitTree = () =>
      commit(run, workspace, job, tree, attempt).finally(() => inPlace || workspace.restore(files));
    await job.worked?.(attempt, progress.report ?? '', workerSession, commitTree);
    if (progress.approved) await job.reviewed?.(attempt, progress.approved.review);
    else if (!progress.feedback) await review(run, workspace, job, attempt, base, tree);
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
