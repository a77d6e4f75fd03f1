// Stored data opens whole in every later release. If this fails, add a migration: never change the sample.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { followBuild, listBuilds } from '../../../src/core/builds/follow.ts';
import { readRecord, recordPaths } from '../../../src/core/builds/record.ts';
import { contentsOf, copyFixture, fakeStage } from '../../support/fake-stage.ts';

test('the sample of a paused build in format 1 opens whole and unchanged', async () => {
  const { home } = fakeStage();
  copyFixture('format-1', home);
  const before = contentsOf(home);
  const builds = await listBuilds(home);
  expect(builds).toMatchObject([
    { title: 'Add a greeting', status: 'paused', branch: 'riff/greet-the-user' },
  ]);

  const { id } = builds[0];
  const paths = recordPaths(home, id);
  expect(await readRecord(home, id)).toMatchObject(JSON.parse(readFileSync(paths.record, 'utf8')));
  const lines = readFileSync(paths.events, 'utf8').split('\n').filter(Boolean);
  const { value } = await followBuild(home, id).next();
  expect(value.events).toMatchObject(lines.map((line) => JSON.parse(line)));
  expect(contentsOf(home)).toEqual(before);
});
