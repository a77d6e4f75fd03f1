import { person } from '../../src/core/board/actor.ts';
import { changeStatus, feedbackOf, submitResult } from '../../src/core/board/lifecycle.ts';
import { getTask } from '../../src/core/board/queries.ts';
import { editTask, removeTask } from '../../src/core/board/tasks.ts';
import { expect } from './support/app.ts';
import { outsider, test } from './support/board.ts';
import { check } from './support/check-screen.ts';

const diffOf = (attempts: number) => `diff --git a/src/export.ts b/src/export.ts
--- a/src/export.ts
+++ b/src/export.ts
@@ -12,4 +12,5 @@ export async function runExports() {
   const tenants = await listTenants();
-  await db.transaction(() => tenants.map(exportTenant));
+  for (const tenant of tenants)
+    await retry(${attempts}, () => db.transaction(() => exportTenant(tenant)));
   log.info('Exports finished');
 }
diff --git a/docs/exports.md b/docs/exports.md
new file mode 100644
--- /dev/null
+++ b/docs/exports.md
@@ -0,0 +1 @@
+Each tenant's export is retried on its own.
`;

test('a diff gets feedback and is approved by keyboard, but never one that has not been shown', async ({
  app,
  board,
  page,
}) => {
  const { store, agent } = board;
  const submit = (attempts: number) =>
    submitResult(store, agent, task, {
      result_type: 'diff',
      result_data: diffOf(attempts),
      summary: 'Each tenant now has **its own transaction**, and is retried.',
    });
  await board.add('Something else');
  const task = await board.inReview(
    'Retry each tenant’s export on its own',
    { result_type: 'diff', result_data: diffOf(99) },
    {
      priority: 1,
      initiative: 'Exports',
      description: 'One bad row fails every tenant.\n\n- Retry each alone\n- Keep `runExports` as the entry',
      context: { ticket: 'LED-212' },
    },
  );
  await app.open();
  await board.show();
  await board.card('Retry each').click();
  const result = page.getByRole('region', { name: 'Result' });
  const feedback = page.getByRole('textbox', { name: 'Feedback' });
  await expect(result.locator('[data-type="del"]')).toContainText('tenants.map');
  await feedback.fill('99 attempts is too many.');
  await expect(app.button('Approve')).toBeDisabled();
  await page.keyboard.press('Escape');
  await board.card('Retry each').click();
  await app.button('Give feedback').click();
  await expect(board.cards('In progress')).toHaveText([/Has feedback/]);
  expect(feedbackOf(store, task).feedback).toBe('99 attempts is too many.');

  await submit(5);
  await expect(board.cards('Review')).toHaveCount(1);
  await page.getByRole('listbox', { name: 'To do' }).focus();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(result).toContainText('retry(5,');
  await expect(page.getByRole('region', { name: 'History' })).toContainText('99 attempts is too many.');
  await check(page, 'diff');
  await app.button('Show this result').click();
  await expect(result).toContainText(/Earlier result.*retry\(99,/);
  await expect(app.button('Approve')).toBeDisabled();
  await app.button('Back to the current result').click();

  await changeStatus(store, agent, task, { status: 'working' });
  await expect(app.button('Approve')).toBeHidden();
  await submit(3);
  await expect(page.getByRole('alert')).toContainText('A new result has replaced');
  await expect(result).toContainText('retry(5,');
  await expect(app.button('Approve')).toBeHidden();
  await check(page, 'replaced');
  await app.button('Show the latest').press('Enter');
  await expect(result).toContainText('retry(3,');
  await app.button('Approve').press('Enter');
  await expect(board.cards('Done')).toHaveCount(1);
  await expect(page.getByRole('listbox', { name: 'Review' })).toBeFocused();
});

test('each kind of result is shown as what it is, and work can be released or turned down', async ({
  app,
  board,
  page,
}) => {
  const lines = Array.from({ length: 5000 }, (_, index) => `+Line ${index + 1}\n`).join('');
  const url = 'https://example.com/ledger/pull/7';
  const results = {
    Long: { result_type: 'diff', result_data: `--- /dev/null\n+++ b/long.txt\n@@ -0,0 +1,5000 @@\n${lines}` },
    Miscounted: {
      result_type: 'diff',
      result_data: '--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n+past the count\n',
    },
    Pull: { result_type: 'pr_url', result_data: url, summary: 'Opened against main.' },
    Script: { result_type: 'pr_url', result_data: 'javascript:alert(1)' },
    File: { result_type: 'file', result_data: '/srv/reports/<b>q4</b>.csv' },
    Text: { result_type: 'text', result_data: '## Findings\n\nThe index is **unused**. <img src=x>' },
  } as const;
  for (const [title, result] of Object.entries(results)) await board.inReview(title, result);
  await app.open();
  await board.show();
  const result = page.getByRole('region', { name: 'Result' });
  async function open(title: string, text: string) {
    await page.keyboard.press('Escape');
    await board.card(title).click();
    await expect(result).toContainText(text);
  }

  await open('Long', '+5000');
  expect(await result.locator('.diff-line').count()).toBeLessThan(200);
  await result.getByLabel('Changed lines').press('End');
  await expect(result).toContainText('Line 5000');
  await open('Miscounted', '+past the count');
  await check(page, 'not-a-diff');
  await open('Pull', 'Opened against main.');
  await expect(result.getByRole('link')).toHaveAttribute('href', url);
  await check(page, 'pull-request');
  await open('Script', 'javascript:alert(1)');
  await expect(result.getByRole('link')).toHaveCount(0);
  await open('File', '/srv/reports/<b>q4</b>.csv');
  await check(page, 'file');
  await app.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Release…' }).click();
  await app.button('Release').click();
  await expect(app.button('Show this result')).toBeVisible();
  await open('Text', '<img src=x>');
  await expect(result.getByRole('heading', { name: 'Findings' })).toBeVisible();
  await check(page, 'text');
  await app.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Turn down…' }).click();
  await page.getByLabel('Reason').fill('Wrong index.');
  await app.button('Turn down').click();
  await expect(app.button('Retry')).toBeVisible();
  await expect(app.sheet).toContainText(/This task failed.*Wrong index/);
  await page.keyboard.press('Escape');
  await expect(board.cards('Failed')).toHaveText([/^Text/]);
  await expect(board.cards('To do')).toHaveText([/^File/]);
});

test('a held task is allowed only as it was read, and can be debated without losing a draft', async ({
  app,
  board,
  page,
}) => {
  const { store } = board;
  const task = await board.add(
    'Update the base image',
    { description: 'Move to the next [LTS](https://example.com "and more").', source: 'webhook' },
    outsider,
  );
  await app.open();
  await app.button('New chat').first().click();
  const prompt = page.getByLabel('Prompt', { exact: true });
  await prompt.fill('My own question');
  await page.keyboard.press('Escape');
  await board.show();
  await board.card('Update').click();
  await expect(app.sheet).toContainText(/from outside with an API key.*riff work/);
  await expect(app.sheet).toContainText('"and more"');
  await check(page, 'held');
  await editTask(store, outsider, task, { description: 'Move to the nightly.' });
  await expect(page.getByRole('alert')).toContainText('“ci-hook” changed this task');
  await expect(app.button('Allow')).toBeHidden();
  await app.button('Show the latest').click();
  await app.button('Allow').click();
  await expect(app.sheet).not.toContainText('Held for you');
  expect(getTask(store, task).held).toBe(false);

  await app.button('Debate this').click();
  await expect(prompt).toHaveValue('Update the base image\n\nMove to the nightly.');
  await expect(prompt).toBeFocused();
  await app.button('Bring back').click();
  await expect(prompt).toHaveValue('My own question');
  await page.keyboard.press('Escape');

  await board.card('Update').click();
  await expect(app.button('Edit')).toBeVisible();
  await removeTask(store, person, task);
  await expect(page.getByRole('alert')).toHaveText('This task has been removed.');
});

test('a release is refused if a result arrives while it is being confirmed', async ({ app, board, page }) => {
  const task = await board.add('Stream large CSV files');
  await board.start(task);
  await app.open();
  await board.show();
  await board.card('Stream').click();
  await app.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Release…' }).click();
  await submitResult(board.store, board.agent, task, { result_type: 'text', result_data: 'Done.' });
  await expect(page.getByText('Its result stays in its history')).toBeVisible();
  await app.button('Release').click();
  await expect(page.getByRole('alert')).toContainText('has changed since you read it');
  expect(getTask(board.store, task).status).toBe('review');
});
