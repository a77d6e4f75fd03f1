import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { person } from '../../../src/core/board/actor.ts';
import { syncEntries } from '../../../src/core/board/entries.ts';
import { followEvents, historyOf, lastEventID } from '../../../src/core/board/events.ts';
import {
  approveTask,
  changeStatus,
  claimTask,
  feedbackOf,
  giveFeedback,
  renewLease,
  submitResult,
} from '../../../src/core/board/lifecycle.ts';
import { openBoard } from '../../../src/core/board/open.ts';
import { connect, kickAgent, listAgents, registerAgent, sweep } from '../../../src/core/board/presence.ts';
import { createProject, editProject } from '../../../src/core/board/projects.ts';
import { getTask, listTasks } from '../../../src/core/board/queries.ts';
import { boardFile } from '../../../src/core/board/store.ts';
import { addTask, allowTask, editTask, removeTask } from '../../../src/core/board/tasks.ts';
import { scratchBoard } from '../../support/board.ts';

const HOUR = 3_600_000;
const key = (name: string, admin = false) => ({ kind: 'key', id: name, name, admin }) as const;

test("a leased claim ends two hours after its owner's last call, and one in review never does", async () => {
  const { store, add, submit, passTime } = await scratchBoard();
  const [task, inReview] = [await add('Slow'), await add('Waiting')];
  await submit(key('a'), inReview);
  await claimTask(store, key('a'), task, 'agent');
  const statusAfter = async (ms: number) => {
    passTime(ms);
    await sweep(store);
    return getTask(store, task).status;
  };
  expect(await statusAfter(1.9 * HOUR)).toBe('claimed');
  await renewLease(store, key('a'), task);
  expect(await statusAfter(1.9 * HOUR)).toBe('claimed');
  await renewLease(store, key('stranger'), task);
  expect(await statusAfter(0.2 * HOUR)).toBe('available');
  expect(historyOf(store, task.id).at(-1)?.text).toBe('Its lease ran out.');
  expect(getTask(store, inReview).status).toBe('review');
  expect(listAgents(store)).toMatchObject([{ status: 'disconnected' }]);
});

test("a connection's claim has no lease", async () => {
  const { store, add, passTime } = await scratchBoard();
  const task = await claimTask(store, await connect(store), await add('Long'), 'agent');
  passTime(100 * HOUR);
  await sweep(store);
  expect(getTask(store, task).status).toBe('claimed');
});

test('a person can take a claim away but cannot work in its name, and no key approves its own work', async () => {
  const { store, add, submit } = await scratchBoard();
  const [task, admin] = [await add('Mine'), key('boss', true)];
  await claimTask(store, key('a'), task, 'agent');
  await expect(changeStatus(store, person, task, { status: 'working' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  await expect(changeStatus(store, key('b'), task, { status: 'failed' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  await changeStatus(store, person, task, { status: 'available' });
  await expect(
    submitResult(store, key('a'), task, { result_type: 'text', result_data: 'Late' }),
  ).rejects.toThrow(/is available/);

  await submit(admin, task);
  await expect(approveTask(store, key('a'), task)).rejects.toThrow(/Only a person/);
  await expect(approveTask(store, await connect(store), task)).rejects.toThrow(/Only a person/);
  await expect(approveTask(store, admin, task)).rejects.toThrow(/its own work/);
  await kickAgent(store, 'agent');
  await expect(approveTask(store, admin, task)).rejects.toThrow(/its own work/);
  expect((await approveTask(store, person, task)).status).toBe('done');
  await expect(changeStatus(store, person, task, { status: 'available' })).rejects.toThrow(/from done/);
});

test('a result that was replaced since it was read is not approved', async () => {
  const { store, add, submit } = await scratchBoard();
  const agent = await connect(store);
  const read = await submit(agent, await add('Swap'));
  await changeStatus(store, agent, read, { status: 'working' });
  await submitResult(store, agent, read, { result_type: 'text', result_data: 'Something else' });
  await expect(approveTask(store, person, read, { seen: read.version })).rejects.toThrow(/changed since/);
});

test('a retry keeps every result, failure and feedback, and the next agent gets what is unanswered', async () => {
  const { store, add, submit } = await scratchBoard();
  const task = await submit(person, await add('Again'), 'First');
  await giveFeedback(store, person, task, { feedback: 'Too short.' });
  await changeStatus(store, person, task, { status: 'failed', message: 'Out of ideas.' });
  expect(await changeStatus(store, person, task, { status: 'available' })).toMatchObject({
    claimed_by: null,
    result: null,
  });
  expect(feedbackOf(store, task).feedback).toBe('Too short.');
  expect(historyOf(store, task.id).flatMap(({ result, text }) => result?.result_data ?? text ?? [])).toEqual([
    'First',
    'Too short.',
    'Out of ideas.',
  ]);
});

test('whatever a key writes is held until a person allows it, and a key cannot reword a task that is under way', async () => {
  const { store, project, add, submit } = await scratchBoard();
  const outside = await addTask(store, key('hook'), project.id, { title: 'From outside' });
  expect(outside.held).toBe(true);
  await expect(allowTask(store, key('boss', true), outside)).rejects.toThrow(/Only a person/);
  expect((await allowTask(store, person, outside)).held).toBe(false);
  expect((await editTask(store, key('hook'), outside, { description: 'And more' })).held).toBe(true);

  const own = await submit(person, await add('Own'));
  await expect(editTask(store, key('hook'), own, { title: 'Other' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  expect((await giveFeedback(store, key('hook'), own, { feedback: 'Do more.' })).held).toBe(true);
});

test('projects keep their tasks, dependencies, agents and events apart', async () => {
  const { store, project, add } = await scratchBoard();
  const other = await createProject(store, { name: 'Other' });
  await expect(createProject(store, { name: 'other' })).rejects.toThrow(/already a project/);
  const after = lastEventID(store);
  const task = await add('Here');
  expect(() => getTask(store, { id: task.id, projectID: other.id })).toThrow(/No task in this project/);
  await expect(addTask(store, person, other.id, { title: 'There', dependencies: [task.id] })).rejects.toThrow(
    /^dependencies: /,
  );
  await registerAgent(store, person, { agent_id: 'kept', scope: 'Other' });
  await expect(claimTask(store, await connect(store), task, 'kept')).rejects.toThrow(/Its scope is “Other”/);

  const there = await addTask(store, person, other.id, { title: 'There' });
  await editProject(store, other.id, { status: 'archived' });
  await expect(addTask(store, person, other.id, { title: 'More' })).rejects.toThrow(/archived/);
  await expect(claimTask(store, person, there, 'agent')).rejects.toThrow(/archived/);
  const { value } = await followEvents(store, { after, projectID: project.id }).next();
  expect(value.map(({ type }) => type)).toEqual(['task.created']);
});

test('removing a task takes its words with it, and never leaves another waiting for good', async () => {
  const { store, add } = await scratchBoard();
  const first = await add('A secret');
  const second = await add('Next', { dependencies: [first.id] });
  await expect(removeTask(store, person, first)).rejects.toThrow(/“Next” depends on this task/);
  await expect(editTask(store, person, first, { dependencies: [second.id] })).rejects.toThrow(
    /“A secret” → “Next” → “A secret”/,
  );
  await editTask(store, person, second, { dependencies: null });
  const newest = lastEventID(store);
  await removeTask(store, person, first);
  expect(lastEventID(store)).toBe(newest + 1);
  expect(JSON.stringify(store.all('SELECT * FROM events'))).not.toContain('A secret');
});

test('a change that fails leaves no trace, and spares those that share its sync', async () => {
  const { store, add } = await scratchBoard();
  const outcomes = await Promise.allSettled([
    add('One'),
    add('Bad', { dependencies: ['task_none'] }),
    add('Two'),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(store.all('SELECT title FROM tasks').map(({ title }) => title)).toEqual(['One', 'Two']);
});

test('the file is private, and one that is damaged or from a newer Riff is refused and left alone', async () => {
  const { home, store } = await scratchBoard();
  for (const ending of ['', '-wal', '-shm'])
    expect(statSync(boardFile(home) + ending).mode & 0o777).toBe(0o600);
  await store.write(() => store.run('PRAGMA user_version = 99'));
  await store.close();
  await expect(openBoard(home)).rejects.toThrow(/board\.db: it is from a newer Riff/);
  const damaged = join(home, 'damaged');
  mkdirSync(damaged);
  writeFileSync(boardFile(damaged), 'Not a database.');
  await expect(openBoard(damaged)).rejects.toThrow(/Cannot open .*not a database/);
  expect(readFileSync(boardFile(damaged), 'utf8')).toBe('Not a database.');
});

test('a page, or a batch of events, ends early when its tasks are huge, and the rest follows', async () => {
  const { home, store, add, submit } = await scratchBoard();
  const after = lastEventID(store);
  const description = 'x'.repeat(2 ** 20);
  const tasks = await Promise.all([...'abcdef'].map((title) => add(title, { description })));
  const titles = [];
  for await (const events of followEvents(store, { after })) {
    expect(events.length).toBeLessThan(3);
    if (titles.push(...events.map(({ data }) => JSON.parse(data).task.title)) === 6) break;
  }
  expect(titles.join('')).toBe('abcdef');

  for (const task of tasks.slice(0, 2)) await submit(person, task, description.repeat(16));
  const first = listTasks(store, {});
  expect(first.tasks.map(({ title }) => title)).toEqual(['a', 'b']);
  expect(listTasks(store, { cursor: first.next })).toMatchObject({ tasks: { length: 4 }, next: undefined });

  // A read that was left part way would keep this connection in the past.
  listTasks(store, {});
  const other = await openBoard(home);
  await removeTask(other, person, tasks[0]).finally(() => other.close());
  expect(listTasks(store, { limit: 1 }).tasks[0].title).toBe('b');
});

test('closing waits for a write that is waiting for another process, and refuses a later one', async () => {
  const { home, store, add } = await scratchBoard();
  const rival = await openBoard(home);
  rival.run('BEGIN IMMEDIATE');
  const [added, closed] = [add('In time'), store.close()];
  await new Promise(setImmediate);
  rival.run('COMMIT');
  await closed;
  expect(getTask(rival, await added).title).toBe('In time');
  await expect(add('Late')).rejects.toMatchObject({
    code: 'CONFLICT',
    message: 'The board has been closed.',
  });
  await rival.close();
});

test("a key's task of the same title does not stand in for a manifest's entry", async () => {
  const { store, project } = await scratchBoard();
  await addTask(store, key('hook'), project.id, { title: 'Deploy', description: 'Theirs' });
  const entry = { key: 'Deploy', title: 'Deploy', description: 'Mine' };
  const { added } = await syncEntries(store, { project: project.name, origin: '', tasks: [entry] });
  expect(added.map((id) => getTask(store, { id }))).toMatchObject([{ description: 'Mine', held: false }]);
});
