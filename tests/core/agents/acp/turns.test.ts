import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFileStep } from '../../../support/model-server.ts';
import { descendantsOf, survivors } from '../../../support/processes.ts';
import { forever, presets, seat } from '../seat.ts';

const otherModels = { gemini: 'gemini-3.1-pro-preview', opencode: 'mock/other', copilot: 'claude-haiku-4.5' };
const timesHeard = (world, words) =>
  world.lastRequest().history.filter((text) => text.endsWith(words)).length;

describe.each(presets)('%s', (runtime) => {
  test('streams, writes, counts each turn, is interrupted, resumes, and leaves no process', async () => {
    const world = await seat(runtime);
    const session = world.open();
    world.model.setScript((request) =>
      request.toolResults.length
        ? { text: 'Written.' }
        : { ...writeFileStep(request, 'a.md', 'a'), text: 'First.' },
    );
    const first = await session.send('One');
    expect(first).toMatchObject({ outcome: 'done', text: 'First.\n\nWritten.' });
    expect(first.events.filter(({ type }) => type === 'text').length).toBeGreaterThan(4);
    expect(first.tools).toMatchObject([{ kind: 'write', target: join(world.files, 'a.md'), status: 'done' }]);
    expect(world.lastRequest().prompt).toContain('You are a debater.');
    expect(world.model.requests).toHaveLength(2);

    world.model.setScript([{ text: 'Part', chunks: 1, hold: forever }]);
    const cut = await session.sendAndInterrupt('Two');
    expect(cut).toMatchObject({ outcome: 'interrupted', text: 'Part' });

    world.model.setScript([
      { text: 'Error: is a word.', chunks: 2, usage: { input: 70, cached: 30, output: 5 } },
    ]);
    const third = await session.send('/help');
    expect(third).toMatchObject({ outcome: 'done', text: 'Error: is a word.' });
    expect(third.usage).toMatchObject({ inputTokens: 70, cachedTokens: 30, outputTokens: 5 });
    if (runtime === 'opencode') expect(third.usage.costUSD).toBeCloseTo(0.045);
    expect([timesHeard(world, '/help'), timesHeard(world, 'Two')]).toEqual([1, cut.sessionID ? 1 : 0]);

    const processes = descendantsOf(process.pid);
    await session.close();
    expect(processes).not.toEqual([]);
    expect(survivors(processes)).toEqual([]);

    world.model.setScript([{ text: 'Back.' }]);
    const resumed = await world.open({ resumeID: first.sessionID }).send('Four');
    expect(resumed).toMatchObject({ text: 'Back.', tools: [], sessionID: first.sessionID });
    expect(resumed.usage).toMatchObject({ inputTokens: 100, outputTokens: 10 });
    // OpenCode tells only the session's whole cost, which must not be charged to this turn.
    expect(resumed.usage.costUSD).toBeUndefined();
    expect(timesHeard(world, 'One')).toBe(1);
  });

  test('judges side by side on a chosen model, with no folder to read', async () => {
    const world = await seat(runtime);
    const model = otherModels[runtime];
    const judge = async () => {
      const access = {
        writeFolder: await mkdtemp(join(world.root, 'judge-')),
        readFolders: [],
        webSearch: false,
      };
      return world.open({ access, model }).send('Judge');
    };
    expect(await Promise.all([judge(), judge()])).toMatchObject(Array(2).fill({ outcome: 'done', model }));
    const { body, path } = world.lastRequest();
    expect((body.model ?? path).replaceAll('.', '-')).toContain(
      model.replace('mock/', '').replaceAll('.', '-'),
    );
  });

  test('reports a session that it cannot load', async () => {
    const { open } = await seat(runtime);
    const result = await open({ resumeID: '0cb916db-26aa-40f2-86b5-1ba81b225fd2' }).send('Hi');
    expect(result.failure).toMatchObject({ kind: 'session-gone' });
  });

  test('names the cause of a failure, and says whether the prompt was kept', async () => {
    const world = await seat(runtime);
    const session = world.open();
    for (const [kind, status, message] of [
      ['sign-in', 401, 'Invalid API key'],
      ['unknown-model', 404, 'The model was not found'],
    ]) {
      world.model.setScript([{ status, error: { message } }]);
      const result = await session.send(`Ask ${status}`);
      expect(result).toMatchObject({ outcome: 'failed', text: '', failure: { kind } });
      world.model.setScript([{ text: 'Well again.' }]);
      expect((await session.send('Again')).text).toBe('Well again.');
      expect(timesHeard(world, `Ask ${status}`)).toBe(result.sessionID ? 1 : 0);
    }
  });
});

// OpenCode retries without a word, so its first attempt cannot be told from its second.
test.each([
  ['copilot', { outcome: 'done', text: 'Whole.' }],
  ['gemini', { outcome: 'failed', failure: { kind: 'overload' } }],
])('%s does not pass off a dropped stream as part of a reply', async (runtime, expected) => {
  const { open } = await seat(runtime, {
    script: [{ text: 'Half', cut: true, delayMs: 50 }, { text: 'Whole.' }],
  });
  expect(await open().send('Hi')).toMatchObject(expected);
});

test.each(presets)('%s gives up on a model that stays overloaded', async (runtime) => {
  const script = [{ status: 503, error: { message: 'Overloaded' } }];
  const { open } = await seat(runtime, { script, timing: { patienceMs: 500, silenceMs: 12_000 } });
  const kind = runtime === 'opencode' ? 'silence' : 'overload';
  expect(await open().send('Hi')).toMatchObject({ text: '', failure: { kind } });
});
