import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { person } from '../../src/core/board/actor.ts';
import { approveTask, changeStatus, claimTask, submitResult } from '../../src/core/board/lifecycle.ts';
import { registerAgent } from '../../src/core/board/presence.ts';
import { getTask, listTasks } from '../../src/core/board/queries.ts';
import { addTasks, editTask } from '../../src/core/board/tasks.ts';
import { expect } from './support/app.ts';
import { outsider, test } from './support/board.ts';
import { check } from './support/check-screen.ts';

test('cards move as another process works, and an agent can be removed', async ({ app, board, page }) => {
  const { store, agent } = board;
  await app.open();
  await page.keyboard.press('Control+3');
  await expect(app.main).toContainText(/riff setup.*riff work/);
  await check(page, 'empty');

  const table = await board.add('Add a jobs table', { priority: 1, initiative: 'Exports' });
  await board.add('Retry each tenant’s export on its own', {
    initiative: 'Exports',
    dependencies: [table.id],
  });
  await expect(board.cards('To do')).toHaveText([/^Add a jobs table/, /Waits for “Add a jobs table”/]);
  await registerAgent(store, agent, { agent_id: 'codex-1', runtime: 'codex' });
  await claimTask(store, agent, table, 'codex-1');
  await expect(board.cards('In progress')).toHaveText([/High.*Exports.*Claimed by codex-1/]);
  await changeStatus(store, agent, table, { status: 'working' });
  await submitResult(store, agent, table, { result_type: 'text', result_data: 'Added.' });
  await expect(board.cards('Review')).toHaveCount(1);
  await approveTask(store, person, table);
  await expect(board.cards('Done')).toHaveCount(1);
  await expect(board.column('To do')).not.toContainText('Waits for');

  const flaky = await board.add('Mend the flaky login test');
  await board.start(flaky);
  await changeStatus(store, agent, flaky, {
    status: 'failed',
    message: 'The test database would not start.',
  });
  await board.start(await board.add('Stream large CSV files', { initiative: 'Exports' }), 'codex-1');
  const rounding = await board.add('Invoices round half a cent the wrong way', { priority: 0 });
  await board.add('Backfill last year’s invoices', { priority: 3, dependencies: [rounding.id] });
  await board.add('Update the base image', {}, outsider);
  await board.inReview('Document the export limits', { result_type: 'text', result_data: 'Written.' });
  await expect(board.cards('Review')).toHaveCount(1);
  await expect(board.card('Update the base image')).toContainText('Held for you');
  const agents = page.getByRole('region', { name: 'Agents' });
  await expect(agents.getByRole('listitem').first()).toContainText(
    /codex-1.*Working.*Stream large CSV files/,
  );
  await check(page, 'full');

  await board.cards('Failed').click();
  await expect(app.sheet).toContainText('The test database would not start.');
  await check(page, 'failed');
  await app.button('Retry').click();
  await expect(app.sheet.getByRole('status')).toHaveText('Available');
  await page.keyboard.press('Escape');
  await expect(board.column('To do')).toContainText('Mend the flaky');
  await expect(board.column('Failed')).toBeHidden();

  await app.button('Remove codex-1').click();
  await expect(app.sheet).toContainText('gives up 1 task');
  await app.button('Remove').click();
  await expect(board.column('To do')).toContainText('Stream large CSV files');
  await expect(agents).not.toContainText('codex-1');

  await page.getByRole('radio', { name: 'Exports' }).click();
  await page.reload();
  await expect(board.cards('To do')).toHaveText([/^Retry each/, /^Stream large/]);
  await app.button('New project').click();
  await page.keyboard.type('default\n');
  await expect(app.sheet.getByLabel('Project name')).toHaveAccessibleDescription(/already a project/);
  await check(page, 'new-project');
  await app.sheet.getByLabel('Project name').fill('Website');
  await app.button('Create').click();
  await expect(app.main).toContainText(/Website.*0 tasks/);
  await page.getByRole('radio', { name: 'All projects' }).click();
  await expect(board.card('Stream large')).toContainText('default · Exports');
});

test('a task is added, edited and removed, and nothing typed is lost', async ({ app, board, page }) => {
  const { store } = board;
  const table = await board.add('Add a jobs table');
  await board.add('Write the changelog');
  await app.open();
  await board.show();
  await app.button('New task').click();
  const [title, description] = [page.getByLabel('Title'), page.getByRole('textbox', { name: 'Description' })];
  await description.fill('One retry **per tenant**.');
  await app.button('Add task').click();
  await expect(title).toHaveAccessibleDescription('It is empty.');
  await expect(title).toBeFocused();
  await page.reload();
  await app.button('New task').click();
  await expect(description).toHaveValue('One retry **per tenant**.');
  await title.fill('Retry exports');
  await page.getByRole('radio', { name: 'Urgent' }).click();
  await page.getByRole('combobox', { name: 'Initiative', exact: true }).fill('Exports');
  await title.click();
  const waitsFor = page.getByRole('combobox', { name: 'Waits for' });
  await waitsFor.pressSequentially('jobs');
  await expect(page.getByRole('listbox', { name: 'Tasks' }).getByRole('option')).toHaveText([/jobs table/]);
  await page.keyboard.press('Enter');
  await expect(app.button('Do not wait for Add a jobs table')).toBeVisible();
  await check(page, 'new-task');
  await app.button('Add task').click();
  await expect(board.card('Retry exports')).toContainText(/Urgent.*Exports.*Waits for “Add a jobs table”/);

  await board.card('Add a jobs table').click();
  await app.button('Edit').click();
  await waitsFor.pressSequentially('retry');
  await page.getByRole('option', { name: 'Retry exports' }).click();
  await title.fill('Add an export_jobs table');
  await editTask(store, person, table, { title: 'Add a queue', description: 'From a terminal.' });
  await expect(description).toHaveValue('From a terminal.');
  await expect(page.getByRole('alert')).toContainText('Its title changed elsewhere');
  await app.button('Save').click();
  await expect(waitsFor).toHaveAccessibleDescription(/Retry exports/);
  await check(page, 'edit');
  await app.button('Do not wait for Retry exports').click();
  await app.button('Save').click();
  await expect(app.sheet).toHaveAccessibleName('Add an export_jobs table');
  expect(getTask(store, table).description).toBe('From a terminal.');

  async function remove() {
    await app.button('More actions').click();
    await page.getByRole('menuitem', { name: 'Remove…' }).click();
    await app.button('Remove').click();
  }
  await remove();
  await expect(page.getByRole('alert')).toContainText('“Retry exports” depends on this task');
  await check(page, 'remove');
  await page.keyboard.press('Escape');
  await expect(app.button('More actions')).toBeFocused();
  await page.keyboard.press('Escape');
  await board.card('Retry exports').click();
  await expect(app.sheet.locator('strong')).toHaveText('per tenant');
  await check(page, 'blocked');
  await remove();
  await expect(board.cards('To do')).toHaveCount(2);
  expect(listTasks(store, {}).tasks).toHaveLength(2);
});

test('a board of 10,000 tasks has true totals, and draws only the cards in view', async ({
  app,
  board,
  page,
}) => {
  const drafts = Array.from({ length: 10_000 }, (_, index) => ({ title: `Task ${index + 1}` }));
  await addTasks(board.store, person, board.project.id, drafts);
  await app.open();
  await board.show();
  await expect(board.column('To do').getByRole('heading')).toHaveText('To do 10,000');
  await page.getByRole('listbox', { name: 'To do' }).focus();
  await expect(async () => {
    await page.keyboard.press('End');
    await expect(board.card('Task 10000')).toBeInViewport({ timeout: 200 });
  }).toPass({ intervals: [50] });
  expect(await board.cards('To do').count()).toBeLessThan(60);
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(app.sheet).toHaveAccessibleName('Task 2');
});

test('the board’s code and file wait for its tab, and a file that cannot be read is reported', async ({
  app,
  page,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  mkdirSync(app.world.riffHome, { recursive: true });
  writeFileSync(join(app.world.riffHome, 'board.db'), 'Not a database. '.repeat(100));
  await app.open();
  expect(requests.join()).not.toContain('board-pane');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('go to the board');
  await page.getByRole('option', { name: /^Go to the board/ }).click();
  await expect(app.main).toContainText('The board cannot be read');
  expect(requests.join()).toContain('board-pane');
  await check(page, 'unreadable');
  writeFileSync(join(app.world.riffHome, 'board.db'), '');
  await app.button('Try again').click();
  await expect(app.main).toContainText('riff setup');
});

test('what came of importing an old riff.db stays on the board until it is dismissed', async ({
  app,
  page,
}) => {
  mkdirSync(app.world.riffHome, { recursive: true });
  writeFileSync(join(app.world.riffHome, 'riff.db'), 'Not a database. '.repeat(100));
  await app.open();
  await page.keyboard.press('Control+3');
  const notice = app.main.getByRole('alert');
  await expect(notice).toContainText(/Cannot import .*riff\.db.*not a database/);
  await page.reload();
  await expect(notice).toContainText('Cannot import');
  await app.button('Dismiss').click();
  await page.reload();
  await expect(app.main).toContainText('riff setup');
  await expect(notice).toBeHidden();
});
