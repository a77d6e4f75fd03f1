// Puts a scratch repository "on GitHub": bare remotes in a folder, and the real `gh` aimed at the stand-in API.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import which from 'which';
import { HOST, SLUG, startGitHubApi, TOKEN } from './github-api.ts';

const ghPath = which.sync('gh', { nothrow: true });
export const hasGh = Boolean(ghPath);

/** `repo` needs a commit on `main`. Returns `baseEnv` with what `gh` needs. */
export async function putOnGitHub(repo: string, baseEnv: NodeJS.ProcessEnv) {
  const root = mkdtempSync(join(tmpdir(), 'riff-gh-'));
  const socket = join(root, 'api.sock');
  writeFileSync(join(root, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  const env = {
    ...baseEnv,
    PATH: `${baseEnv.PATH}:${dirname(ghPath)}`,
    GH_CONFIG_DIR: root,
    GH_HOST: HOST,
    GH_TOKEN: TOKEN,
    GH_NO_UPDATE_NOTIFIER: '1',
    GH_TELEMETRY: 'false',
  };
  const gitIn = (cwd: string, args: string[]) =>
    execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const git = (...args: string[]) => gitIn(repo, args);
  const bare = (slug = SLUG) => join(root, `${slug}.git`);
  const tip = (branch: string, slug = SLUG) =>
    gitIn(bare(slug), ['for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`]);
  const api = await startGitHubApi(socket, (slug, branch) => Boolean(tip(branch, slug)));
  onTestFinished(async () => {
    await api.close();
    rmSync(root, { recursive: true, force: true });
  });

  /** Returns the URL for a remote. */
  function host(slug: string) {
    mkdirSync(bare(slug), { recursive: true });
    gitIn(bare(slug), ['init', '--bare', '--initial-branch=main']);
    git('push', bare(slug), 'main');
    return `git@${HOST}:${slug}.git`;
  }
  // In place of ssh, this runs git's server half in the folder. `insteadOf` would hide the host from gh.
  git('config', 'core.sshCommand', `cd '${root}' && sh -c 'exec sh -c "$2"' ssh`);
  git('config', 'ssh.variant', 'simple');
  git('remote', 'add', 'origin', host(SLUG));

  /** An empty commit that no branch of the checkout holds. */
  const commitOn = (parent: string, message: string) =>
    git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit-tree',
      `${parent}^{tree}`,
      '-p',
      parent,
      '-m',
      message,
    );

  /** Someone's pull request from the branch `topic`. */
  function addPull(fields = {}) {
    const pull = api.add('pull', { title: 'Their title', headRefName: 'topic', isDraft: true, ...fields });
    const head = commitOn('main', 'Their work');
    if (pull.fork) host(pull.fork);
    git('push', bare(pull.fork), `${head}:refs/heads/topic`);
    git('push', bare(), `${head}:refs/pull/${pull.number}/head`);
    return { pull, head };
  }

  /** Until the returned function is called. */
  function rejectPushes() {
    const hook = join(bare(), 'hooks', 'pre-receive');
    mkdirSync(dirname(hook), { recursive: true });
    writeFileSync(hook, '#!/bin/sh\necho "pushes are frozen" >&2\nexit 1\n', { mode: 0o755 });
    return () => rmSync(hook);
  }
  return { ...api, env, git, bare, tip, host, commitOn, addPull, rejectPushes };
}
