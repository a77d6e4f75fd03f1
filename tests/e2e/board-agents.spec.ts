import { getTask } from '../../src/core/board/queries.ts';
import { boardToolStep, runOutsideAgent } from '../support/outside-agent.ts';
import { runRiff } from '../support/riff-cli.ts';
import { expect, gate } from './support/app.ts';
import { test } from './support/board.ts';

const DIFF = '--- a/hello.txt\n+++ b/hello.txt\n@@ -1 +1 @@\n-Helo\n+Hello\n';

test('the real Claude Code and Codex, registered by setup, each hand in a task that is then approved', async ({
  app,
  board,
  page,
}) => {
  const { world } = app;
  const tasks = { claude: await board.add('Mend the greeting'), codex: await board.add('Mend the farewell') };
  expect((await runRiff(world, ['setup'])).code).toBe(0);
  await app.open();
  await board.show();
  await expect(board.cards('To do')).toHaveCount(2);

  const { hold, release } = gate();
  world.model.setScript(async (request) => {
    const [agent_id, place] = request.api === 'anthropic' ? ['claude', 0] : ['codex', -1];
    const { toolResults } = request;
    // Both list before either claims, and each takes its task's id from what the server told it.
    const task_id = toolResults[0]?.match(/task_[\dA-Z]{26}/g)?.at(place);
    if (toolResults.length === 1)
      await expect
        .poll(() => world.model.requests.filter((asked) => asked.toolResults.length === 1))
        .toHaveLength(2);
    if (toolResults.length === 3) await hold;
    const [name, input] =
      [
        ['list_tasks', {}],
        ['claim_task', { task_id, agent_id }],
        ['update_status', { task_id, status: 'working' }],
        ['submit_result', { task_id, result_type: 'diff', result_data: DIFF, summary: `By ${agent_id}.` }],
      ][toolResults.length] ?? [];
    return name ? boardToolStep(request, name, input) : { text: 'Handed in.' };
  });
  const ended = Promise.all(
    Object.keys(tasks).map((cli) => runOutsideAgent(world, cli, 'Take a task from the Riff board.')),
  );

  await expect(board.cards('In progress')).toHaveText([/greeting.*claude/, /farewell.*codex/], {
    timeout: 60_000,
  });
  const agents = page.getByRole('region', { name: 'Agents' });
  await expect(agents.getByRole('listitem')).toHaveCount(2);
  release();
  await ended;
  await expect(board.cards('Review')).toHaveCount(2);
  await expect(agents.getByRole('listitem')).toHaveCount(0);

  for (const [cli, task] of Object.entries(tasks)) {
    await board.card(task.title).click();
    await expect(app.sheet).toContainText(new RegExp(`By ${cli}\\..*hello\\.txt.*Hello`, 's'));
    await app.button('Approve').click();
    await expect(board.column('Done')).toContainText(task.title);
    expect(getTask(board.store, task)).toMatchObject({ status: 'done', claimed_by: cli });
  }
});
