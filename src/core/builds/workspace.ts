// Where a worker works, and how what it did becomes a tree and then a commit. The user's own index is never staged to.
import { existsSync } from 'node:fs';
import { cp, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { unlessMissing } from '../system/files.ts';
import { withLock } from '../system/lock.ts';
import { currentBranch, type GitPlace, git, gitList, tryGit } from './git.ts';
import { Halt, type Progress, shortHash, type WorkspaceRecord } from './record.ts';

const literally = (paths: string[]) => paths.map((path) => `:(literal)${path}`);

/** Whether a path is one of these, or within one that ends in a slash. */
export function coveredBy(paths: string[]): (path: string) => boolean {
  const known = new Set(paths);
  return (path) =>
    known.has(path) || [...path.matchAll(/\//g)].some(({ index }) => known.has(path.slice(0, index + 1)));
}

export async function checkoutAsWorkspace(repo: GitPlace): Promise<WorkspaceRecord> {
  const [gitDir = '', base = ''] = (await git(repo, ['rev-parse', '--absolute-git-dir', 'HEAD'])).split('\n');
  return { path: repo.cwd, gitDir, base, branch: await currentBranch(repo), inPlace: true };
}

/** Outside the repository, so that the user's tools never come upon a second copy of it. */
export function addWorktree(
  repo: GitPlace,
  home: string,
  name: string,
  start: string,
): Promise<WorkspaceRecord> {
  const parent = join(home, 'worktrees', `${basename(repo.cwd)}-${shortHash(repo.cwd).slice(0, 6)}`);
  return withLock(parent, 'add', async () => {
    for (let number = 1; ; number++) {
      const unique = number === 1 ? name : `${name}-${number}`;
      const [path, branch] = [join(await realpath(parent), unique), `riff/${unique}`];
      if (existsSync(path) || (await tryGit(repo, ['rev-parse', '--verify', `refs/heads/${branch}`])).ok)
        continue;
      await git(repo, ['worktree', 'add', '--quiet', '--no-track', '-b', branch, path, start]);
      return { ...(await checkoutAsWorkspace({ ...repo, cwd: path })), inPlace: false };
    }
  });
}

export class Workspace {
  readonly place: GitPlace;

  constructor(
    readonly record: WorkspaceRecord,
    env: NodeJS.ProcessEnv,
  ) {
    this.place = { cwd: record.path, env: { ...env, GIT_DIR: record.gitDir, GIT_WORK_TREE: record.path } };
  }

  async tip(): Promise<string> {
    const { path, branch } = this.record;
    if (!existsSync(path))
      throw new Halt('failed', `The worktree ${path} is gone. Its commits are on \`${branch}\`.`);
    if ((await currentBranch(this.place)) !== branch) {
      throw new Halt('paused', `${path} has moved to another branch. Go back to \`${branch}\`, then resume.`);
    }
    return git(this.place, ['rev-parse', 'HEAD']);
  }

  treeOf(commit: string): Promise<string> {
    return git(this.place, ['rev-parse', `${commit}^{tree}`]);
  }

  /** Runs `task` with an index of its own, in a folder that is then deleted. */
  async withIndex<T>(task: (place: GitPlace, folder: string) => Promise<T>): Promise<T> {
    const folder = await realpath(await mkdtemp(join(tmpdir(), 'riff-index-')));
    const index = join(folder, 'index');
    try {
      await cp(join(this.record.gitDir, 'index'), index, { preserveTimestamps: true }).catch(unlessMissing);
      return await task({ ...this.place, env: { ...this.place.env, GIT_INDEX_FILE: index } }, folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** All files that git does not ignore, as a tree. */
  snapshot(): Promise<string> {
    return this.withIndex(async (place) => {
      await this.stageAll(place);
      return git(place, ['write-tree']);
    });
  }

  /** Makes the files those of a tree, undoing what a check left behind. */
  restore(tree: string): Promise<void> {
    return this.withIndex(async (place) => {
      await this.stageAll(place);
      await git(place, ['read-tree', '--reset', '-u', tree]);
    });
  }

  /** `kinds` is a --diff-filter. */
  changedPaths(from: string, to: string, kinds = 'ADMT'): Promise<string[]> {
    return gitList(this.place, [
      'diff-tree',
      '-r',
      '-z',
      '--name-only',
      '--no-renames',
      `--diff-filter=${kinds}`,
      from,
      to,
    ]);
  }

  /** Ignored files, and folders that are ignored whole. */
  ignoredPaths(): Promise<string[]> {
    return gitList(this.place, [
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    ]);
  }

  /** Those that have appeared since the first worker came, and so are in no diff. */
  async newlyIgnored(): Promise<string[]> {
    const before = new Set(this.record.ignored);
    return (await this.ignoredPaths()).filter((path) => !before.has(path) && !path.startsWith('.riff/'));
  }

  /** `base` with the task's changes and no others: not the set-up's, and in place not the user's. */
  async changesOnto(base: string, { startTree = base, touched }: Progress, now: string): Promise<string> {
    const baseTree = await this.treeOf(base);
    if (!this.record.inPlace && startTree === baseTree) return now;
    const paths = (await this.changedPaths(startTree, now)).filter(
      (path) => !this.record.inPlace || touched.includes(path),
    );
    if (paths.length === 0) return baseTree;
    return this.withIndex(async (place, folder) => {
      const patch = join(folder, 'patch');
      const only = this.record.inPlace ? literally(paths) : [];
      await git(place, [
        'diff-tree',
        '-p',
        '--binary',
        '--no-renames',
        `--output=${patch}`,
        startTree,
        now,
        '--',
        ...only,
      ]);
      await git(place, ['read-tree', baseTree]);
      const { ok, stderr } = await tryGit(place, [
        'apply',
        '--cached',
        '--3way',
        '--whitespace=nowarn',
        patch,
      ]);
      if (ok) return git(place, ['write-tree']);
      const fix = 'Nothing was lost. Commit or undo the earlier changes to those files, then resume';
      throw new Halt(
        'paused',
        `The worker's changes overlap changes that were there before it. ${fix}.\n${stderr}`,
      );
    });
  }

  async makeCommit(tree: string, parent: string, message: string): Promise<string> {
    const signs = (await tryGit(this.place, ['config', '--bool', 'commit.gpgsign'])).stdout === 'true';
    return git(this.place, ['commit-tree', tree, '-p', parent, ...(signs ? ['-S'] : [])], { input: message });
  }

  /** Moves the branch to a commit whose changes are already in the files. */
  async adopt(commit: string, from: string): Promise<void> {
    await git(this.place, ['update-ref', '-m', 'riff', 'HEAD', commit, from]);
    const input = literally(await this.changedPaths(from, commit)).join('\0');
    if (input)
      await git(this.place, ['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'], { input });
  }

  /** Submodules are left out: git would look inside one under that folder's own config, which a worker can write. */
  private async stageAll(place: GitPlace): Promise<void> {
    const entries = await gitList(place, ['ls-files', '--stage', '-z']);
    const submodules = entries.flatMap((entry) =>
      entry.startsWith('160000') ? entry.slice(entry.indexOf('\t') + 1) : [],
    );
    if (entries.length > 0)
      await git(place, [
        'add',
        '--update',
        '--',
        '.',
        ...submodules.map((path) => `:(exclude,literal)${path}`),
      ]);
    // A name that ends in a slash is a repository of its own, such as a test's fixture.
    const others = await gitList(place, ['ls-files', '-z', '--others', '--exclude-standard']);
    const isHeldBack = coveredBy(this.record.ignored ?? []);
    const input = others
      .flatMap((path) => (path.endsWith('/') || isHeldBack(path) ? [] : `${path}\0`))
      .join('');
    if (input)
      await git(place, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
  }
}
