import { expect, test } from 'vitest';
import { followBuilds } from '../../../src/core/builds/follow.ts';
import { newRecord, saveRecord } from '../../../src/core/builds/record.ts';
import { fakeStage } from '../../support/fake-stage.ts';

test('a resting list of builds hears of a save without waiting to look again, and ends when told', async () => {
  const { home } = fakeStage();
  const stopper = new AbortController();
  const lists = followBuilds(home, stopper.signal);
  expect((await lists.next()).value).toEqual([]);
  const record = newRecord({ kind: 'run', name: 'greet', title: 'Greet', repo: home, folder: home });
  for (const status of ['stopped', 'approved'] as const) {
    const next = lists.next();
    await saveRecord(home, { ...record, status });
    expect((await next).value).toMatchObject([{ title: 'Greet', status }]);
  }
  const last = lists.next();
  stopper.abort();
  expect((await last).done).toBe(true);
}, 20_000);
