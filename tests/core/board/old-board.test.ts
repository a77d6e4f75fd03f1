import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { person } from '../../../src/core/board/actor.ts';
import { isPaused, readLog } from '../../../src/core/board/bridge-state.ts';
import { listProjects } from '../../../src/core/board/find-project.ts';
import { hashOfKey, keyWithHash } from '../../../src/core/board/keys.ts';
import { feedbackOf } from '../../../src/core/board/lifecycle.ts';
import { importOldBoard } from '../../../src/core/board/old/import.ts';
import { takeNotices } from '../../../src/core/board/old/notices.ts';
import { openBoard } from '../../../src/core/board/open.ts';
import { countTasks, getTask, taskDetail } from '../../../src/core/board/queries.ts';
import { removeTask } from '../../../src/core/board/tasks.ts';
import { scratchBoard } from '../../support/board.ts';

const THEN = '2025-03-01T10:00:00.000Z';

/** As a killed daemon leaves it: every row is still in the WAL. */
function writeOldBoard(home, tasks) {
  const live = join(home, 'live.db');
  const db = new DatabaseSync(live);
  db.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE projects (id, name, description, status, created_at);
    CREATE TABLE tasks (id, project_id, title, status, context, dependencies, priority INTEGER, claimed_by, result, feedback,
      created_at, updated_at, initiative);
    CREATE TABLE agents (agent_id, runtime, capabilities, scope, connected_at, status);
    CREATE TABLE api_keys (id, name, key_hash, key_prefix, scopes, expires_at, last_used, created_at, revoked_at);
    CREATE TABLE bridge_request_log (id, key_name, method, path, ip, status_code, created_at);
    CREATE TABLE bridge_state (paused, public_url, tunnel, updated_at);
    INSERT INTO projects VALUES ('proj_OLD', 'default', NULL, 'active', '${THEN}'),
      ('proj_A', 'Web', NULL, 'active', '${THEN}'), ('proj_B', 'web', NULL, 'archived', '${THEN}');
    INSERT INTO agents VALUES ('ada', 'claude', '["code"]', NULL, '${THEN}', 'idle');
    INSERT INTO api_keys VALUES ('key_1', 'ci', '${hashOfKey('secret')}', 'rk', 'tasks:write', NULL, NULL, '${THEN}', NULL);
    INSERT INTO bridge_request_log VALUES (1, 'ci', 'POST', '/api/v1/tasks', '127.0.0.1', 201, '${THEN}');
    INSERT INTO bridge_state VALUES (1, NULL, NULL, '${THEN}')`);
  for (const task of tasks) {
    const usual = {
      project_id: 'proj_OLD',
      status: 'available',
      priority: 2,
      created_at: THEN,
      updated_at: THEN,
    };
    const row = { ...usual, title: `Do ${task.id}`, ...task };
    const names = Object.keys(row);
    db.prepare(`INSERT INTO tasks (${names}) VALUES (${names.map(() => '?')})`).run(...Object.values(row));
  }
  for (const part of ['', '-wal']) copyFileSync(live + part, join(home, `riff.db${part}`));
  db.close();
  return join(home, 'riff.db');
}

test('an old board is imported once, whole, and left unchanged', async () => {
  const { home, store, add } = await scratchBoard();
  const own = await add('Made here first');
  const result = { result_type: 'diff', result_data: '+a', summary: null };
  const path = writeOldBoard(home, [
    { id: 'task_A', status: 'working', claimed_by: 'ada', result: JSON.stringify(result), feedback: 'More' },
    { id: 'task_B', status: 'done', feedback: 'Old', initiative: 'launch' },
  ]);
  const files = () =>
    readdirSync(home)
      .filter((name) => name.startsWith('riff.db'))
      .map((name) => [name, readFileSync(join(home, name), 'base64')]);
  const before = files();
  for (const other of await Promise.all([openBoard(home), openBoard(home)])) await other.close();

  expect(files()).toEqual(before);
  expect(listProjects(store, true).map(({ id, name }) => `${id} ${name}`)).toEqual([
    'proj_OLD default',
    'proj_A Web',
    'proj_B web',
  ]);
  expect(getTask(store, own)).toMatchObject({ project_id: 'proj_OLD', held: false });
  expect(countTasks(store, { projectID: 'proj_OLD' })).toMatchObject({ available: 1, working: 1, done: 1 });
  expect(getTask(store, { id: 'task_A' })).toMatchObject({ result, held: true, created_at: THEN });
  expect(getTask(store, { id: 'task_B' })).toMatchObject({ initiative: 'launch', has_feedback: false });
  expect(feedbackOf(store, { id: 'task_A' }).feedback).toBe('More');
  expect([keyWithHash(store, hashOfKey('secret'))?.status, isPaused(store)]).toEqual(['active', true]);
  expect((await takeNotices(store))[0]).toMatch(/^Imported 2 tasks, 3 projects, 1 agent, 1 key from/);
  expect(await takeNotices(store)).toEqual([]);

  await removeTask(store, person, { id: 'task_B' });
  for (const part of ['', '-wal']) copyFileSync(path + part, join(home, `moved.db${part}`));
  expect(await importOldBoard(store, join(home, 'moved.db'))).toMatchObject({ tasks: 0, keys: 0, notes: [] });
  expect(readLog(store, { last: 9 })).toHaveLength(1);
});

test('invalid old values are mended and remembered, and block nothing for good', async () => {
  const { home, store } = await scratchBoard();
  const path = writeOldBoard(home, [
    { id: 'task_A', priority: 99, dependencies: '["Do task_B", "task_GONE"]', context: '{oops' },
    { id: 'task_B', priority: 'high', dependencies: '"task_C"', project_id: 'nonsense' },
    { id: 'task_C', dependencies: '["task_D", "task_D", "task_C"]' },
    { id: 'task_D', dependencies: '["task_C"]' },
    { id: 'task_E', status: 'review', result: '{"result_type":"banana","result_data":"x"}' },
  ]);
  const { notes } = await importOldBoard(store, path);
  expect([...'ABCDE'].map((letter) => getTask(store, { id: `task_${letter}` }))).toMatchObject([
    { priority: 3, blocked_by: ['task_B'], context: { imported: '{oops' } },
    { priority: 1, blocked_by: ['task_C'], project_id: 'proj_OLD' },
    { dependencies: [] },
    { blocked_by: ['task_C'] },
    { result: { result_type: 'text', result_data: 'x' } },
  ]);
  expect(taskDetail(store, { id: 'task_A' }).history.at(-1)?.text).toMatch(/“99.*task_GONE/s);
  expect(notes.join('\n')).toMatch(/“high”.*nonsense.*twice.*in turn.*banana/s);
});

test('an unreadable riff.db is reported each time, and the board still opens', async () => {
  const { home, store } = await scratchBoard();
  writeFileSync(join(home, 'riff.db'), 'Not a database. '.repeat(100));
  for (const _ of [1, 2]) {
    const other = await openBoard(home);
    expect(await takeNotices(other)).toEqual([expect.stringMatching(/Cannot import .*not a database/)]);
    await other.close();
  }
  await expect(importOldBoard(store, join(home, 'board.db'))).rejects.toThrow('this board itself');
});
