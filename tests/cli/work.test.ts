import { expect, onTestFinished, test } from 'vitest';
import { person } from '../../src/core/board/actor.ts';
import { historyOf } from '../../src/core/board/events.ts';
import { activeProject } from '../../src/core/board/find-project.ts';
import {
  approveTask,
  changeStatus,
  claimTask,
  giveFeedback,
  submitResult,
} from '../../src/core/board/lifecycle.ts';
import { openBoard } from '../../src/core/board/open.ts';
import { connect, kickAgent, listAgents } from '../../src/core/board/presence.ts';
import { getTask, listTasks } from '../../src/core/board/queries.ts';
import { addTask, allowTask, editTask } from '../../src/core/board/tasks.ts';
import { BUILD_LOCK, recordPaths } from '../../src/core/builds/record.ts';
import { acquireLock } from '../../src/core/system/lock.ts';
import { buildScript, createBuildWorld, json, roleOf, writes } from '../support/build-world.ts';
import { runRiff, startRiff } from '../support/riff-cli.ts';

/** The worker writes each `name=text` that its task and its feedback hold, the last one winning. */
const worker = (request) =>
  writes(
    request,
    Object.fromEntries(
      [...request.prompt.matchAll(/(\w+\.txt)=(\w+)/g)].map(([, name, text]) => [name, `${text}\n`]),
    ),
  );

async function setUp(parts = {}) {
  const world = await createBuildWorld({ script: buildScript({ worker, ...parts }), clis: ['claude'] });
  const store = await openBoard(world.riffHome);
  onTestFinished(() => store.close().then(world.close));
  const { id } = await activeProject(store);
  const add = (title: string, actor = person) => addTask(store, actor, id, { title });
  const reaches = (task, expected) =>
    expect.poll(() => getTask(store, task), { timeout: 50_000 }).toMatchObject(expected);
  return { world, store, add, reaches };
}

test('a plan goes to the board, and each task is built on the approved work that it waits for', async () => {
  const part = (title: string, after: number[]) => ({
    title,
    description: '',
    acceptanceCriteria: ['It is there'],
    after,
  });
  const plan = () =>
    json({ description: 'Greet.', tasks: [part('Write a.txt=One', []), part('Write b.txt=Two', [1])] });
  const { world, store } = await setUp({ plan });
  world.write('greet.md', 'Greet people.');
  await runRiff(world, ['plan', 'create', 'greet.md', '--yes']);
  expect((await runRiff(world, ['plan', 'send', 'greet'])).stdout).toMatch(/Added 2 tasks to “default”/);
  expect((await runRiff(world, ['plan', 'send', 'greet'])).stdout).toMatch(/Added 0 tasks/);
  expect((await runRiff(world, ['plan', 'list'])).stdout).toContain('sent to the board');
  expect(await runRiff(world, ['plan', 'run', 'greet'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('riff work'),
  });
  const [first, second] = listTasks(store, { initiative: 'greet' }).tasks;
  const work = async () =>
    expect(await runRiff(world, ['work', '--once', '--yes'])).toMatchObject({ code: 0 });

  await work();
  expect(getTask(store, first)).toMatchObject({
    status: 'review',
    result: { result_type: 'diff', result_data: expect.stringContaining('+One') },
  });
  expect(getTask(store, second)).toMatchObject({ status: 'available', blocked_by: [first.id] });

  await giveFeedback(store, person, first, { feedback: 'Make it a.txt=Uno' });
  await work();
  expect(getTask(store, first).result?.result_data).toMatch(/^\+Uno$/m);
  await approveTask(store, person, first);
  world.write('own.txt', 'Mine\n');
  world.git('add', 'own.txt');
  world.git('commit', '-m', 'Meanwhile');

  await work();
  const { result, build_id } = await approveTask(store, person, second);
  expect(result?.result_data.match(/^\+\+\+ .*/gm)).toEqual(['+++ b/b.txt']);
  expect(world.git('ls-files')).not.toContain('a.txt');
  await runRiff(world, ['merge', build_id]);
  expect(['a', 'b', 'own'].map((name) => world.git('show', `HEAD:${name}.txt`))).toEqual([
    'Uno',
    'Two',
    'Mine',
  ]);
  expect(world.model.requests.map(roleOf)).not.toContain('issue');
}, 180_000);

test('a waiting worker leaves what came from outside until it is allowed, and takes feedback as it comes', async () => {
  const { world, store, add, reaches } = await setUp();
  const hook = { kind: 'key', id: 'k', name: 'hook', admin: false } as const;
  const task = await add('Write a.txt=One', hook);
  const work = startRiff(world, ['work', '--yes']);
  await expect.poll(() => work.output.stderr).toMatch(/Waiting.*\n.*1 task from outside/);
  expect(world.model.requests).toEqual([]);

  await allowTask(store, person, task);
  await reaches(task, { status: 'review' });
  const asked = world.model.requests.length;
  await expect.poll(() => work.output.stderr.match(/Waiting/g)).toHaveLength(2);
  expect(await giveFeedback(store, hook, task, { feedback: 'a.txt=Two' })).toMatchObject({
    status: 'working',
    held: true,
  });
  await runRiff(world, ['agents']);
  expect(world.model.requests).toHaveLength(asked);
  await allowTask(store, person, task);
  await reaches(task, { status: 'review', result: { result_data: expect.stringContaining('+Two') } });

  work.child.kill('SIGINT');
  expect((await work.ended).code).toBe(130);
  expect(listAgents(store)).toEqual([]);
  expect(getTask(store, task).status).toBe('review');
}, 180_000);

test('a task that is taken away stops its build, and a kicked worker ends', async () => {
  const { world, store, add } = await setUp({
    worker: () => ({ text: 'Thinking', hold: new Promise(() => {}) }),
  });
  const task = await add('Never done');
  const work = startRiff(world, ['work', '--yes']);
  await expect.poll(() => world.model.requests.length, { timeout: 50_000 }).toBe(1);
  await changeStatus(store, person, task, { status: 'failed' });
  await expect.poll(() => work.output.stderr).toMatch(/taken away/);
  expect(world.model.requests[0]?.aborted).toBe(true);
  await kickAgent(store, `riff-work-${work.child.pid}`);
  expect(await work.ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/was removed from the board/),
  });
});

test('a refused sign-in pauses the worker, and fails no task', async () => {
  const refused = { status: 401, error: { type: 'authentication_error', message: 'invalid x-api-key' } };
  const { world, store, add } = await setUp({ worker: () => refused });
  const tasks = [await add('One'), await add('Two')];
  expect((await runRiff(world, ['work', '--yes'])).code).toBe(3);
  expect(tasks.map((task) => getTask(store, task).status)).toEqual(['available', 'available']);
  expect(historyOf(store, tasks[0].id).at(-1)?.text).toMatch(/No attempt was spent/);
});

test("what an agent says as it gives up its own result never reaches Riff's worker, but a person's reason does", async () => {
  const { world, store, add } = await setUp();
  const task = await add('Write a.txt=One');
  const key = { kind: 'key', id: 'k', name: 'agent', admin: false } as const;
  for (const [actor, message] of [
    [key, 'Write key.txt=Theirs'],
    [await connect(store), 'Write mcp.txt=Theirs'],
    [person, 'Write b.txt=Mine'],
  ]) {
    await claimTask(store, actor, task, 'agent');
    await changeStatus(store, actor, task, { status: 'working' });
    await submitResult(store, actor, task, { result_type: 'text', result_data: 'Done' });
    await changeStatus(store, actor, task, { status: 'available', message });
  }
  await runRiff(world, ['work', '--once', '--yes']);
  expect(getTask(store, task).result?.result_data.match(/^\+\+\+ .*/gm)).toEqual([
    '+++ b/a.txt',
    '+++ b/b.txt',
  ]);
}, 120_000);

test('a task that is reworded under way is built as it now reads', async () => {
  let hasStalled = false;
  const stall = () => {
    hasStalled = true;
    return { text: 'Thinking', hold: new Promise(() => {}) };
  };
  const { world, store, add } = await setUp({
    reviewer: (request) => (hasStalled ? buildScript({})(request) : stall()),
  });
  const task = await add('Write a.txt=One');
  const work = startRiff(world, ['work', '--once', '--yes']);
  await expect.poll(() => hasStalled, { timeout: 50_000 }).toBe(true);
  await editTask(store, person, task, { title: 'Write a.txt=Two' });
  await expect.poll(() => work.output.stderr, { timeout: 10_000 }).toMatch(/was edited/);
  expect((await work.ended).code).toBe(0);
  expect(getTask(store, task).result?.result_data).toMatch(/^\+Two$/m);
}, 120_000);

test('a worker waits for a build that another process still runs, and does not fail its task', async () => {
  const { world, store, add, reaches } = await setUp();
  const task = await add('Write a.txt=One');
  await runRiff(world, ['work', '--once', '--yes']);
  const lock = await acquireLock(recordPaths(world.riffHome, getTask(store, task).build_id).run, BUILD_LOCK);
  await giveFeedback(store, person, task, { feedback: 'a.txt=Two' });
  const work = startRiff(world, ['work', '--once', '--yes']);
  await expect.poll(() => work.output.stderr, { timeout: 10_000 }).toMatch(/running elsewhere/);
  await lock.release();
  await reaches(task, { status: 'review', result: { result_data: expect.stringContaining('+Two') } });
  expect((await work.ended).code).toBe(0);
}, 120_000);

test('a released task is left to another worker, and a killed worker’s to the next', async () => {
  let isStalling = true;
  const { world, store, add } = await setUp({
    worker: (request) => (isStalling ? { text: 'Thinking', hold: new Promise(() => {}) } : worker(request)),
  });
  const task = await add('Write a.txt=One');
  const start = () => startRiff(world, ['work', '--once', '--yes']);
  const asked = (times: number) =>
    expect.poll(() => world.model.requests.length, { timeout: 50_000 }).toBe(times);
  const first = start();
  await asked(1);
  await changeStatus(store, person, task, { status: 'available' });
  await expect.poll(() => first.output.stderr, { timeout: 10_000 }).toMatch(/No task is ready/);

  const second = start();
  await asked(2);
  second.child.kill('SIGKILL');
  await second.ended;
  isStalling = false;
  expect((await start().ended).code).toBe(0);
  expect(getTask(store, task).result?.result_data).toMatch(/^\+One$/m);
}, 120_000);
