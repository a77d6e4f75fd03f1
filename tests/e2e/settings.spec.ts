import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from './support/app.ts';

test('a base prompt edited in two places loses neither text, and can be reset', async ({ app, page }) => {
  const file = join(app.world.riffHome, 'config/base_prompt.md');
  await app.open();
  const openPrompt = async () => {
    await app.button('Settings').click();
    await app.sheet.getByRole('tab', { name: 'Base prompt' }).click();
  };
  await openPrompt();
  const editor = app.sheet.getByRole('textbox').first();
  await expect(editor).not.toHaveValue('');
  const original = await editor.inputValue();
  await editor.fill('Mine');
  await page.keyboard.press('Escape');
  await mkdir(join(file, '..'), { recursive: true });
  await writeFile(file, 'Theirs');

  await openPrompt();
  await app.button('Save').click();
  await expect(app.sheet.getByRole('textbox', { name: 'Now in the file' })).toHaveValue('Theirs');
  await expect(editor).toHaveValue('Mine');
  expect(await readFile(file, 'utf8')).toBe('Theirs');
  await editor.fill('Mine and theirs');
  await app.button('Save my text').click();
  await expect.poll(() => readFile(file, 'utf8')).toBe('Mine and theirs');

  await app.button('Reset to default').click();
  await app.button('Save').click();
  await expect.poll(() => readFile(file, 'utf8')).toBe(original);
});

test.describe('with no CLI on the PATH', () => {
  test.use({ clis: [] });

  test('a typed path finds one, and the choices outlast a restart', async ({ app, page }) => {
    await app.open();
    await app.button('Settings').click();
    await app.sheet.getByRole('radio', { name: 'Dark' }).click();
    await app.sheet.getByRole('switch', { name: /Resume after a usage limit/ }).click();
    await app.sheet.getByRole('tab', { name: 'Agents' }).click();
    await app.sheet.getByRole('switch', { name: /Bill an API key/ }).click();
    const claude = app.sheet.getByRole('region', { name: 'Claude' });
    await expect(claude).toContainText('Not installed');
    const path = fileURLToPath(new URL('../clis/node_modules/.bin/claude', import.meta.url));
    await claude.getByLabel('Claude path').fill(path);
    await page.keyboard.press('Enter');
    await expect(claude).toContainText(/\d+\.\d+\.\d+.*Ready.*ANTHROPIC_API_KEY/);

    await app.quit();
    await app.open();
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await app.button('Settings').click();
    await expect(app.sheet.getByRole('switch', { name: /Resume after/ })).toBeChecked();
    await app.sheet.getByRole('tab', { name: 'Agents' }).click();
    await expect(app.sheet.getByRole('switch', { name: /Bill an API key/ })).toBeChecked();
  });
});
