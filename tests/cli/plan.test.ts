// `riff plan`, built, with the real CLIs editing a real repository.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildScript, createBuildWorld, roleOf, runs, taskOf } from '../support/build-world.ts';
import { runRiff } from '../support/riff-cli.ts';

const task = (id, more = {}) => ({
  id,
  title: `Do ${id}`,
  description: 'A { brace.',
  acceptanceCriteria: ['It exists'],
  status: 'pending',
  attempts: 0,
  ...more,
});

async function repoWith(tasks, commandOf = (id) => `touch ${id}`, tool = '.riff') {
  const script = buildScript({ worker: (request) => runs(request, commandOf(taskOf(request), request)) });
  const world = await createBuildWorld({ script });
  onTestFinished(() => world.close());
  const folder = `${tool}/plans/aB3xY9-ledger`;
  const plan = {
    id: 'aB3xY9',
    name: 'ledger',
    createdAt: '2026-02-01T09:00:00.123456789-06:00',
    status: 'failed',
    colour: 'ochre',
    tasks,
  };
  world.write(`${folder}/plan.json`, JSON.stringify(plan));
  return {
    ...world,
    folder,
    script,
    run: (...flags) => runRiff(world, ['plan', 'run', 'ledger', '--yes', ...flags]),
    read: (name) => readFileSync(join(world.repo, folder, name), 'utf8'),
    subjects: () => world.git('log', '--reverse', '--format=%s', 'main..riff/ledger').split('\n'),
  };
}

test('a design becomes a plan, from any folder of the repository, and runs to a commit', async () => {
  const world = await createBuildWorld({ script: buildScript() });
  onTestFinished(() => world.close());
  world.write('docs/Café Greeting.md', '# Greet');
  const inDocs = { ...world, cwd: join(world.repo, 'docs') };
  expect((await runRiff(inDocs, ['plan', 'create', 'Café Greeting.md'])).code).toBe(0);
  const [plan] = JSON.parse((await runRiff(world, ['plan', 'list', '--json'])).stdout);
  expect(plan).toMatchObject({
    name: 'café-greeting',
    sourceFile: 'docs/Café Greeting.md',
    status: 'not_started',
    tasks: [{ id: 't01', status: 'pending' }],
  });
  expect((await runRiff(world, ['plan', 'run', plan.id, '--yes'])).code).toBe(0);
  expect(world.git('show', 'riff/café-greeting:hello.txt')).toBe('Hello');
  expect((await runRiff(world, ['plan'])).stdout).toContain('completed, 1 of 1 done');
  expect(
    JSON.parse((await runRiff(world, ['plan', 'show', plan.name, '--json'])).stdout).tasks[0].attempts,
  ).toBe(2);
});

test("the earlier runner's plan resumes in place and in order, with its unknown keys kept", async () => {
  const tasks = [
    task('t01', { status: 'completed', attempts: 1 }),
    task('t02', { status: 'in_progress', attempts: 5, owner: 'me' }),
    task('t03'),
  ];
  const world = await repoWith(tasks, (id) => (id === 't03' ? 'cp t02 t03' : `touch ${id}`), '.rafa');
  world.write(`${world.folder}/run.lock`, '1');
  const { code, stderr } = await world.run('--jobs', '2');
  expect(code, stderr).toBe(0);
  expect(world.subjects()).toEqual(['Do t02', 'Do t03']);
  expect(JSON.parse(world.read('plan.json'))).toMatchObject({
    status: 'completed',
    colour: 'ochre',
    tasks: [{}, { owner: 'me', attempts: 1 }, { status: 'completed' }],
  });
  expect(
    world
      .read('progress.log')
      .match(/(?<="event":")\w+/g)
      .join(),
  ).toBe('plan_started,task_started,task_completed,task_started,task_completed,plan_completed');
  expect(world.read('output.log')).toMatch(/=== Task t02, Attempt 1 ===.*=== Task t02: SUCCESS ===/s);
  expect(existsSync(join(world.repo, world.folder, 'run.lock'))).toBe(false);
});

test('a task fails after five attempts, and the next run starts with it', async () => {
  const world = await repoWith([task('t01'), task('t02')]);
  expect((await world.run('--check', '! test -f t02')).code).toBe(1);
  expect(JSON.parse(world.read('plan.json'))).toMatchObject({
    status: 'failed',
    tasks: [{ status: 'completed' }, { status: 'failed', attempts: 5 }],
  });
  expect((await world.run('--check', 'true')).code).toBe(0);
  expect(world.subjects()).toEqual(['Do t01', 'Do t02']);
});

test('independent tasks run side by side, and one that depends on them sees their work', async () => {
  const world = await repoWith(
    [task('t03', { dependencies: ['t01', 't02'] }), task('t01'), task('t02')],
    (id) => (id === 't03' ? 'cat t01 t02 > t03' : `echo ${id} > ${id}`),
  );
  // No agent is answered until both independent tasks have begun.
  const { model } = world;
  model.setScript(async (request) => {
    await vi.waitFor(
      () => expect(model.requests.map(taskOf)).toEqual(expect.arrayContaining(['t01', 't02'])),
      30_000,
    );
    return world.script(request);
  });
  const { code, stderr } = await world.run('--jobs', '3', '--setup', 'touch not-ignored && ! test -f t01');
  expect(code, stderr).toBe(0);
  expect([world.subjects().sort(), world.git('show', 'riff/ledger:t03')]).toEqual([
    ['Do t01', 'Do t02', 'Do t03'],
    't01\nt02',
  ]);
  expect(world.git('ls-tree', '--name-only', 'riff/ledger')).toBe('README.md\nt01\nt02\nt03');
  expect(world.git('branch', '--format=%(refname:short)')).toBe('main\nriff/ledger');
});

test.each([
  ['a merge conflict', (id) => `echo ${id} >> README.md`, 'true', /conflicts with them in README.md/],
  [
    'a check that fails only after the merge',
    (id, { prompt }) => `touch ${prompt.includes('merged first') ? 'other' : id}`,
    '! ls t01 t02',
    /The check .* failed/,
  ],
])('%s keeps the work on a branch, and the task is done again on top', async (_, commandOf, check, words) => {
  const world = await repoWith([task('t01'), task('t02')], commandOf);
  const { code, stdout, stderr } = await world.run('--jobs', '2', '--check', check);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(words);
  expect([world.subjects().length, world.git('branch', '--list', '*-attempt-1')]).toEqual([
    2,
    expect.stringContaining('riff/ledger-t0'),
  ]);
  expect(world.model.requests.findLast((request) => roleOf(request) === 'worker').prompt).toMatch(
    /merged first.*diff --git/s,
  );
});

test.each([
  [[task('t01', { status: 'todo' })], 'tasks.0.status'],
  [[task('t01', { dependencies: ['t02'] }), task('t02', { dependencies: ['t01'] })], 't01 → t02 → t01'],
  [[task('../t01')], 'tasks.0.id'],
])('a broken plan %# is named in the list, refused, and kept', async (tasks, words) => {
  const world = await repoWith(tasks);
  const before = world.read('plan.json');
  expect((await runRiff(world, ['plan', 'list'])).stderr).toContain(words);
  expect(await world.run()).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  expect(world.read('plan.json')).toBe(before);
});

test('discarding a plan’s work makes its tasks to do again', async () => {
  const world = await repoWith([task('t01', { status: 'completed' }), task('t02')]);
  const { stderr } = await world.run();
  await runRiff(world, ['discard', /riff discard (\w+)/.exec(stderr)[1], '--yes']);
  expect(JSON.parse(world.read('plan.json')).tasks).toMatchObject([
    { status: 'completed' },
    { status: 'pending' },
  ]);
  expect([(await world.run()).code, world.subjects()]).toEqual([0, ['Do t02']]);
});
