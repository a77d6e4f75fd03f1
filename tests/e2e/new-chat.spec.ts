import { mkdir, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test, turnOf } from './support/app.ts';
import { storeDebate } from './support/stored-debate.ts';

test('bad input is named beside its field, and what was typed is kept until it is used', async ({
  app,
  page,
}) => {
  await app.open();
  await app.button('New chat').first().click();
  const prompt = app.sheet.getByLabel('Prompt', { exact: true });
  const rounds = app.sheet.getByLabel('Rounds');
  const name = app.role(2).getByLabel('Name');
  await rounds.fill('many');
  await name.fill('');
  await app.button('Create').click();
  await expect(prompt).toHaveAccessibleDescription(/The prompt is empty/);
  await expect(prompt).toBeFocused();
  await expect(rounds).toHaveAccessibleDescription('Rounds must be a whole number.');
  await expect(name).toHaveAccessibleDescription('Give this role a name.');

  await prompt.fill('Is this kept?');
  await expect(prompt).toHaveAccessibleDescription('');
  await rounds.fill('2');
  await name.fill('Doubter');
  await app.sheet.getByLabel('Add a folder').fill('~/ledger');
  await app.button('Create').click();
  await expect(app.sheet.getByRole('alert')).toContainText('ledger');

  await page.reload();
  await app.button('New chat').first().click();
  await expect(prompt).toHaveValue('Is this kept?');
  await expect(name).toHaveValue('Doubter');

  await mkdir(join(app.world.home, 'ledger'));
  await app.button('More options').click();
  await app.sheet.getByRole('switch', { name: 'Web search' }).click();
  await app.button('Create').click();
  await expect(app.state).toHaveText('Not started');
  await expect(app.main.getByRole('article', { name: 'Question' })).toContainText(/~\/ledger.*Web search/);
  expect(app.world.model.requests).toEqual([]);

  await page.reload();
  await app.button('New chat').first().click();
  await expect(prompt).toHaveValue('');
  await expect(name).toHaveValue('Critic');
});

test('a debate needs a role', async ({ app, page }) => {
  await app.open();
  await app.button('New chat').first().click();
  await page.keyboard.type('Anyone?');
  for (const seat of [2, 1]) {
    await app.role(seat).getByRole('button', { name: 'Role actions' }).click();
    await page.getByRole('menuitem', { name: 'Remove' }).click();
  }
  await app.button('Create').click();
  await expect(app.sheet.getByRole('alert')).toHaveText('There are no roles. Add at least one.');
});

test('each seat keeps its own model, picked or typed, when the order changes', async ({ app, page }) => {
  await app.open();
  await app.button('New chat').first().click();
  await page.keyboard.type('Which model?');
  await app.sheet.getByLabel('Rounds').fill('1');
  await app.button('More options').click();
  await app.sheet.getByRole('switch', { name: /^Verdict/ }).click();
  await app.role(1).getByRole('combobox', { name: 'Model', exact: true }).click();
  await page.getByRole('option', { name: /haiku/i }).first().click();
  await app.role(2).getByRole('combobox', { name: 'Model', exact: true }).fill('my-own-model');
  await page.keyboard.press('Tab');
  await app.role(2).getByRole('button', { name: 'Role actions' }).click();
  await page.getByRole('menuitem', { name: 'Speak earlier' }).click();
  await app.button('Create and start').click();

  await expect(app.state).toHaveText('Finished after 1 round');
  expect(app.world.model.requests.map((request) => [turnOf(request), request.body.model])).toEqual([
    ['Critic 1', 'my-own-model'],
    ['Advocate 1', expect.stringContaining('haiku')],
  ]);
});

test.describe('with only Codex', () => {
  test.use({ clis: ['codex'] });

  test('both seats take it, and a missing CLI is named before anything starts', async ({ app, page }) => {
    await app.open();
    await app.button('New chat').first().click();
    await page.keyboard.type('Who is here?');
    await expect(app.sheet.getByRole('radio', { name: 'Codex', checked: true })).toHaveCount(2);
    await app.role(1).getByRole('radio', { name: 'Claude' }).click();
    await expect(app.sheet).toContainText('npm install -g @anthropic-ai/claude-code');
    await app.button('Create and start').click();
    await expect(app.role(1).getByRole('alert')).toContainText('Claude');
    await app.button('Cancel').click();
    await expect(app.chats).toHaveCount(0);
  });
});

test.describe('with no CLI', () => {
  test.use({ clis: [] });

  test('the first run says how to install one, and plays the scripted demo', async ({ app }) => {
    await app.open();
    await expect(app.main).toContainText('npm install -g @anthropic-ai/claude-code');
    await expect(app.main).toContainText('npm install -g @openai/codex');
    await app.button('Watch the demo').click();
    await expect(app.main.locator('header')).toContainText('Scripted demo');
    await expect(app.turn('Advocate', 1)).toContainText('writing');
    await expect(app.turn('Skeptic', 1)).toBeVisible({ timeout: 30_000 });
    expect(app.world.model.requests).toEqual([]);
  });

  test('a CLI installed meanwhile is found on coming back to the window', async ({ app, page }) => {
    await app.open();
    await expect(app.main).toContainText('For a debate of your own');
    await symlink(resolve('tests/clis/node_modules/.bin/codex'), join(app.world.bin, 'codex'));
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(app.main.getByRole('button', { name: 'New chat' })).toBeVisible();
  });

  test('once there are chats, New chat and the palette still lead to set-up and the demo', async ({
    app,
    page,
  }) => {
    await storeDebate(app.world.riffHome, { title: 'Earlier' });
    await page.setViewportSize({ width: 900, height: 860 });
    await app.open();
    await expect(app.transcript).toBeVisible();
    await expect(app.artifacts).toBeHidden();
    await app.button('New chat').click();
    await expect(app.sheet).toContainText('No agent is ready');
    await app.button('Set one up').click();
    await expect(app.sheet).toContainText('npm install -g @openai/codex');
    await page.keyboard.press('Escape');
    await expect(app.sheet).toBeHidden();

    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('demo');
    await page.getByRole('option', { name: 'Watch the demo' }).click();
    await expect(app.main.locator('header')).toContainText('Scripted demo');
    // The narrow window makes room for the artifacts once the demo has written one.
    await expect(app.artifacts.getByRole('option').first()).toBeVisible({ timeout: 40_000 });
  });
});
