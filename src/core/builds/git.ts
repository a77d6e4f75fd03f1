import { text } from 'node:stream/consumers';
import { RiffError } from '../contract/errors.ts';
import { startChild, within } from '../system/child.ts';

export interface GitPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** A worker can edit hooks and what they run, so Riff's own git runs none. Commit hooks run in the sandbox. */
const NO_PROGRAMS = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];

/** For a fetch or a push whose server has gone quiet. */
const DEADLINE_MS = 10 * 60_000;

export async function tryGit({ cwd, env }: GitPlace, args: string[], { input = '', hooks = false } = {}) {
  const command = {
    file: 'git',
    args: [...(hooks ? [] : NO_PROGRAMS), ...args],
    env: { ...env, GIT_TERMINAL_PROMPT: '0' },
  };
  const child = startChild(command, cwd);
  child.stdin.end(input);
  const [stdout, exit] = await Promise.all([
    text(child.stdout).catch(() => ''),
    within(DEADLINE_MS, child.exited).then(
      async (exit) => exit ?? { ...(await child.stop()), stderr: 'It did not end in ten minutes.' },
    ),
  ]);
  if (exit.error)
    throw new RiffError('INVALID', `git could not be started in ${cwd}. Check that both exist.`);
  return { ok: exit.code === 0, stdout: stdout.replace(/\n$/, ''), stderr: exit.stderr.trim() };
}

export async function git(place: GitPlace, args: string[], options?: { input?: string }): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(place, args, options);
  if (!ok) throw new RiffError('CONFLICT', `git ${args[0]} failed: ${stderr || stdout}`);
  return stdout;
}

/** For output given with `-z`. */
export const gitList = async (place: GitPlace, args: string[]) =>
  (await git(place, args)).split('\0').filter(Boolean);

export async function findRepo(place: GitPlace): Promise<string> {
  const { ok, stdout } = await tryGit(place, ['rev-parse', '--show-toplevel']);
  if (!ok)
    throw new RiffError(
      'INVALID',
      `${place.cwd} is not in a git repository. Go to one, or run \`git init\`.`,
    );
  return stdout;
}

/** What a build needs before anything is spent on it. */
export async function requireCommittable(place: GitPlace): Promise<void> {
  if (!(await tryGit(place, ['rev-parse', '--verify', 'HEAD'])).ok) {
    throw new RiffError('INVALID', `${place.cwd} has no commit yet. Make the first one.`);
  }
  if (!(await tryGit(place, ['var', 'GIT_COMMITTER_IDENT'])).ok) {
    throw new RiffError(
      'INVALID',
      'git does not know who you are. Set `git config user.name` and `git config user.email`.',
    );
  }
}

export const currentBranch = async (place: GitPlace) =>
  (await tryGit(place, ['symbolic-ref', '--quiet', '--short', 'HEAD'])).stdout || undefined;

export const diffTrees = (place: GitPlace, from: string, to: string) =>
  git(place, [
    '-c',
    'core.quotePath=false',
    'diff-tree',
    '-p',
    '-M',
    '--no-ext-diff',
    '--no-textconv',
    from,
    to,
  ]);

/** Merges two commits without touching a file or a branch. */
export async function trialMerge(place: GitPlace, ours: string, theirs: string) {
  const { ok, stdout, stderr } = await tryGit(place, [
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    ours,
    theirs,
  ]);
  const [tree = '', ...conflicts] = stdout.trim().split('\n');
  if (!tree)
    throw new RiffError('CONFLICT', `git could not try the merge, which needs 2.38 or newer: ${stderr}`);
  return { ok, tree, conflicts };
}

/** A commit that holds the checkout's head and all of these. */
export async function headWith(place: GitPlace, commits: string[]): Promise<string> {
  const [first = 'HEAD', ...rest] = (
    await git(place, ['merge-base', '--independent', 'HEAD', ...commits])
  ).split('\n');
  let merged = first;
  for (const commit of rest) {
    const { ok, tree, conflicts } = await trialMerge(place, merged, commit);
    if (!ok)
      throw new RiffError(
        'CONFLICT',
        `The work that this builds on conflicts in ${conflicts.join(', ')}. Merge that work into your checkout first.`,
      );
    merged = await git(place, [
      'commit-tree',
      tree,
      '-p',
      merged,
      '-p',
      commit,
      '-m',
      'Merge the work that this task builds on',
    ]);
  }
  return merged;
}
