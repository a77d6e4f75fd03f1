import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readProject } from '../../src/core/builds/project.ts';
import { createWorld } from '../support/cli-world.ts';
import { runRiff } from '../support/riff-cli.ts';
import { builtCli } from '../support/ui-server.ts';

test('the example manifest and draft work as their comments say', async () => {
  const world = await createWorld();
  onTestFinished(world.close);
  cpSync(new URL('../../examples', import.meta.url), world.home, { recursive: true });
  const json = async (...args: string[]) => JSON.parse((await runRiff(world, [...args, '--json'])).stdout);

  expect((await runRiff(world, ['add', '--from', 'riff.yaml'])).stderr).toBe(
    'Added 2 tasks to project “ledger”.\n',
  );
  const [retry, table] = await json('list', '--project', 'ledger');
  expect(retry).toMatchObject({ priority: 1, blocked_by: [table.id], context: { maxRetries: 5 } });
  expect(await readProject(world.home)).toMatchObject({ setup: 'npm ci', checks: ['npm test'] });

  const riffctl = join(builtCli, '..', 'riffctl.js');
  execFileSync(process.execPath, [riffctl, 'publish', './export-queue'], { cwd: world.home, env: world.env });
  expect(await json('debate', 'list')).toMatchObject([
    { title: 'A queue for exports?', state: { rounds: 2 } },
  ]);
});
