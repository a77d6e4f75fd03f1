// Brings a task that ran in a worktree of its own onto the plan's branch.
import type { BuildRun } from './build-run.ts';
import { diffTrees, git, trialMerge } from './git.ts';
import type { Job } from './job.ts';
import { quoted } from './prompts.ts';
import { runChecks } from './verify.ts';
import type { Workspace } from './workspace.ts';

/** Moves the files from one commit to another, keeping what set-up left among them. */
async function moveFiles(own: Workspace, from: string, to: string): Promise<void> {
  await own.restore(
    await own.changesOnto(
      to,
      { attempts: 0, findings: [], touched: [], guidance: [], startTree: await own.treeOf(from) },
      await own.snapshot(),
    ),
  );
}

/** Brings a worktree that has no work of its own to a commit. */
export async function moveTo(own: Workspace, to: string): Promise<void> {
  const from = await own.tip();
  if (from === to) return;
  await moveFiles(own, from, to);
  await own.adopt(to, from);
}

/** The work stays on a branch, and the task is done again on top of what was merged meanwhile. */
async function sendBack(
  run: BuildRun,
  own: Workspace,
  job: Job,
  commit: string,
  tip: string,
  why: string,
): Promise<void> {
  const { progress } = job;
  const kept = `${own.record.branch}-attempt-${progress.attempts + 1}`;
  await git(run.repo, ['branch', '--force', kept, commit]);
  run.record.keptBranches.push(kept);
  const diff = await diffTrees(run.repo, progress.base ?? tip, commit);
  const feedback = `It was approved, but other tasks were merged first. ${why}\n\nThe folder now holds those tasks and none of its work. Its diff was:\n${quoted('diff', diff)}`;
  await moveTo(own, tip);
  Object.assign(progress, {
    attempts: progress.attempts + 1,
    base: tip,
    startTree: undefined,
    report: undefined,
    approved: undefined,
    feedback,
  });
  await run.save();
  run.timeline.tell(
    `${why.split('\n')[0]} The work is kept on ${kept}, and the task is done again on top.`,
    job.taskID,
    'failed',
  );
  await job.rejected?.(progress.attempts);
}

/** One at a time. Resolves to whether it was merged. */
export async function mergeTask(
  run: BuildRun,
  main: Workspace,
  own: Workspace,
  job: Job,
  commit: string,
): Promise<boolean> {
  const tip = await main.tip();
  let merged = commit;
  if (tip !== job.progress.base) {
    const { ok, tree, conflicts } = await trialMerge(run.repo, tip, commit);
    // A crash may have come between the merge and the note of it.
    if (ok && tree === (await main.treeOf(tip))) return true;
    let fault = ok ? undefined : `It conflicts with them in ${conflicts.join(', ')}.`;
    if (ok) {
      merged = await own.makeCommit(tree, tip, await git(run.repo, ['log', '-1', '--format=%B', commit]));
      const files = await own.snapshot();
      await moveFiles(own, commit, merged);
      fault = await runChecks(run, own, { taskID: job.taskID }).finally(() => own.restore(files));
    }
    if (fault) {
      await sendBack(run, own, job, commit, tip, fault);
      return false;
    }
  }
  await git(main.place, ['merge', '--quiet', '--ff-only', merged]);
  run.timeline.tell(`Merged into ${main.record.branch}`, job.taskID);
  return true;
}
