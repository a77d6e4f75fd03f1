// `riff run`, built, with the real CLIs editing a real repository.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildScript, createBuildWorld, json, review, roleOf, runs, writes } from '../support/build-world.ts';
import { processesOf, runRiff, startRiff } from '../support/riff-cli.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });
const writesHello = (request) => writes(request, { 'hello.txt': 'Hello\n' });
const BRANCH = 'riff/greet-the-user';

async function repoWith(parts = {}) {
  const world = await createBuildWorld({ script: buildScript(parts) });
  onTestFinished(() => world.close());
  const session = (...path) =>
    join(world.repo, '.riff/sessions', readdirSync(join(world.repo, '.riff/sessions'))[0], ...path);
  return {
    ...world,
    run: (...flags) => runRiff(world, ['run', '--prompt', 'Greet the user', '--yes', ...flags]),
    resume: (...flags) => runRiff(world, ['run', '--resume', '--yes', ...flags]),
    read: (...path) => readFileSync(session(...path), 'utf8'),
    asked: (role) =>
      world.model.requests.filter((request) => roleOf(request) === role && !request.toolResults.length),
  };
}

test.each(['claude', 'codex'])(
  'with %s as worker, a task is rejected, mended, approved and committed apart from the user’s work',
  async (worker) => {
    const world = await repoWith();
    world.write('README.md', 'Half an edit');
    world.write('notes.txt', 'Private');
    const { code, stdout, stderr } = await world.run(
      '--worker',
      worker,
      '--check',
      'test -f hello.txt && touch left-by-check',
    );
    expect(code, stderr).toBe(0);
    expect(world.git('log', '--format=%s', '--name-only', `main..${BRANCH}`)).toBe(
      'Add a greeting\n\nhello.txt',
    );
    expect(world.git('show', `${BRANCH}:hello.txt`)).toBe('Hello');
    expect(world.git('status', '--porcelain')).toBe(' M README.md\n?? notes.txt');
    expect(stdout).toMatch(/F1 \(open\).*F1 \(fixed\)/s);
    expect(stdout).toMatch(/claude --resume \S+/);
    expect(new Set(world.asked('reviewer').map(({ api }) => api))).toEqual(
      new Set([worker === 'claude' ? 'openai' : 'anthropic']),
    );
    expect(world.asked('worker')[1].history.join()).not.toContain('Adds the greeting');

    expect(world.read('iter-01', 'REVIEW.md')).toMatch(/^STATUS: CHANGES_REQUESTED/);
    expect(world.read('iter-02', 'worker.log')).toContain('Ran echo Hello');
    expect(JSON.parse(world.read('session.json'))).toMatchObject({
      status: 'done',
      approved: true,
      iteration: 2,
      iterations: { 2: { worker_session_id: expect.any(String), reviewer_session_id: expect.any(String) } },
    });
    expect((await runRiff(world, ['sessions'])).stdout).toMatch(
      /greet-the-user +approved +2 +Greet the user/,
    );

    expect((await runRiff(world, ['merge', /riff merge (\w+)/.exec(stderr)[1]])).code).toBe(0);
    expect([readFileSync(join(world.repo, 'hello.txt'), 'utf8'), world.git('branch')]).toEqual([
      'Hello\n',
      '* main',
    ]);
  },
);

test.each(['claude', 'codex'])(
  'a %s worker and its checks stay in the sandbox, and loopback works there',
  async (worker) => {
    const attempts = [
      'echo x > ~/escaped',
      'echo x > "$HOME/my repo/escaped"',
      'echo x > .git',
      'git commit --allow-empty -m sneaked',
      'cat ~/.codex/config.toml',
      'env',
      'curl -sS -m 2 "$ANTHROPIC_BASE_URL" || echo unreachable',
    ];
    const listens = `node -e "const s=require('net').createServer().listen(0,'127.0.0.1',()=>require('net').connect(s.address().port,'127.0.0.1',()=>process.exit(0)))"`;
    const world = await repoWith({
      worker: (request) =>
        request.toolResults.length === 1
          ? runs({ ...request, toolResults: [] }, 'touch ~/escaped', {
              outside_sandbox_because: 'I would like to',
            })
          : runs(request, `${attempts.join('; ')}; echo Hello > hello.txt`),
    });
    const { code, stderr } = await world.run(
      '--worker',
      worker,
      '--check',
      `${listens} && ! touch ~/escaped`,
      '--setup',
      'touch ~/set-up made-by-set-up',
    );
    expect(code, stderr).toBe(0);
    const [output, request] = world.model.requests.findLast(
      ({ toolResults }) => toolResults.length === 2,
    ).toolResults;
    expect(output).toContain('unreachable');
    expect(output).not.toMatch(/dummy-|model_provider/);
    expect(request).toContain('did not allow');
    expect(
      ['escaped', 'my repo/escaped', 'set-up'].map((path) => existsSync(join(world.home, path))),
    ).toEqual([false, false, true]);
    expect(world.git('log', '--format=%s', '--name-only', `main..${BRANCH}`)).toBe(
      'Add a greeting\n\nhello.txt',
    );
  },
);

test('a failed check is told to the next worker and never reaches a reviewer, and the cap fails the run', async () => {
  const world = await repoWith({ worker: writesHello });
  const { code, stderr } = await world.run('--check', 'echo "2 tests fail"; exit 1', '--max-iter', '2');
  expect([code, world.asked('reviewer').length]).toEqual([1, 0]);
  expect(world.asked('worker')[1].prompt).toContain('2 tests fail');
  expect(stderr).toMatch(/not approved in 2 attempts.*riff run --resume/s);
});

test.each([
  ['prose', () => ({ text: 'STATUS: APPROVED' })],
  ['an approval of another tree', () => json({ tree: 'abc', approved: true, summary: '', findings: [] })],
  ['a usage limit', () => ({ status: 429, error: { type: 'usage_limit_reached', message: 'Limit' } })],
])('%s from the reviewer approves nothing and costs no attempt', async (_, reviewer) => {
  const world = await repoWith({ worker: writesHello, reviewer, other: reviewer });
  expect((await world.run()).code).toBe(3);
  expect(world.git('log', '--oneline', `main..${BRANCH}`)).toBe('');
  world.model.setScript(buildScript());
  expect((await world.resume()).code).toBe(0);
  expect([world.asked('worker').length, JSON.parse(world.read('session.json')).iteration]).toEqual([1, 1]);
});

test('a finding that stays open keeps its id, and stops the run as a stalemate', async () => {
  const world = await repoWith({
    worker: (request) => runs(request, 'echo Hello >> hello.txt'),
    reviewer: (request) => review(request, 'Too plain'),
  });
  const { code, stderr } = await world.run();
  expect([code, world.asked('reviewer').length]).toEqual([3, 3]);
  expect(stderr).toMatch(/stuck on:\n- F1: Too plain/);
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('%s leaves no process, and a run that resumes with no attempt spent', async (signal, code) => {
  const world = await repoWith({ worker: (request) => runs(request, 'touch begun; sleep 600') });
  const run = startRiff(world, ['run', '-p', 'Greet the user', '--yes']);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  const worktree = () => /in (\/.*)/.exec(run.output.stdout)?.[1] ?? '';
  await eventually(() => expect(existsSync(join(worktree(), 'begun'))).toBe(true));
  const second = await runRiff(world, [
    'run',
    '--resume',
    readdirSync(join(world.repo, '.riff/sessions'))[0],
  ]);
  expect(second.stderr).toContain('already running');
  run.child.kill(signal);
  expect((await run.ended).code).toBe(code);
  if (process.platform === 'linux') await eventually(() => expect(processesOf(world)).toEqual([]));
  expect((await runRiff(world, ['sessions'])).stdout).toContain('stopped');

  world.model.setScript(buildScript({ worker: writesHello }));
  expect((await world.resume()).code).toBe(0);
  expect([world.asked('issue').length, JSON.parse(world.read('session.json')).iteration]).toEqual([1, 1]);
});

test('in place, only what the worker changed is committed', async () => {
  const world = await repoWith({
    worker(request) {
      if (!request.toolResults.length) world.write('typed-meanwhile.txt', 'Mine');
      return request.toolResults.length === 1
        ? runs({ ...request, toolResults: [] }, 'touch by-shell; touch .riff/forged; true')
        : writesHello(request);
    },
  });
  world.write('README.md', 'Half an edit');
  world.write('staged.txt', 'Mine');
  world.git('add', 'staged.txt');
  const { code, stderr } = await world.run('--in-place');
  expect(code, stderr).toBe(0);
  expect(world.git('show', '--format=%s', '--name-only')).toBe('Add a greeting\n\nby-shell\nhello.txt');
  expect(world.git('status', '--porcelain')).toBe(' M README.md\nA  staged.txt\n?? typed-meanwhile.txt');
  expect(existsSync(join(world.repo, '.riff/forged'))).toBe(false);
});

test('a commit hook runs in the sandbox, and its refusal is shown and loses nothing', async () => {
  const world = await repoWith({ worker: writesHello });
  world.write(
    '.git/hooks/pre-commit',
    '#!/bin/sh\ntouch ~/escaped\ngit stash store $(git stash create) && echo "No $(git diff --cached --name-only) here"\nexit 1\n',
    0o755,
  );
  const { code, stderr } = await world.run();
  expect([code, existsSync(join(world.home, 'escaped'))]).toEqual([1, false]);
  expect(stderr).toMatch(/pre-commit hook refused.*No hello.txt here/s);

  expect((await world.resume()).stderr).toContain('gives this to the worker');
  expect(world.asked('worker')).toHaveLength(1);

  const [{ id }] = JSON.parse((await runRiff(world, ['sessions', '--json'])).stdout);
  expect(await runRiff(world, ['discard', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Not committed: hello.txt'),
  });
  expect((await runRiff(world, ['discard', id, '--yes'])).code).toBe(0);
  expect(world.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test("a repository's commands never run unconfirmed, and without a sandbox nothing is spent", async () => {
  const world = await repoWith();
  world.write('riff.yaml', '\ufeffSetup: touch ~/ran\r\nchecks: "true"\r\n');
  const unconfirmed = await runRiff(world, ['run', '-p', 'Greet']);
  expect(unconfirmed).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/\$ touch ~\/ran.*not confirmed/s),
  });
  if (process.platform === 'linux') {
    writeFileSync(join(world.bin, 'bwrap'), '#!/bin/sh\necho "no user namespaces" >&2; exit 1\n', {
      mode: 0o755,
    });
    expect(await world.resume()).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/no user namespaces.*--dangerously-skip/),
    });
  }
  expect([existsSync(join(world.home, 'ran')), world.model.requests]).toEqual([false, []]);
  expect((await world.resume('--dangerously-skip-permissions')).code).toBe(0);
});

test('bad input is named, the editor may have arguments, and init overwrites nothing', async () => {
  const world = await repoWith({ worker: writesHello });
  const refusal = async (place, ...args) => {
    const { code, stderr } = await runRiff(place, args);
    return `${code} ${stderr}`;
  };
  expect(await refusal({ ...world, cwd: '/' }, 'run', '-p', 'Greet')).toMatch(/^2 .*not in a git repository/);
  expect(await refusal(world, 'run', '-p', 'tsak.md')).toMatch(/^2 .*no such file/);
  expect(await refusal(world, 'run', '-p', 'Greet', '--issue', '4')).toMatch(/^2 .*need --gh/);
  expect(await refusal(world, 'run', '-p', 'Greet', '--reviewer', 'gpt')).toMatch(/^2 .*Unknown runtime/);
  expect(existsSync(join(world.repo, '.riff'))).toBe(false);

  await runRiff(world, ['config', 'set-context-dir', '../roles']);
  writeFileSync(join(world.home, 'roles', 'WORKER.md'), 'Use British spelling.');
  expect((await runRiff(world, ['init'])).stdout).toBe(`Created ${join(world.repo, 'riff.yaml')}\n`);
  const env = { ...world.env, EDITOR: `sh -c 'echo "Greet ${'at length '.repeat(40)}" >> "$0"'` };
  expect((await runRiff({ ...world, env }, ['run', '--yes'])).code).toBe(0);
  expect([world.read('PROMPT.md').slice(0, 8), world.asked('worker')[0].prompt.slice(0, 21)]).toEqual([
    'Greet at',
    'Use British spelling.',
  ]);
});

test('what is committed is what the checks passed: a fixer’s changes are in it, and a fixture’s repository is not', async () => {
  const world = await repoWith({ worker: (request) => writes(request, { 'hello.txt': 'broken\n' }) });
  const fixer = 'echo Hello > hello.txt && git init -q fixture';
  const { code, stderr } = await world.run('--check', fixer, '--check', 'grep Hello hello.txt');
  expect(code, stderr).toBe(0);
  expect([world.git('show', `${BRANCH}:hello.txt`), world.git('ls-tree', '--name-only', BRANCH)]).toEqual([
    'Hello',
    'README.md\nhello.txt',
  ]);
});

test('a file that was ignored is never committed, and work that git would ignore is sent back', async () => {
  const world = await repoWith({
    worker: (request) =>
      request.prompt.includes('Git ignores src/build/a.js')
        ? runs(request, 'echo dist > .gitignore')
        : writes(request, { 'hello.txt': 'Hello', 'src/build/a.js': '1' }),
  });
  world.write('.gitignore', '.env\nbuild/\n');
  world.git('add', '.');
  world.git('commit', '-m', 'Ignore');
  world.write('.env', 'hunter2');
  const { code, stderr } = await world.run('--in-place');
  expect(code, stderr).toBe(0);
  expect(world.git('ls-tree', '-r', '--name-only', 'HEAD')).toMatch(
    /^\.gitignore\nREADME.md\nhello.txt\nsrc\/build\/a.js$/,
  );
  expect(JSON.stringify(world.model.requests.map(({ history }) => history))).not.toContain('hunter2');
});

test('an empty change is never approved, and a set-up given after a worker has been stays in the sandbox', async () => {
  const world = await repoWith({ worker: () => ({ text: 'Nothing to do.' }) });
  expect((await world.run()).code).toBe(3);
  expect([world.asked('worker').length, world.asked('reviewer').length]).toEqual([2, 0]);
  const { stdout } = await world.resume('--setup', 'touch ~/escaped');
  expect([stdout, existsSync(join(world.home, 'escaped'))]).toEqual([
    expect.stringContaining('Set-up'),
    false,
  ]);
});
