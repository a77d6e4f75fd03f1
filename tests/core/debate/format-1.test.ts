// Stored data opens whole in every later release. If this fails, add a migration: never change the sample.
import { expect, test } from 'vitest';
import { SettingsStore } from '../../../src/core/api/settings-store.ts';
import { listDebates } from '../../../src/core/debate/listing.ts';
import { contentsOf, copyFixture, fakeStage, said } from '../../support/fake-stage.ts';

test('the sample of format 1 opens whole, unchanged, and resumes', async () => {
  const stage = fakeStage();
  copyFixture('format-1', stage.home);
  const before = contentsOf(stage.home);
  const [place] = await listDebates(stage.home);
  const view = await stage.debates.read(place);
  expect(view).toMatchObject({
    conversation: {
      formatVersion: 1,
      order: 'blind-opening',
      budget: { usd: 5 },
      basePrompt: 'House rules.',
    },
    state: { phase: 'stopped', round: 3 },
    problems: [],
    artifacts: [{ path: 'files/widths.md' }],
    queued: [{ text: 'Still waiting to be read.' }],
    judge: { verdict: { decision: 'Use tabs, as Advocate says.', throughTurn: 8 }, usage: { costUSD: 0.02 } },
  });
  expect(view.entries).toMatchObject([
    {
      stance: { position: 'Tabs' },
      citations: [{ found: true }, { found: false }],
      tools: [{ kind: 'write' }],
    },
    { failure: { kind: 'usage-limit', resetsAt: '2027-01-02T18:00:00Z' } },
    { text: 'Critic in round 1.', context: { withheld: [1] } },
    { text: 'As for tooling,', interrupted: true },
    { text: '@Critic what about 日本語 comments?', speakerID: 'user' },
    { answers: 5 },
    { text: 'Advocate in round 2.', usage: { inputTokens: 100 } },
    { text: 'Critic in round 2.' },
    { text: 'One more thought', interrupted: true },
  ]);
  expect(await new SettingsStore(stage.home).read()).toMatchObject({
    settings: { theme: 'dark', cliPath: '/opt/tools/bin', judgeRuntime: 'codex', judgeModel: 'gpt-5.5' },
    problems: [],
  });
  expect(contentsOf(stage.home)).toEqual(before);

  const { entries } = await stage.run(place, { verdict: 'never' });
  expect(said(entries.slice(9))).toEqual(['Still waiting to be read.', 'Advocate3', 'Critic3']);
});
