import { existsSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { expect, gate, test } from './support/app.ts';
import { storeDebate } from './support/stored-debate.ts';

async function tabTo(page: Page, target: Locator) {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}`);
}

test('one sentence and one key start a debate, and keys stop, resume and rename it', async ({
  app,
  page,
}) => {
  app.world.model.setScript([{ text: 'Half a thought', hold: gate().hold }, { text: 'A whole thought.' }]);
  await app.open();
  await page.keyboard.press('ControlOrMeta+Shift+O');
  await expect(app.sheet.getByLabel('Prompt', { exact: true })).toBeFocused();
  await page.keyboard.type('Mouse or keys?');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(app.turn('Advocate', 1)).toContainText('Half a thought');

  await page.keyboard.press('ControlOrMeta+.');
  await expect(app.state).toHaveText('Stopped in round 1 of 3');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(app.state).toHaveText('Finished after 3 rounds');

  await page.keyboard.press('F2');
  await expect(app.sheet.getByLabel('Title')).toBeFocused();
  await page.keyboard.type('Keys win');
  await page.keyboard.press('Enter');
  await expect(app.chats).toContainText('Keys win');

  await page.keyboard.press('ControlOrMeta+,');
  await tabTo(page, app.sheet.getByRole('radio', { name: 'System' }));
  await page.keyboard.press('ArrowLeft');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('keys move through chats and files, resize the panes, and delete a chat', async ({ app, page }) => {
  const files = { 'a.md': 'Alpha', 'b.md': 'Beta' };
  await storeDebate(app.world.riffHome, { title: 'Newer' });
  const older = await storeDebate(app.world.riffHome, { title: 'Older', files, daysAgo: 3 });
  await app.open();
  const title = app.main.getByRole('heading', { level: 1 });
  await tabTo(page, page.getByRole('listbox', { name: 'Conversations' }));
  await page.keyboard.press('End');
  await expect(title).toHaveText('Older');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(title).toHaveText('Newer');
  await page.keyboard.press('ArrowDown');
  await expect(title).toHaveText('Older');

  await tabTo(page, page.getByRole('separator', { name: 'Resize the artifacts' }));
  const width = async () => (await app.artifacts.boundingBox())?.width ?? 0;
  const before = await width();
  await page.keyboard.press('ArrowLeft');
  await expect.poll(width).toBeGreaterThan(before);

  await tabTo(page, page.getByRole('listbox', { name: 'Files' }));
  const second = (await app.artifacts.getByRole('option').last().textContent())?.slice(0, 4) as 'a.md';
  await page.keyboard.press('ArrowDown');
  await tabTo(page, app.button('Expand'));
  await page.keyboard.press('Enter');
  await expect(app.sheet).toContainText(files[second]);
  await page.keyboard.press('Escape');
  await expect(app.button('Expand')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+J');
  await expect(app.artifacts).toBeHidden();

  await tabTo(page, app.button('Chat actions'));
  await page.keyboard.press('ArrowUp');
  await expect(page.getByRole('menuitem', { name: 'Move to trash' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(app.sheet).toBeVisible();
  await tabTo(page, app.button('Move to trash'));
  await page.keyboard.press('Enter');
  await expect(title).toHaveText('Newer');
  expect(existsSync(older)).toBe(false);
});

test('the sidebar keeps the width it was given in every view, and after a reload', async ({ app, page }) => {
  await storeDebate(app.world.riffHome, { title: 'Any' });
  await app.open();
  const width = async () => (await page.getByRole('navigation').boundingBox())?.width ?? 0;
  await page.getByRole('separator', { name: 'Resize the conversation list' }).press('ArrowRight');
  await expect.poll(width).toBeGreaterThan(300);
  const chosen = await width();
  await page.getByRole('radio', { name: 'Board' }).click();
  await expect(app.main).toContainText('riff setup');
  await expect.poll(width).toBeCloseTo(chosen, -1);
  await page.reload();
  await expect.poll(width).toBeCloseTo(chosen, -1);
});

test('keys typed before a sheet or the palette is drawn are not lost', async ({ app, page }) => {
  await app.open();
  await page.evaluate('window.requestAnimationFrame = () => 0; undefined');
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('queue');
  await expect(app.sheet.getByRole('combobox')).toHaveValue('queue');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Shift+O');
  await page.keyboard.type('Queue or cron?');
  await expect(app.sheet.getByLabel('Prompt', { exact: true })).toHaveValue('Queue or cron?');
});
