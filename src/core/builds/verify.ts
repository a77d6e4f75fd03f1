// The commands that stand between a worker's files and a commit: set-up, checks and the repository's hooks.
import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import type { BuildRun } from './build-run.ts';
import { git, tryGit } from './git.ts';
import { quoted } from './prompts.ts';
import { Halt } from './record.ts';
import type { StepFacts } from './timeline.ts';
import type { Workspace } from './workspace.ts';

type Place = Pick<StepFacts, 'taskID' | 'attempt'>;

/** Before any worker has been there, since it runs as the user. */
export async function setUp(run: BuildRun, { record }: Workspace, taskID?: string): Promise<void> {
  const { setup } = run.commands;
  if (record.isSetUp) return;
  if (setup) {
    // The user confirmed the command, but on a pull request it would run somebody else's scripts.
    const text = "This is a pull request's code. Run the set-up on it as you, with the network? If not, it runs in the sandbox.";
    const trusted = !run.record.startsFromPull || (await run.timeline.ask({ kind: 'approval', text, commands: [setup] }, run.signal)) === 'yes';
    const { ok, output } = await run.command('setup', setup, { taskID }, (onOutput) =>
      run.shell[trusted ? 'asUser' : 'confined'](setup, record, { signal: run.signal, onOutput }),
    );
    if (!ok) throw new Halt('failed', `The set-up command \`${setup}\` failed:\n${output.slice(-1000)}`);
  }
  record.isSetUp = true;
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
    await writeFile(messageFile, message);
    for (const [name, ...args] of [['pre-commit'], ['commit-msg', messageFile]] as [string, ...string[]][]) {
      const path = join(hooks, name);
      if (
        !(await access(path, constants.X_OK).then(
          () => true,
          () => false,
        ))
      )
        continue;
      await Promise.all([
        git(index, ['read-tree', tree]),
        mkdir(join(folder, 'objects'), { recursive: true }),
      ]);
      const variables = {
        GIT_INDEX_FILE: index.env.GIT_INDEX_FILE,
        GIT_OBJECT_DIRECTORY: join(folder, 'objects'),
        GIT_ALTERNATE_OBJECT_DIRECTORIES: objects,
      };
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
