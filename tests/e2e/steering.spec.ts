import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { isJudgePrompt, judgeAnswer, turnsBefore } from '../support/judge-answer.ts';
import { runRiff } from '../support/riff-cli.ts';
import { expect, gate, test, turnOf } from './support/app.ts';
import { storeDebate } from './support/stored-debate.ts';

const reply = (request, shift = 'same') => ({
  text: isJudgePrompt(request.prompt)
    ? judgeAnswer(request.prompt)
    : `This is ${turnOf(request)}.\n\nSTANCE: ${shift} | Tabs`,
});

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('from a template, through a blind opening, an interjection and an early stop, to an exported verdict', async ({
  app,
  page,
}) => {
  const opening = gate();
  const { model } = app.world;
  model.setScript((request) => {
    if (!turnOf(request).endsWith(' 1'))
      return reply(request, turnOf(request) === 'Critic 2' ? 'moved' : 'same');
    return {
      text: `Opening of ${turnOf(request)}.\n\n${'A long paragraph.\n\n'.repeat(25)}`,
      hold: opening.hold,
      rest: 'STANCE: added | Spaces',
    };
  });
  await app.open();
  await page.getByRole('navigation').getByRole('button', { name: 'New chat' }).click();
  await app.sheet.getByLabel('Prompt', { exact: true }).fill('Tabs or spaces?');
  await app.sheet.getByText('Council', { exact: true }).click();
  await app.sheet.getByText('Advocate and critic', { exact: true }).click();
  await app.sheet.getByText('Blind opening', { exact: true }).click();
  await app.sheet.getByLabel('Rounds').fill('5');
  await app.button('Create and start').click();

  await expect(app.turn('Advocate', 1)).toContainText('Opening of Advocate 1.');
  await expect(app.turn('Critic', 1)).toContainText('Opening of Critic 1.');
  expect(model.requests.map(({ prompt }) => prompt).join()).not.toContain('Opening of');
  await page.getByLabel('Message').fill('Our linter wants tabs.');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'Queued message' })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('article', { name: 'Queued message' })).toContainText('Our linter wants tabs.');
  opening.release();

  const verdict = page.getByRole('article', { name: 'Verdict' });
  await expect(app.state).toHaveText('Settled after round 3 of 5');
  await expect(verdict).toContainText(
    /they agree.*Use tabs, as Advocate says.*CriticSpacesTabs.*Dissent.*Ask the team/,
  );
  await expect(app.chats).toContainText('Verdict: Use tabs');
  const lastTurns = model.requests.filter((request) => turnOf(request).endsWith(' 3'));
  expect(lastTurns.map(({ history }) => history.join().split('Our linter').length - 1)).toEqual([1, 1]);
  await expect(app.turn('Critic', 2)).toContainText('Moved · Tabs');
  await expect(app.transcript).not.toContainText('STANCE');
  await expectAccessible(page);

  await verdict.getByRole('button', { name: 'turn 1', exact: true }).click();
  await expect(page.getByText('Opening of Advocate 1.')).toBeInViewport();
  await app.button('Jump to latest').click();
  await verdict.getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: /HTML/ }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/Use tabs, as Advocate says/);
});

test('the user interrupts, pauses, asks one role, and forks', async ({ app, page }) => {
  const retry = gate();
  app.world.model.setScript((request) => {
    if (app.world.model.requests.length === 1) return { text: 'Wrong track', hold: gate().hold };
    return { ...reply(request, 'added'), hold: retry.hold };
  });
  await app.open();
  await app.startDebate('Tabs or spaces?');
  await expect(app.turn('Advocate', 1)).toContainText('Wrong track');
  const message = page.getByLabel('Message', { exact: true });
  await message.fill('Not that.');
  await app.button('Interrupt and send').click();
  await expect(app.transcript).toContainText(/Wrong track.*Interrupted.*Not that.*This is Advocate 1/);
  await app.button('Pause').click();
  await expect(app.button('Pausing…')).toBeVisible();
  retry.release();
  await app.button('Resume').click();
  await expect(page.getByRole('article', { name: 'Verdict' })).toBeVisible();

  await message.fill('@Nobody why?');
  await message.press('Enter');
  await expect(app.main.getByRole('alert')).toContainText('@Nobody is not a role here');
  await expect(message).toHaveValue('@Nobody why?');
  await message.fill('@cr');
  await message.press('Tab');
  await page.keyboard.type('why?');
  await expect(page.getByText('Only Critic answers.')).toBeVisible();
  await message.press('Enter');
  await expect(app.turn('Critic', 1)).toHaveCount(2);
  await expect(app.button('Judge again')).toBeVisible();

  await message.fill('Unsent words');
  await app.turn('Critic', 1).first().getByRole('button', { name: 'Fork from this turn' }).click();
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Tabs or spaces? (fork)');
  await expect(app.turn('Critic', 1)).toHaveCount(1);
  await expect(message).toHaveValue('');
  await app.chats.filter({ hasNotText: '(fork)' }).click();
  await expect(message).toHaveValue('Unsent words');
});

test('a budget pauses, a failed judge is retried alone, and a split verdict shows both readings', async ({
  app,
  page,
}) => {
  const { model } = app.world;
  model.setScript((request) => (isJudgePrompt(request.prompt) ? { text: 'Tabs, I think.' } : reply(request)));
  await runRiff(app.world, ['debate', 'new', 'Tabs or spaces?', '--rounds', '1', '--budget', '50tokens']);
  await app.open();
  await expect(page.getByRole('region', { name: 'Paused' })).toContainText('Budget reached');
  await app.button('Roles').click();
  await expect(page.getByRole('dialog', { name: 'Roles' })).toContainText(
    /Advocate.*tokens · .*\$.*In all.*Budget: 50 tokens/,
  );
  await page.keyboard.press('Escape');
  await app.button('Change the budget').click();
  const tokens = app.sheet.getByRole('textbox', { name: 'Budget in tokens' });
  await expect(tokens).toBeFocused();
  await tokens.fill('plenty');
  await page.keyboard.press('Enter');
  await expect(tokens).toHaveAccessibleDescription(/number/);
  await tokens.fill('');
  await app.button('Save and resume').click();

  await expect(page.getByRole('region', { name: 'No verdict' })).toContainText('not valid');
  model.setScript(({ prompt }) => ({
    text: judgeAnswer(
      prompt,
      turnsBefore(prompt)[0].turn === 1 ? {} : { backs: ['Speaker B'], decision: 'Use spaces.' },
    ),
  }));
  await app.button('Retry the judge').click();
  await expect(page.getByRole('article', { name: 'Verdict' })).toContainText(
    /Too close to call.*Use tabs.*Use spaces/,
  );
  await expectAccessible(page);
});

test('a citation says whether it was found, and opens its lines', async ({ app, page }) => {
  const code = join(app.world.home, 'code');
  await mkdir(code);
  await writeFile(join(code, 'export.ts'), 'one();\ntwo();\nthree();\n');
  app.world.model.setScript([{ text: 'See `export.ts:2`, and export.ts:20 too.' }]);
  await runRiff(app.world, [
    'debate',
    'new',
    'Q?',
    '--role',
    'A:claude',
    '--rounds',
    '1',
    '--folder',
    code,
    '--no-verdict',
  ]);
  await app.open();
  await app.button('export.ts:2, found').click();
  await expect(app.sheet.locator('mark')).toHaveText('two();');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await app.button('export.ts:20, not found').click();
  await expect(app.sheet).toContainText('the file has 3 lines');
});

test('Find reaches turns that are not on screen', async ({ app, page }) => {
  const lines = Array.from({ length: 300 }, (_, index) => ({ text: `Turn words ${index}` }));
  lines[7] = { text: `${'Filler.\n\n'.repeat(60)}A **CAFÉ** far down a long turn` };
  lines[200] = { text: 'Another cafe\u0301' };
  await storeDebate(app.world.riffHome, { title: 'Long', rounds: 150, lines });
  await app.open();
  await expect(app.transcript.getByText('Turn words 299')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.insertText('café');
  await expect(page.getByRole('search')).toContainText('1 of 2');
  await expect(app.transcript.getByText('CAFÉ', { exact: true })).toBeInViewport();
  expect(await page.evaluate('[...CSS.highlights.get("found")].map(String)')).toEqual(['CAFÉ']);
  await page.keyboard.press('Enter');
  await expect(app.transcript.getByText('Another')).toBeInViewport();
});

test('maths and diagrams load only when they appear, and can neither fetch nor run anything', async ({
  app,
  page,
}) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  const hostile = [
    'It costs $5 or $10, or $$x^2$$.',
    '$$\n\\href{http://localhost:1/}{a} \\includegraphics{http://localhost:1/a.png}\n$$',
    '```mermaid\nflowchart LR\n a["<img src=http://localhost:1/b onerror=alert(1)>"] --> b\n click a "javascript:alert(1)"\n```',
    '```mermaid\nnot a diagram\n```',
  ];
  await storeDebate(app.world.riffHome, { title: 'Plain', lines: [{ text: 'Only words' }] });
  await storeDebate(app.world.riffHome, {
    title: 'Figures',
    daysAgo: 1,
    lines: [{ text: hostile.join('\n\n') }],
  });
  await app.open();
  await expect(app.transcript).toContainText('Only words');
  expect(scripts.join()).not.toMatch(/formula|diagram/);

  await app.chats.filter({ hasText: 'Figures' }).click();
  await expect(app.transcript.locator('.katex')).toHaveCount(2);
  await expect(app.transcript).toContainText('It costs $5 or $10');
  await expect(app.transcript.getByRole('img', { name: /^Diagram/ })).toHaveJSProperty('complete', true);
  await expect(app.transcript.locator('pre')).toHaveText('not a diagram');
  await expect(app.transcript.getByRole('link')).toHaveCount(0);
});
