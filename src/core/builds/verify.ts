// The commands that stand between a worker's files and a commit: set-up, checks and the repository's hooks.
import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import type { BuildRun } from './build-run.ts';
import { type GitPlace, git, tryGit } from './git.ts';
import { quoted } from './prompts.ts';
import { Halt } from './record.ts';
import type { StepFacts } from './timeline.ts';
import type { Workspace } from './workspace.ts';

type Place = Pick<StepFacts, 'taskID' | 'attempt'>;

/** It runs as the user only on code that the user has: a pull request's or a worker's scripts need their leave. */
export async function setUp(run: BuildRun, workspace: Workspace, taskID?: string): Promise<void> {
  const { record } = workspace;
  const { setup } = run.commands;
  if (!setup || record.setUpWith === setup) return;
  const wasWorkedIn = record.ignored !== undefined || (await workspace.tip()) !== record.base;
  const whose = wasWorkedIn ? 'a worker' : run.record.startsFromPull && 'a pull request';
  const text = `This code comes from ${whose}. Run the set-up on it as you, with the network? If not, it runs in the sandbox.`;
  const trusted =
    !whose || (await run.timeline.ask({ kind: 'approval', text, commands: [setup] }, run.signal)) === 'yes';
  const { ok, output } = await run.command('setup', setup, { taskID }, (onOutput) =>
    run.shell[trusted ? 'asUser' : 'confined'](setup, record, { signal: run.signal, onOutput }),
  );
  if (!ok) throw new Halt('failed', `The set-up command \`${setup}\` failed:\n${output.slice(-1000)}`);
  record.setUpWith = setup;
  await run.save();
}

/** Resolves to what the next worker must be told, if a check fails. */
export async function runChecks(
  run: BuildRun,
  { record }: Workspace,
  place: Place,
): Promise<string | undefined> {
  for (const check of run.commands.checks) {
    const { ok, output } = await run.command('check', check, place, (onOutput) =>
      run.shell.confined(check, record, { signal: run.signal, onOutput }),
    );
    if (!ok) return `The check \`${check}\` failed.\n${quoted('output', output)}`;
  }
  return undefined;
}

/**
 * Where a hook's own git calls write. In a worktree that is a whole repository, for hooks such as lint-staged that
 * stash. Not in place, where a stash that is thrown away could hold the user's uncommitted work.
 */
async function standInRepository(workspace: Workspace, index: GitPlace, folder: string, objects: string) {
  const { GIT_INDEX_FILE } = index.env;
  const GIT_DIR = join(folder, 'git');
  await mkdir(join(GIT_DIR, 'objects', 'info'), { recursive: true });
  await writeFile(join(GIT_DIR, 'objects', 'info', 'alternates'), `${objects}\n`);
  if (workspace.record.inPlace) return { GIT_INDEX_FILE, GIT_OBJECT_DIRECTORY: join(GIT_DIR, 'objects') };
  const place = { ...index, env: { ...index.env, GIT_DIR } };
  await git(place, ['init', '--quiet', `--initial-branch=${workspace.record.branch}`]);
  await git(place, ['update-ref', 'HEAD', await workspace.tip()]);
  return { GIT_INDEX_FILE, GIT_DIR, GIT_WORK_TREE: workspace.record.path };
}

/**
 * Runs pre-commit and commit-msg in the sandbox, on an index that holds the tree, since they may run the worker's code.
 * What they stage is dropped: the commit is the tree that was checked and reviewed.
 */
export function runCommitHooks(
  run: BuildRun,
  workspace: Workspace,
  tree: string,
  message: string,
  place: Place,
) {
  return workspace.withIndex(async (index, folder): Promise<{ message: string; rejection?: string }> => {
    const { stdout } = await tryGit(
      workspace.place,
      ['rev-parse', '--git-path', 'hooks', '--git-path', 'objects'],
      { hooks: true },
    );
    const [hooks = '', objects = ''] = stdout.split('\n').map((path) => resolve(workspace.record.path, path));
    const messageFile = join(folder, 'COMMIT_EDITMSG');
    let variables: NodeJS.ProcessEnv | undefined;
    await writeFile(messageFile, message);
    for (const [name, ...args] of [['pre-commit'], ['commit-msg', messageFile]] as [string, ...string[]][]) {
      const path = join(hooks, name);
      if (run.needs.skipHooks) break;
      if (
        !(await access(path, constants.X_OK).then(
          () => true,
          () => false,
        ))
      )
        continue;
      await git(index, ['read-tree', tree]);
      variables ??= await standInRepository(workspace, index, folder, objects);
      const { ok, output } = await run.command('check', `${name} hook`, place, (onOutput) =>
        run.shell.confined(quote([path, ...args]), workspace.record, {
          signal: run.signal,
          onOutput,
          variables,
          alsoWritable: [folder],
        }),
      );
      if (!ok)
        return {
          message,
          rejection: `The repository's ${name} hook refused the commit:\n${output.slice(-2000)}`,
        };
      // Read back only as a hook may have left it: a link put in its place would lead out of the sandbox.
      if (args.length > 0)
        message = await readFile(messageFile, {
          encoding: 'utf8',
          flag: constants.O_RDONLY | constants.O_NOFOLLOW,
        });
    }
    return { message };
  });
}
