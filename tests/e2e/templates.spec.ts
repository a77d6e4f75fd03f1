import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from './support/app.ts';
import { check } from './support/check-screen.ts';
import { storeDebate } from './support/stored-debate.ts';

const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), 'utf8'));

async function onlyConversation(riffHome: string) {
  const [id = ''] = await readdir(join(riffHome, 'conversations'));
  return readJson(riffHome, 'conversations', id, 'conversation.json');
}

async function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}

test('a template keeps the prompt and folders, and gives edited roles back', async ({ app, page }) => {
  await mkdir(join(app.world.home, 'ledger'));
  await app.open();
  await app.button('New chat').first().click();
  await page.keyboard.type('Queue or cron?');
  await app.sheet.getByLabel('Add a folder').fill('~/ledger');
  await page.keyboard.press('Enter');
  await expect(app.button('Advocate and critic')).toHaveAttribute('aria-pressed', 'true');
  await expect(app.sheet).toContainText('Up to 6 turns and a verdict');
  await check(page, 'new-chat');

  await app.role(2).getByLabel('Name').fill('Doubter');
  await app.button('Design review').click();
  await app.button('Council').click();
  await expect(app.sheet).toContainText('Up to 9 turns and a verdict');
  await check(page, 'council');
  await app.button('Bring back').click();
  await expect(app.role(2).getByLabel('Name')).toHaveValue('Doubter');
  await expect(app.role(3)).toBeHidden();

  await app.button('Council').click();
  await app.button('Create').click();
  await expect(app.state).toHaveText('Not started');
  expect(await onlyConversation(app.world.riffHome)).toMatchObject({
    prompt: 'Queue or cron?',
    order: 'blind-opening',
    supportFolders: [expect.stringMatching(/\/ledger$/)],
    agents: [{ runtime: 'claude' }, { runtime: 'codex' }, { runtime: 'claude' }],
  });
});

test('a draft fills the sheet, and a broken one names its file, line and key', async ({ app, page }) => {
  const role = 'name: Finance\nruntime: Codex\nmodel: my-model\nrole_prompt: Count the cost.\n';
  await writeFiles(join(app.world.riffHome, 'drafts'), {
    'pricing/riff.yaml': 'prompt: Raise prices?\nrounds: 2\nsupport_folders: ~/books\n',
    'pricing/agents/role-1.yaml': role,
    'broken/riff.yaml': 'prompt: Why?\nrounds: many\n',
    'broken/agents/role-1.yaml': role,
  });
  await app.open();
  await app.button('New chat').first().click();
  const prompt = page.getByLabel('Prompt', { exact: true });
  const more = page.getByRole('button', { name: 'More… 1 problem' });
  const draft = page.getByRole('region', { name: 'Drafts' }).getByRole('button', { name: /^Pricing/ });
  await more.click();
  await expect(page.getByRole('region', { name: 'Could not be read' })).toContainText(
    'broken/riff.yaml:2: rounds',
  );
  await check(page, 'more');
  await draft.click();
  await expect(prompt).toHaveValue('Raise prices?\n');
  await expect(app.role(1).getByRole('radio', { name: 'Codex' })).toBeChecked();
  await expect(app.role(1).getByRole('combobox', { name: 'Model', exact: true })).toHaveValue('my-model');
  await expect(page.getByText('~/books')).toBeVisible();

  await app.button('Council').click();
  await expect(prompt).toHaveValue('');
  await expect(page.getByText('~/books')).toBeHidden();

  await prompt.fill('My own question');
  await more.click();
  await draft.click();
  await expect(prompt).toHaveValue('My own question');
  await app.button('Use its prompt').click();
  await expect(prompt).toHaveValue('Raise prices?\n');
  await app.button('Bring back').click();
  await expect(prompt).toHaveValue('My own question');
});

test('the order and the options are saved, and a bad budget is named beside its field', async ({
  app,
  page,
}) => {
  await app.open();
  await app.button('New chat').first().click();
  await page.keyboard.type('How much?');
  await app.sheet.getByRole('radio', { name: 'All at once' }).click();
  await app.button('More options').click();
  for (const name of [/^Web search/, /^Stop early/, /^Verdict/])
    await app.sheet.getByRole('switch', { name }).click();
  await expect(app.sheet.getByText('Up to 6 turns', { exact: true })).toBeVisible();
  const dollars = app.sheet.getByLabel('Budget in dollars');
  await dollars.fill('2,50');
  await app.sheet.getByLabel('Budget in tokens').fill('200k');
  await app.button('More options').click();
  await app.button('Create').click();
  await expect(dollars).toHaveAccessibleDescription('A budget must be a number, such as 2.50.');
  await expect(dollars).toBeFocused();
  await check(page, 'options');

  await dollars.fill('$2.50');
  await app.button('Create').click();
  await expect(app.state).toHaveText('Not started');
  expect(await onlyConversation(app.world.riffHome)).toMatchObject({
    order: 'all-at-once',
    webSearch: true,
    stopEarly: false,
    verdict: false,
    budget: { usd: 2.5, tokens: 200_000 },
  });
});

test('a set-up can be edited, keeps what was typed on an error, and can be forked', async ({ app, page }) => {
  const folder = await storeDebate(app.world.riffHome, { title: 'Exports' });
  const before = await readJson(folder, 'conversation.json');
  const choose = async (name: RegExp) => {
    await app.main
      .locator('header')
      .getByRole('button', { name: /actions/i })
      .click();
    await page.getByRole('menuitem', { name }).click();
  };
  await app.open();
  await choose(/^Edit the set-up/);
  const name = app.role(2).getByLabel('Name');
  await name.fill('');
  await app.role(2).getByLabel('Role prompt').fill('Doubt it.');
  await app.sheet.getByLabel('Budget in dollars').fill('5');
  await app.button('Save').click();
  await expect(name).toHaveAccessibleDescription('Give this role a name.');
  await check(page, 'edit-setup');
  await name.fill('Doubter');
  await app.button('Save').click();
  await expect(app.sheet).toBeHidden();
  const after = await readJson(folder, 'conversation.json');
  expect(after.agents[0]).toEqual(before.agents[0]);
  expect(after.agents[1]).toMatchObject({ name: 'Doubter', instructions: 'Doubt it.' });
  expect(after.budget).toEqual({ usd: 5 });

  // The only role that reports cost can go only together with the budget in dollars.
  await choose(/^Edit the set-up/);
  await app.role(1).getByRole('radio', { name: 'Codex' }).click();
  await app.sheet.getByLabel('Budget in dollars').fill('');
  await app.sheet.getByLabel('Budget in tokens').fill('1,500,000');
  await app.button('Save').click();
  await expect(app.sheet).toBeHidden();
  expect((await readJson(folder, 'conversation.json')).budget).toEqual({ tokens: 1_500_000 });

  await choose(/^Fork/);
  await expect(app.sheet.getByLabel('Prompt', { exact: true })).toHaveValue('Exports?');
  await expect(app.sheet.getByRole('radio', { name: 'Codex', checked: true })).toHaveCount(2);
  await expect(app.sheet.getByLabel('Budget in tokens')).toHaveValue('1500000');
});

test('the judge’s runtime, model and prompt are saved', async ({ app, page }) => {
  const config = join(app.world.riffHome, 'config');
  await app.open();
  await app.button('Settings').click();
  await app.sheet.getByRole('tab', { name: 'Judge' }).click();
  await expect(app.sheet.getByRole('radio', { name: 'First role’s' })).toBeChecked();
  await app.sheet.getByRole('radio', { name: 'Codex' }).click();
  const model = app.sheet.getByRole('combobox', { name: 'Model', exact: true });
  await model.fill('two words');
  await page.keyboard.press('Tab');
  await expect(model).toHaveAccessibleDescription(/is not a model name/);
  await model.fill('my-judge');
  await page.keyboard.press('Tab');
  await expect
    .poll(() => readJson(config, 'summary-agent.json'))
    .toMatchObject({ runtime: 'codex', model: 'my-judge' });
  await check(page, 'judge');

  await app.sheet.getByRole('textbox', { name: 'Judge’s prompt' }).fill('Be strict.');
  await app.sheet.getByRole('tab', { name: 'Base prompt' }).click();
  await expect(app.sheet.getByRole('textbox', { name: 'Base prompt' })).not.toHaveValue('Be strict.');
  await app.sheet.getByRole('tab', { name: 'Judge' }).click();
  await app.button('Save').click();
  await expect(app.sheet.getByRole('status')).toHaveText('Saved');
  expect(await readFile(join(config, 'summarise_prompt.md'), 'utf8')).toBe('Be strict.');
});

test.describe('with an optional agent', () => {
  test.use({ clis: ['claude', 'opencode'] });

  test('it is offered but not seated, and absent ones are only in Settings', async ({ app, page }) => {
    await app.open();
    await expect(page.getByRole('button', { name: /^Claude/ })).toHaveText(
      /^Claude[^.]*\. Codex[^.]*\. OpenCode[^.]*\. $/,
    );
    await app.button('New chat').first().click();
    await app.button('Council').click();
    const runtime = app.role(2).getByRole('combobox', { name: 'Runtime' });
    await expect(runtime).toHaveValue('claude');
    await expect(runtime.getByRole('option')).toHaveText(['Claude', 'Codex', 'OpenCode']);
    await runtime.selectOption('OpenCode');
    await expect(app.sheet).toContainText('OpenCode bills:');
    await check(page, 'optional-agent');
    await app.button('Cancel').click();

    await app.button('Settings').click();
    await app.sheet.getByRole('tab', { name: 'Agents' }).click();
    const custom = app.sheet.getByRole('region', { name: 'Custom' });
    await expect(custom).toContainText('Not set');
    await custom.getByRole('textbox').fill('opencode acp');
    await page.keyboard.press('Enter');
    await expect(custom).toContainText('Bubblewrap', { timeout: 40_000 });
    await custom.scrollIntoViewIfNeeded();
    await check(page, 'agents');
  });
});
