import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isJudgePrompt, judgeAnswer } from '../support/judge-answer.ts';
import { writeFileStep } from '../support/model-server.ts';
import { runRiff } from '../support/riff-cli.ts';
import { expect, gate, signInRefused, test, turnOf } from './support/app.ts';

test('three roles argue on the real CLIs, write a file, and resume after a restart', async ({
  app,
  page,
}) => {
  const [opening, cutShort] = [gate(), gate()];
  const { model } = app.world;
  model.setScript((request) => {
    const turn = turnOf(request);
    if (turn === 'Advocate 1')
      return { text: 'Use a **jobs table', hold: opening.hold, rest: '** for this.' };
    if (turn === 'Critic 1' && !request.toolResults.length)
      return writeFileStep(request, 'plan é.md', '# The plan\n\n```sql\nSELECT 1;\n```\n');
    if (turn === 'Critic 2') return { text: 'I was about to say', hold: cutShort.hold };
    return { text: `This is ${turn}.` };
  });
  await app.open();

  await page.getByRole('navigation').getByRole('button', { name: 'New chat' }).click();
  await app.sheet.getByLabel('Prompt', { exact: true }).fill('Queue or cron? We have 300 tenants.');
  await app.button('Add role').click();
  await page.keyboard.type('Operator');
  await app.role(3).getByLabel('Role prompt').fill('You carry the pager.');
  await app.sheet.getByLabel('Rounds').fill('2');
  await app.button('Create and start').click();

  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Queue or cron?');
  await expect(app.turn('Advocate', 1).locator('strong')).toHaveText('jobs table');
  await expect(app.chats).toContainText('Advocate is writing · round 1 of 2');
  opening.release();
  await expect(app.turn('Advocate', 1)).toContainText(/Claude · .*tokens.*Use a jobs table for this\./);

  await expect(app.turn('Critic', 2)).toContainText('I was about to say');
  await app.turn('Critic', 1).getByRole('button', { name: 'plan é.md' }).click();
  await expect(app.artifacts.getByRole('option')).toContainText('Critic · turn 2');
  await expect(app.artifacts.getByRole('heading', { name: 'The plan' })).toBeVisible();
  await expect(app.artifacts.locator('pre span[style*=keyword]')).toHaveText('SELECT');

  await app.button('Settings').click();
  await app.sheet.getByRole('tab', { name: 'Base prompt' }).click();
  await app.sheet.getByRole('textbox', { name: 'Base prompt' }).fill('Answer in haiku.');
  await app.button('Save').click();
  await expect(app.sheet.getByRole('status')).toHaveText('Saved');
  expect(await readFile(join(app.world.riffHome, 'config/base_prompt.md'), 'utf8')).toBe('Answer in haiku.');
  await app.button('Close').click();

  await app.quit();
  await expect(page.getByText('Connection lost')).toBeVisible();
  const asked = model.requests.length;
  model.setScript((request) => ({
    text: isJudgePrompt(request.prompt) ? judgeAnswer(request.prompt) : `Back with ${turnOf(request)}.`,
  }));
  await app.open();
  await expect(app.turn('Critic', 2)).toContainText(/I was about to say.*Interrupted/);
  await app.button('Resume').click();
  await expect(app.state).toHaveText('Finished after 2 rounds');
  await expect(app.turn('Operator', 2)).toContainText('Back with Operator 2.');
  expect(
    model.requests
      .slice(asked)
      .filter(({ prompt }) => !isJudgePrompt(prompt))
      .map((request) => [turnOf(request), request.api]),
  ).toEqual([
    ['Critic 2', 'openai'],
    ['Operator 2', 'anthropic'],
  ]);

  await app.button('One more round').click();
  await expect(app.state).toHaveText('Finished after 3 rounds');
  await app.startDebate('A second question');
  await expect
    .poll(() => model.requests.at(-1)?.prompt)
    .toMatch(/^Answer in haiku\.[\s\S]*A second question/);
});

test('a debate run from a terminal appears, streams, and stops from the window', async ({ app }) => {
  app.world.model.setScript([{ text: 'Spoken in a terminal', hold: gate().hold }]);
  await app.open();
  const terminal = runRiff(app.world, ['debate', 'new', 'Tabs or spaces?', '--role', 'Typist:claude']);

  await expect(app.chats).toContainText(['Typist is writing']);
  await expect(app.turn('Typist', 1)).toContainText('Spoken in a terminal');
  await app.button('Stop').click();
  await expect(app.turn('Typist', 1)).toContainText('Interrupted');
  expect((await terminal).stdout).toContain('Spoken in a terminal');
});

test('a wait counts down, and the turn then goes on', async ({ app }) => {
  const overloaded = { status: 529, error: { type: 'overloaded_error' }, headers: { 'retry-after': '4' } };
  app.world.model.setScript([overloaded, { text: 'Through at last.' }]);
  await app.open();
  await app.startDebate('Is it busy?');
  await expect(app.main.getByRole('timer')).toContainText(/in [34] s/);
  await expect(app.main.getByRole('timer')).toContainText(/in [12] s/);
  await expect(app.turn('Advocate', 1)).toContainText('Through at last.');
  await expect(app.main.getByRole('timer')).toBeHidden();
});

test.describe('a paused debate', () => {
  test.beforeEach(async ({ app }) => {
    app.world.model.setScript(({ api }) => (api === 'anthropic' ? signInRefused : { text: 'Codex speaks.' }));
    await app.open();
    await app.startDebate('Who is signed in?');
    await expect(app.main.getByRole('region', { name: 'Paused' })).toContainText(
      /Sign-in needed.*Advocate.*claude auth login/s,
    );
  });

  test('retries the same turn', async ({ app }) => {
    app.world.model.setScript([{ text: 'Signed in again.' }]);
    await app.button('Retry').click();
    await expect(app.state).toHaveText('Finished after 1 round');
    await expect(app.turn('Advocate', 1)).toContainText(['Sign-in needed', 'Signed in again.']);
  });

  test('skips the turn', async ({ app }) => {
    await app.button('Skip this turn').click();
    await expect(app.turn('Critic', 1)).toContainText('Codex speaks.');
    await expect(app.turn('Advocate', 1).last()).toContainText('You skipped this turn.');
  });

  test('goes on with another runtime', async ({ app }) => {
    await app.button('Change runtime or model').click();
    await app.sheet.getByRole('radio', { name: 'Codex' }).click();
    await app.sheet.getByRole('textbox', { name: 'Name' }).fill('');
    await app.button('Save and retry').click();
    await expect(app.role(1).getByRole('alert')).toHaveText('Give this role a name.');
    await app.sheet.getByRole('textbox', { name: 'Name' }).fill('Advocate');
    await app.button('Save and retry').click();
    await expect(app.state).toHaveText('Finished after 1 round');
    await expect(app.turn('Advocate', 1).last()).toContainText('Codex speaks.');
  });
});
