import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { person } from '../../src/core/board/actor.ts';
import { historyOf, lastEventID } from '../../src/core/board/events.ts';
import { approveTask, giveFeedback } from '../../src/core/board/lifecycle.ts';
import { listAgents } from '../../src/core/board/presence.ts';
import { createProject } from '../../src/core/board/projects.ts';
import { countTasks, getTask } from '../../src/core/board/queries.ts';
import { addTask, addTasks } from '../../src/core/board/tasks.ts';
import { scratchBoard } from '../support/board.ts';
import { connectMcp } from '../support/mcp.ts';

async function agentOn(home: string, options?) {
  const agent = await connectMcp(home, options);
  onTestFinished(() => agent.client.close());
  return agent;
}

test('an agent takes a task through feedback to approval, and no other can touch it', async () => {
  const { home, store, project, add } = await scratchBoard();
  const task = await add('Write the greeting');
  await add('Translate it', { dependencies: [task.id] });
  const [agent, rival] = await Promise.all([agentOn(home), agentOn(home)]);
  const on = { project_id: project.id, task_id: task.id };
  const result = { ...on, result_type: 'text', result_data: 'Hello' };

  expect(await agent.call('register', { agent_id: 'one', runtime: 'claude' })).toEqual({
    registered: true,
    agent_id: 'one',
  });
  expect(await agent.call('list_projects')).toEqual({ projects: [project] });
  expect(await agent.call('list_tasks', { project_id: project.id })).toEqual({ tasks: [task] });
  expect(await agent.call('claim_task', { ...on, agent_id: 'one' })).toMatchObject({
    claimed: true,
    task: { claimed_by: 'one' },
  });
  expect(await rival.call('claim_task', { ...on, agent_id: 'one' })).toEqual({
    claimed: false,
    error: 'The task is already claimed by “one”.',
    isError: true,
  });
  await agent.call('update_status', { ...on, status: 'working' });
  expect((await rival.call('update_status', { ...on, status: 'available' })).error).toMatch(
    /another connection/,
  );
  expect((await rival.call('submit_result', result)).error).toMatch(/another connection/);
  expect(await agent.call('submit_result', result)).toMatchObject({
    submitted: true,
    task: { status: 'review' },
  });
  expect((await agent.call('update_status', { ...on, status: 'done' })).error).toMatch(/Only approval/);

  await giveFeedback(store, person, task, { feedback: 'Add a comma.' });
  expect(await agent.call('get_feedback', on)).toEqual({ has_feedback: true, feedback: 'Add a comma.' });
  await agent.call('submit_result', { ...result, result_data: 'Hello,' });
  await approveTask(store, person, task);
  expect(await agent.call('get_feedback', on)).toEqual({ has_feedback: false, feedback: null });
  const { history } = await agent.call('get_task', on);
  expect(history.flatMap(({ result, text }) => result?.result_data ?? text ?? [])).toEqual([
    'Hello',
    'Add a comma.',
    'Hello,',
  ]);
  expect((await agent.call('list_tasks')).tasks).toMatchObject([{ title: 'Translate it' }]);
});

test('bad input is a tool error that names the field, and changes nothing', async () => {
  const { home, store, add } = await scratchBoard();
  const { id: task_id } = await add('A task');
  const other = await createProject(store, { name: 'other' });
  const agent = await agentOn(home);
  const before = lastEventID(store);
  for (const [name, input, error] of [
    ['list_tasks', { project_id: 'nonsense' }, /^project_id: /],
    ['list_tasks', { limit: 'abc' }, /^limit: /],
    ['list_tasks', { cursor: 'x' }, /^cursor: /],
    ['register', { agent_id: ' ' }, /^agent_id: It is empty/],
    ['claim_task', {}, /^task_id: It is missing/],
    ['claim_task', { task_id, project_id: other.id }, /No task in this project/],
    ['update_status', { task_id, status: 'finished' }, /^status: Expected one of/],
    ['update_status', { task_id, status: 'claimed' }, /only by claiming/],
    [
      'submit_result',
      { task_id, result_type: 'banana', result_data: '' },
      /^result_type: .*\nresult_data: It is empty/,
    ],
    ['approve', { task_id }, /no tool/],
  ] as const)
    expect(await agent.call(name, input)).toMatchObject({
      isError: true,
      error: expect.stringMatching(error),
    });
  expect(lastEventID(store)).toBe(before);
});

test.each(['leaves', 'is killed'])(
  'when an agent %s its claims are freed, but not its work in review',
  async (how) => {
    const { home, store, add } = await scratchBoard();
    const [begun, submitted] = [await add('Begun'), await add('Submitted')];
    const agent = await agentOn(home);
    for (const { id: task_id } of [begun, submitted]) {
      await agent.call('claim_task', { task_id });
      await agent.call('update_status', { task_id, status: 'working' });
    }
    await agent.call('submit_result', { task_id: submitted.id, result_type: 'text', result_data: 'Done' });
    expect(listAgents(store)).toMatchObject([
      { agent_id: 'test-client', status: 'working', tasks: [begun.id] },
    ]);

    if (how === 'leaves') await agent.client.close();
    else process.kill(agent.pid, 'SIGKILL');
    await expect.poll(() => listAgents(store)).toEqual([]);
    expect(getTask(store, begun)).toMatchObject({ status: 'available', claimed_by: null });
    expect(getTask(store, submitted)).toMatchObject({ status: 'review', result: { result_data: 'Done' } });
    expect(await giveFeedback(store, person, submitted, { feedback: 'Again.' })).toMatchObject({
      status: 'available',
      has_feedback: true,
    });
  },
);

test("an agent in a repository sees that repository's project", async () => {
  const { home, store, add } = await scratchBoard();
  await add('Elsewhere');
  await addTask(store, person, (await createProject(store, { name: 'ledger' })).id, { title: 'Here' });
  const repo = join(home, 'repo');
  for (const folder of ['.git', 'src']) mkdirSync(join(repo, folder), { recursive: true });
  writeFileSync(join(repo, 'riff.yaml'), 'project: ledger\n');
  const agent = await agentOn(home, { cwd: join(repo, 'src') });
  expect((await agent.call('list_tasks')).tasks).toMatchObject([{ title: 'Here' }]);
});

test('eight processes race for 1,000 tasks: each has one winner, and every loser is told only that', async () => {
  const { home, store, project } = await scratchBoard();
  const drafts = Array.from({ length: 1000 }, (_, index) => ({ title: `Task ${index}` }));
  const { tasks } = await addTasks(store, person, project.id, drafts);
  const agents = await Promise.all(Array.from({ length: 8 }, () => agentOn(home)));
  const winners = new Map(tasks.map(({ id }) => [id, [] as string[]]));
  const refusals = new Set();
  await Promise.all(
    agents.map(async (agent, index) => {
      for (const { id } of tasks) {
        const { claimed, error } = await agent.call('claim_task', { task_id: id, agent_id: `a${index}` });
        if (claimed) winners.get(id)?.push(`a${index}`);
        else refusals.add(error.replace(/“a\d”/, 'another'));
      }
    }),
  );
  expect([...refusals]).toEqual(['The task is already claimed by another.']);
  expect([...winners.values()]).toEqual(tasks.map((task) => [getTask(store, task).claimed_by]));
  expect(countTasks(store, {}).claimed).toBe(1000);
}, 180_000);

test('kill -9 loses no write that was acknowledged', async () => {
  const { home, store, add } = await scratchBoard();
  for (const killAfter of [3, 20, 45]) {
    const task = await add('Busy');
    const agent = await agentOn(home);
    await agent.call('claim_task', { task_id: task.id });
    const acknowledged: string[] = [];
    await Promise.allSettled(
      Array.from({ length: 200 }, async (_, step) => {
        const { updated } = await agent.call('update_status', {
          task_id: task.id,
          status: 'working',
          message: `Step ${step}`,
        });
        if (updated && acknowledged.push(`Step ${step}`) === killAfter) process.kill(agent.pid, 'SIGKILL');
      }),
    );
    expect(acknowledged.length).toBeGreaterThanOrEqual(killAfter);
    expect(historyOf(store, task.id).map(({ text }) => text)).toEqual(expect.arrayContaining(acknowledged));
  }
  expect(store.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' });
});
