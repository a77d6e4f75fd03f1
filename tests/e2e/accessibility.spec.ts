import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, gate, signInRefused, test } from './support/app.ts';
import { check } from './support/check-screen.ts';
import { storeDebate } from './support/stored-debate.ts';

const richText = `## Three options

The nightly job holds **one transaction** for every tenant, in \`export.ts\`. See [the notes](https://example.com).

| | Cron | Jobs table |
| --- | --- | --- |
| One bad row | Fails all | Fails one |

- [x] Measure the run
- [ ] Split it

> Retries must be visible.

\`\`\`ts
// One row for each tenant
export const claim = (queue: Queue) => queue.take('ready', 1);
\`\`\``;

test.describe('with no CLI', () => {
  test.use({ clis: [] });

  test('the first run and a tab with no access', async ({ app, page }) => {
    await app.open();
    await check(page, 'first-run');
    await page.evaluate('localStorage.clear()');
    await page.reload();
    await expect(app.main).toContainText('no access');
    await check(page, 'no-access');
  });
});

test('the sheets', async ({ app, page }) => {
  await app.open();
  await check(page, 'welcome');
  await app.button('New chat').first().click();
  await page.keyboard.type('Should nightly exports move from cron to a queue? We have about 300 tenants.');
  await app.sheet.getByLabel('Add a folder').fill('~/code/ledger');
  await page.keyboard.press('Enter');
  await check(page, 'new-chat');
  await app.role(1).getByRole('combobox', { name: 'Model', exact: true }).click();
  await expect(page.getByRole('option', { name: /haiku/i }).first()).toBeVisible();
  await check(page, 'models');
  await page.keyboard.press('Escape');
  await app.button('Add role').click();
  await app.sheet.getByLabel('Rounds').fill('0');
  await app.button('Create').click();
  await expect(app.role(3).getByRole('alert')).toBeVisible();
  await check(page, 'new-chat-errors');
  await app.button('Cancel').click();

  await app.button('Settings').click();
  for (const name of ['General', 'Agents', 'Base prompt']) {
    await app.sheet.getByRole('tab', { name }).click();
    await check(page, `settings-${name.toLowerCase().replace(' ', '-')}`);
  }
  await app.sheet.getByRole('textbox').fill('Be brief.');
  await mkdir(join(app.world.riffHome, 'config'), { recursive: true });
  await writeFile(join(app.world.riffHome, 'config/base_prompt.md'), 'Be thorough.');
  await app.button('Save').click();
  await expect(app.button('Save my text')).toBeVisible();
  await check(page, 'settings-conflict');
});

test('stored chats and their files', async ({ app, page }) => {
  const { riffHome } = app.world;
  const roles = ['Advocate', 'Skeptic', 'Operator', 'Finance', 'Security', 'Support', 'Legal', 'Historian'];
  await storeDebate(riffHome, {
    title: 'The council',
    roles,
    lines: roles.map((name) => ({ text: `${name} has one short point to make.` })),
    files: { 'timings.csv': 'tenant,rows,seconds\nacme,120400,41\nglobex,9100,3\n' },
  });
  await storeDebate(riffHome, {
    title: 'Queue or cron',
    daysAgo: 1,
    lines: [
      { text: richText, attachments: [{ path: 'files/plan.md' }], notice: 'The session was rebuilt.' },
      '{"half a line',
      { speakerID: 'user', speakerName: 'You', round: 0, text: 'No new service this quarter.' },
      {
        text: 'Then I would',
        interrupted: true,
        tools: [{ id: '1', kind: 'read', target: 'a.ts', status: 'done' }],
      },
    ],
    files: { 'plan.md': richText },
  });
  await storeDebate(riffHome, { title: 'Split the monorepo', daysAgo: 4 });
  await writeFile(join(await storeDebate(riffHome, { title: 'Broken' }), 'conversation.json'), '{');
  await app.open();

  await app.chats.filter({ hasText: 'The council' }).click();
  await expect(app.artifacts.getByRole('table')).toBeVisible();
  await check(page, 'eight-roles');
  await app.button('Roles').click();
  await check(page, 'cast');
  await page.keyboard.press('Escape');
  await app.chats.filter({ hasText: 'Queue or cron' }).click();
  await expect(app.transcript.locator('span[style*=comment]')).toBeVisible();
  await check(page, 'stopped');
  await app.button('Expand').click();
  await check(page, 'expanded');
  await page.keyboard.press('Escape');
  await app.chats.filter({ hasText: 'Split the monorepo' }).click({ button: 'right' });
  await check(page, 'not-started');
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await check(page, 'rename');
  await page.keyboard.press('Escape');
  await app.chats.filter({ hasText: 'Cannot be read' }).click();
  await app.button('Show in folder').click();
  await expect(app.button('Dismiss')).toBeVisible();
  await check(page, 'unreadable');
  await app.button('Move to trash').click();
  await check(page, 'delete');
});

test('a debate that pauses, runs and loses its connection', async ({ app, page }) => {
  app.world.model.setScript([signInRefused]);
  await app.open();
  await app.startDebate('Should nightly exports move from cron to a queue?');
  await expect(app.button('Retry')).toBeVisible();
  await check(page, 'paused');
  await app.button('Change runtime or model').click();
  await check(page, 'change-role');

  app.world.model.setScript([{ text: `${richText}\n\nWhat the table buys is`, hold: gate().hold }]);
  await app.button('Save and retry').click();
  await expect(app.transcript).toContainText('What the table buys is');
  await check(page, 'running');
  await app.quit();
  await expect(page.getByText('Connection lost')).toBeVisible();
  await check(page, 'connection-lost');
});
