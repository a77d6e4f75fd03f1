// Stored data opens whole in every later release. If this fails, add a migration: never change the sample.
import { expect, onTestFinished, test } from 'vitest';
import { person } from '../../../src/core/board/actor.ts';
import { historyOf } from '../../../src/core/board/events.ts';
import { listProjects } from '../../../src/core/board/find-project.ts';
import { listKeys } from '../../../src/core/board/keys.ts';
import { approveTask } from '../../../src/core/board/lifecycle.ts';
import { openBoard } from '../../../src/core/board/open.ts';
import { listAgents } from '../../../src/core/board/presence.ts';
import { countTasks, listTasks } from '../../../src/core/board/queries.ts';
import { copyFixture, fakeStage } from '../../support/fake-stage.ts';

test('the sample of a board in format 1 opens whole, and work on it goes on', async () => {
  const { home } = fakeStage();
  copyFixture('format-1', home);
  const store = await openBoard(home);
  onTestFinished(() => store.close());

  expect(listProjects(store)).toMatchObject([
    { name: 'default' },
    { name: 'ledger', description: 'The books.' },
  ]);
  expect(listKeys(store)).toMatchObject([
    { name: 'ci', scopes: ['tasks:write', 'tasks:read'], status: 'active' },
  ]);
  expect(listAgents(store)).toMatchObject([{ agent_id: 'builder', runtime: 'codex', capabilities: ['sql'] }]);
  const { tasks } = listTasks(store, {});
  const [table, retry] = tasks;
  expect(tasks).toMatchObject([
    {
      title: 'Add a jobs table',
      description: 'One row a job.',
      status: 'done',
      priority: 1,
      initiative: 'Exports',
      scope: 'db',
      context: { maxRetries: 3 },
      created_at: '2027-01-02T09:00:00.000Z',
      result: { result_type: 'diff', result_data: '+CREATE INDEX\n', summary: 'Indexed.' },
    },
    { title: 'Retry each export', status: 'review', claimed_by: 'builder', dependencies: [table.id] },
    { title: 'Document retries', blocked_by: [retry.id] },
    { title: 'Update the base image', held: true, source: 'webhook' },
  ]);
  expect(historyOf(store, table.id).flatMap(({ result, text }) => result?.result_data ?? text ?? [])).toEqual(
    ['Added.', 'Index it.', '+CREATE INDEX\n'],
  );
  await approveTask(store, person, retry);
  expect(countTasks(store, {})).toMatchObject({ done: 2, available: 2, blocked: 0, review: 0 });
});
