import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storeDebate } from '../e2e/support/stored-debate.ts';
import { scratch } from '../support/fake-stage.ts';
import { runRiff } from '../support/riff-cli.ts';

test('the two lists print the same with and without the parser', async () => {
  const home = scratch();
  const world = { home, env: { HOME: home, RIFF_HOME: join(home, 'riff'), TZ: 'Asia/Kolkata' } };
  const run = async (...args) => {
    const { code, stdout, stderr } = await runRiff(world, args);
    return { code, stdout, stderr };
  };
  const lines = [{ text: 'Yes', finishedAt: '2099-03-01T20:00:00Z' }];
  await storeDebate(world.env.RIFF_HOME, { title: 'Owls', lines });
  await run('add', 'Feed the owls');

  for (const command of [['list'], ['list', '--json'], ['debate', 'list'], ['debate', 'list', '--json']]) {
    const quick = await run(...command);
    expect(quick).toMatchObject({ code: 0, stdout: expect.stringMatching(/owls/i) });
    // With a last `--`, it goes through the parser.
    expect(await run(...command, '--')).toEqual(quick);
  }
  expect((await run('debate', 'list')).stdout).toContain('2099-03-02 01:30');
  expect((await run('list', 'extra')).code).toBe(2);
});
