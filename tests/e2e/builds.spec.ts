import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { buildScript, issue, json, report, review, roleOf, runs, writes } from '../support/build-world.ts';
import { isJudgePrompt, judgeAnswer } from '../support/judge-answer.ts';
import { runRiff } from '../support/riff-cli.ts';
import { expect, gate, test } from './support/app.ts';
import { check } from './support/check-screen.ts';

const slow = { timeout: 60_000 };
test.setTimeout(180_000);

const viewTab = (page: Page, name: string) => page.getByRole('radio', { name });
const timelineOf = (page: Page) => page.getByRole('region', { name: 'Timeline' });

async function startBuild(app, page: Page) {
  await app.open();
  await viewTab(page, 'Builds').click();
  await app.button('New build').first().click();
  await app.sheet.getByLabel('Repository').fill(app.world.repo);
  await app.sheet.getByLabel('Task').fill('Add a greeting');
  await app.button('Start build').click();
  await expect(app.sheet).toBeHidden();
}

test('a verdict becomes a plan, whose task is rejected once, fixed, approved and merged', async ({
  app,
  page,
}) => {
  const { model, git, repo } = app.world;
  model.setScript(
    buildScript({
      other: ({ prompt }) => ({ text: isJudgePrompt(prompt) ? judgeAnswer(prompt) : 'Greet the user.' }),
    }),
  );
  await app.open();
  await app.button('New chat').first().click();
  await app.sheet.getByLabel('Prompt', { exact: true }).fill('Should the ledger greet its users?');
  await app.sheet.getByLabel('Rounds').fill('1');
  await app.sheet.getByLabel('Add a folder').fill(repo);
  await app.button('Create and start').click();

  await app.button('Turn into a plan').click(slow);
  await expect(app.sheet.getByLabel('Repository')).toHaveValue('~/my repo');
  await check(page, 'turn-into-a-plan');
  await app.button('Write the plan').click();
  await expect(app.state).toHaveText('Ready', slow);
  expect(model.requests.find((request) => roleOf(request) === 'plan')?.prompt).toContain(
    'Alignment suffers.',
  );

  const task = page.getByRole('listitem', { name: 'Task t01' });
  await task.getByRole('button', { name: 'turn 1' }).click();
  await expect(app.transcript.locator('[data-flashed]')).toContainText('Turn 1');
  await viewTab(page, 'Builds').click();

  await app.button('Edit t01').click();
  await app.sheet.getByLabel('Title').fill('');
  await app.sheet.getByLabel('Acceptance criteria').fill('hello.txt says Hello\n\nNothing else changes');
  await app.button('Save').click();
  await expect(app.sheet.getByLabel('Title')).toHaveAccessibleDescription(/empty/);
  await app.sheet.getByLabel('Title').fill('Greet the user');
  await app.button('Save').click();
  await expect(task).toContainText('Nothing else changes');
  await app.button('Add a task').click();
  await app.sheet.getByLabel('Title').fill('Translate it');
  await app.sheet.getByLabel('Acceptance criteria').fill('It is in Welsh');
  await app.button('Save').click();
  await expect(app.sheet).toBeHidden();
  expect(await page.getByRole('listitem', { name: 'Task t02' }).count()).toBe(1);
  await app.button('Edit t01').click();
  await app.sheet.getByLabel('Translate it').check();
  await app.button('Save').click();
  await expect(task).toContainText('after t02');
  await app.button('Remove t02').click();
  await app.button('Remove').click();
  await expect(task).not.toContainText('t02');
  await app.main.getByLabel('Checks').fill('cat hello.txt');
  await check(page, 'ready');

  await app.button('Start').click();
  await expect(app.state).toHaveText('Approved', slow);
  await expect(app.chats).toContainText(['1 of 1 task']);
  await expect(timelineOf(page).getByRole('article', { name: 'Reviewer' })).toContainText([
    /Changes needed.*Hello is misspelt/,
    /Approved/,
  ]);
  expect(model.requests.find((request) => roleOf(request) === 'reviewer')?.prompt).toContain(
    'Nothing else changes',
  );
  await expect(app.artifacts).toContainText('+Hello');
  await check(page, 'approved');
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(app.artifacts.getByRole('listitem')).toContainText([/F1\s*Fixed/]);
  await page.getByRole('tab', { name: 'Checks' }).click();
  await expect(app.artifacts).toContainText(/cat hello.txt.*Passed\s*Hello/);
  expect(existsSync(join(repo, 'hello.txt'))).toBe(false);

  await expect(page.getByRole('region', { name: 'Ready to merge' })).toContainText(
    /^Ready to mergeThe work is on riff/,
  );

  app.world.write('hello.txt', 'In the way\n');
  await app.button('Merge').click();
  await expect(page.locator('.toast')).toContainText('hello.txt');
  git('clean', '--force', 'hello.txt');
  await app.button('Merge').click();
  await expect(app.state).toHaveText('Merged');
  await expect(page.locator('.toast')).toBeHidden({ timeout: 2000 });
  expect(readFileSync(join(repo, 'hello.txt'), 'utf8')).toBe('Hello\n');
  expect(git('log', '--format=%s')).toContain('Greet the user');
  expect(git('status', '--porcelain')).toBe('');
  await check(page, 'merged');
});

test('a question is answered and a permission request refused, in place', async ({ app, page }) => {
  const { model, home } = app.world;
  const outside = join(home, 'outside.txt');
  const command = `echo "<b>one</b>" > '${outside}'\necho \`two\``;
  model.setScript(
    buildScript({
      issue: ({ prompt }) =>
        json(prompt.includes('In Welsh') ? issue : { questions: ['In which language?'] }),
      worker: (request) => runs(request, command, { outside_sandbox_because: 'It writes to your home.' }),
    }),
  );
  await startBuild(app, page);
  await page.getByLabel('Your answer').fill('In Welsh', slow);
  await app.button('Answer').click();

  const request = timelineOf(page).getByRole('article', { name: 'Permission request' }).first();
  await expect(request).toContainText('It writes to your home.', slow);
  await expect(app.state).toHaveText('Needs you');
  expect(await request.locator('pre').textContent()).toBe(command);
  await expect(request.locator(':focus')).toHaveCount(0);
  await check(page, 'permission');

  await app.button('Refuse').click();
  await expect(request).toContainText('Refused');
  await expect
    .poll(() => JSON.stringify(model.requests.map(({ toolResults }) => toolResults)))
    .toContain('did not allow');
  expect(existsSync(outside)).toBe(false);
});

test('a build stops and resumes, shows a long diff, and names its losses before it is discarded', async ({
  app,
  page,
}) => {
  const { model, git } = app.world;
  const reviewing = gate();
  const lines = Array.from({ length: 5000 }, (_, index) => `Line ${index + 1}\n`).join('');
  model.setScript(
    buildScript({
      worker: (request) => writes(request, { 'long.txt': lines }),
      reviewer: (request) => reviewing.hold.then(() => review(request)),
    }),
  );
  await startBuild(app, page);
  await expect(timelineOf(page).getByRole('article', { name: 'Reviewer' })).toBeVisible(slow);
  await expect(app.artifacts).toContainText('+5000');
  expect(await app.artifacts.locator('.diff-line').count()).toBeLessThan(200);

  await app.button('Stop').click();
  await expect(app.state).toHaveText('Stopped');
  reviewing.release();
  await app.button('Resume').click();
  await expect(app.state).toHaveText('Approved', slow);

  await expect(app.main).toContainText('no checks were run');
  await app.button('Expand the diff').click();
  await expect(app.sheet).toContainText('+Line 1');
  await app.button('Close').click();

  await app.button('Discard…').click();
  await expect(app.sheet.locator('pre')).toContainText(issue.title);
  await check(page, 'discard');
  await app.button('Discard').click();
  await expect(app.state).toHaveText('Discarded');
  expect(git('branch', '--list', 'riff/*')).toBe('');
});

test('the Builds tab is remembered, and its sheet places errors and keeps what was typed', async ({
  app,
  page,
}) => {
  await app.open();
  await viewTab(page, 'Builds').click();
  await page.reload();
  await expect(app.main).toContainText('riff run');
  await check(page, 'no-builds');

  await app.button('New build').first().click();
  const [repo, task] = [app.sheet.getByLabel('Repository'), app.sheet.getByLabel('Task')];
  await repo.fill('~/nowhere');
  await task.fill('Add a greeting');
  await app.button('Start build').click();
  await expect(repo).toHaveAccessibleDescription(/nowhere/);
  await expect(repo).toBeFocused();
  await check(page, 'new-build');

  await page.reload();
  await app.button('New build').first().click();
  await expect(task).toHaveValue('Add a greeting');
  await repo.fill('~/my repo');
  const worker = app.sheet.getByRole('combobox', { name: 'Worker', exact: true });
  await worker.fill('nobody');
  await task.click();
  await app.button('Start build').click();
  await expect(worker).toHaveAccessibleDescription(/The worker/);
});

test('a build that a terminal started shows here, and one that pauses says why and resumes', async ({
  app,
  page,
}) => {
  const { world } = app;
  const limit = { status: 429, error: { type: 'usage_limit_reached', message: 'Limit' } };
  world.model.setScript(buildScript({ reviewer: () => limit }));
  await app.open();
  await page.getByRole('radio', { name: 'Builds' }).click();
  expect((await runRiff(world, ['run', '--prompt', 'Greet the user', '--yes'])).code).toBe(3);
  await expect(app.main).toContainText(/Usage limit reached.*No attempt was spent/s);
  await check(page, 'paused');

  world.model.setScript(
    buildScript({
      worker: (request) =>
        runs(request, 'echo Hello > hello.txt; touch ~/allowed', { outside_sandbox_because: 'To say hello' }),
    }),
  );
  await app.main.getByRole('combobox', { name: 'Reviewer', exact: true }).click();
  await page.getByRole('option', { name: 'Claude' }).click();
  await app.button('Resume').first().click();
  await page.getByRole('radio', { name: 'Debates' }).click();
  await page.getByRole('radio', { name: 'Builds · needs you' }).click();
  await app.button('Allow').click();
  await expect(app.button('Merge')).toBeVisible();
  expect(existsSync(join(world.home, 'allowed'))).toBe(true);
  await expect(app.main.getByRole('article', { name: 'Reviewer' }).last()).toContainText('Claude');
});

test('a yes-or-no question is not called a permission, and a mistyped check is mended before resuming', async ({
  app,
  page,
}) => {
  const { world } = app;
  world.model.setScript(buildScript({ worker: (request) => runs(request, 'echo Hello > hello.txt') }));
  await runRiff(world, ['run', '--prompt', 'Greet', '--check', 'cat helo.txt', '--max-iter', '1', '--yes']);
  await app.open();
  await viewTab(page, 'Builds').click();
  const checks = page.getByRole('region', { name: 'Failed' }).getByLabel('Checks');
  await expect(checks).toHaveValue('cat helo.txt');
  await check(page, 'failed');
  await checks.fill('cat hello.txt');
  await app.button('Resume').click();
  await expect(app.state).toHaveText('Approved', slow);

  world.model.setScript(buildScript({ worker: () => report }));
  await app.button('New build').click();
  await app.sheet.getByLabel('Repository').fill(world.repo);
  await app.sheet.getByLabel('Task').fill('Change nothing');
  await app.button('Start build').click();
  const question = timelineOf(page).getByRole('article', { name: 'Question' });
  await question.getByRole('button', { name: 'Yes' }).click(slow);
  await expect(question).toContainText(/Is the task done.*You answered: Yes/);
});
