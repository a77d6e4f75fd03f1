import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildScript, writes } from '../support/build-world.ts';
import { runRiff } from '../support/riff-cli.ts';
import { expect } from './support/app.ts';
import { test } from './support/board.ts';
import { check } from './support/check-screen.ts';

test('a plan is sent to the board, built by riff work, and merged from its task', async ({
  app,
  board,
  page,
}) => {
  const { world } = app;
  world.model.setScript(
    buildScript({
      worker: (request) =>
        writes(request, { [request.prompt.includes('farewell') ? 'bye.txt' : 'hello.txt']: 'Hello\n' }),
    }),
  );
  world.write('design.md', '# Greeting\n\nGreet the user.\n');
  world.git('add', '.');
  world.git('commit', '-m', 'Add a design');
  expect((await runRiff(world, ['plan', 'create', 'design.md', '--yes'])).code).toBe(0);
  await board.add('Add a farewell');
  await app.open();
  await page.getByRole('radio', { name: 'Builds' }).click();
  await app.button('Send to board').waitFor();
  await check(page, 'plan');
  await app.button('Send to board').click();
  await expect(app.main.getByRole('option')).toHaveText(['Add a greeting']);
  await expect(app.main).toContainText('No agent is here to take these tasks. Run riff work in');

  expect((await runRiff(world, ['work', '--once'])).code).toBe(0);
  await expect(board.cards('Review')).toHaveCount(1);
  await expect(app.main).not.toContainText('No agent is here');
  await board.card('Add a greeting').click();
  await expect(app.sheet).toContainText('not merged yet');
  await check(page, 'with-build');
  await app.button('Approve and merge').click();
  await expect(app.sheet).toBeHidden();
  await expect(board.cards('Done')).toHaveCount(1);
  expect(readFileSync(join(world.repo, 'hello.txt'), 'utf8')).toBe('Hello\n');

  world.write('bye.txt', 'In the way\n');
  await app.button('Show all initiatives').click();
  await board.card('Add a farewell').click();
  await app.button('Approve and merge').click();
  await expect(page.locator('.toast')).toContainText(/approved, but not merged.*bye\.txt/s);
  await expect(board.cards('Done')).toHaveCount(2);
  await app.button('Dismiss').click();
  world.git('clean', '--force', 'bye.txt');
  await board.card('Add a farewell').click();
  await app.button('Merge').click();
  await expect(app.sheet).toContainText('It has been merged.');
  expect(existsSync(join(world.repo, 'bye.txt'))).toBe(true);
  await app.button('Open the build').click();
  await expect(app.state).toHaveText('Merged');
});
