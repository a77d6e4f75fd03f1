// What a build has made, and what becomes of it: its diff, a merge, or the bin.
import { existsSync } from 'node:fs';
import { RiffError } from '../contract/errors.ts';
import { currentBranch, diffTrees, type GitPlace, git, trialMerge, tryGit } from './git.ts';
import { type BuildRecord, workspacesOf } from './record.ts';
import { Workspace } from './workspace.ts';

const ownWorktrees = (record: BuildRecord) => workspacesOf(record).filter(({ inPlace }) => !inPlace);
const branchesOf = (record: BuildRecord) => [
  ...ownWorktrees(record).flatMap(({ branch }) => branch ?? []),
  ...record.keptBranches,
];

export async function diffOf(record: BuildRecord, repo: GitPlace): Promise<string> {
  const diffs = [];
  if (record.endCommit && record.workspace) return diffTrees(repo, record.workspace.base, record.endCommit);
  for (const found of workspacesOf(record).filter(({ path }) => existsSync(path))) {
    const workspace = new Workspace(found, repo.env);
    const tasks = Object.values(record.progress).filter(
      (task) => (task.workspace ?? record.workspace) === found,
    );
    const task = tasks.find(({ startTree }) => startTree);
    const tip = await git(workspace.place, ['rev-parse', 'HEAD']);
    const files = task && (await workspace.snapshot());
    const now =
      task && files
        ? await workspace.changesOnto(found.inPlace ? tip : (task.base ?? tip), task, files).catch(() => tip)
        : tip;
    diffs.push(
      await diffTrees(repo, found === record.workspace ? found.base : (task?.base ?? found.base), now),
    );
  }
  return diffs.filter(Boolean).join('\n');
}

async function uncommitted(
  record: BuildRecord,
  env: NodeJS.ProcessEnv,
  withIgnored = false,
): Promise<string[]> {
  const lines = [];
  for (const found of ownWorktrees(record).filter(({ path }) => existsSync(path))) {
    const workspace = new Workspace(found, env);
    const paths = await workspace.changedPaths(await workspace.treeOf('HEAD'), await workspace.snapshot());
    lines.push(...paths.map((path) => `Not committed: ${path}`));
    if (withIgnored && found.ignored)
      lines.push(...(await workspace.newlyIgnored()).map((path) => `Ignored by git: ${path}`));
  }
  return lines;
}

export async function lossesOf(record: BuildRecord, repo: GitPlace): Promise<string[]> {
  const heads = branchesOf(record).map((branch) => `refs/heads/${branch}`);
  const log = heads.length
    ? await git(repo, ['log', '--ignore-missing', '--format=Commit %h: %s', ...heads, '--not', 'HEAD', '--'])
    : '';
  return [...log.split('\n').filter(Boolean), ...(await uncommitted(record, repo.env, true))];
}

export async function removeWorktrees(record: BuildRecord, repo: GitPlace): Promise<void> {
  for (const { path } of ownWorktrees(record))
    await git(repo, existsSync(path) ? ['worktree', 'remove', '--force', path] : ['worktree', 'prune']);
  for (const branch of branchesOf(record)) await tryGit(repo, ['branch', '-D', branch]);
  Object.assign(record, { progress: {}, keptBranches: [] });
}

/** Resolves to what the user should know. A worktree with files that are not committed is kept. */
export async function mergeBuild(record: BuildRecord, repo: GitPlace): Promise<string> {
  const { workspace, status, endCommit } = record;
  if (status !== 'approved' || !workspace?.branch || workspace.inPlace || !endCommit) {
    throw new RiffError('CONFLICT', 'Only an approved build on a branch of its own can be merged.');
  }
  if ((await tryGit(repo, ['rev-parse', '--verify', 'MERGE_HEAD'])).ok)
    throw new RiffError('CONFLICT', 'Finish the merge that is under way first.');
  const into = (await currentBranch(repo)) ?? 'HEAD';
  const { conflicts } = await trialMerge(repo, 'HEAD', workspace.branch);
  if (conflicts.length > 0) {
    const fix = `Nothing was changed. Run \`git merge ${workspace.branch}\` to resolve it yourself`;
    throw new RiffError('CONFLICT', `It conflicts with ${into} in ${conflicts.join(', ')}. ${fix}.`);
  }
  await git(repo, ['merge', '--no-edit', '--no-autostash', workspace.branch]);
  if ((await uncommitted(record, repo.env)).length > 0) {
    return `Merged into ${into}. ${workspace.path} is kept, because it holds files that are not committed.`;
  }
  await removeWorktrees(record, repo);
  return `Merged into ${into}.`;
}
