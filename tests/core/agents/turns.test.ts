import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFileStep } from '../../support/model-server.ts';
import { clis, forever, seat } from './seat.ts';

describe.each(clis)('a turn on %s', (runtime) => {
  test('streams exact text from one model request, and the session remembers it', async () => {
    const reply = '日本語🎸 one\u2028two\r\nthree';
    const { open, model } = await seat(runtime, { script: [{ text: reply }, { text: 'Second.' }] });
    const session = open();
    const first = await session.send('One');
    expect(first).toMatchObject({ outcome: 'done', text: reply, model: model.requests[0].body.model });
    expect(first.events.length).toBeGreaterThan(1);
    expect(await session.send('Two')).toMatchObject({ text: 'Second.', sessionID: first.sessionID });
    expect(model.requests.map(({ history }) => history)).toEqual([['One'], ['One', reply, 'Two']]);
    expect(JSON.stringify(model.requests[0].body)).toContain('You are a debater.');
  });

  test('uses the model and reasoning level asked for', async () => {
    const { open, lastRequest } = await seat(runtime);
    const model = { claude: 'claude-opus-5-5', codex: 'gpt-5.5' }[runtime];
    expect(await open({ model, reasoning: 'low' }).send('Hi')).toMatchObject({ outcome: 'done', model });
    const { body } = lastRequest();
    expect([body.model, (body.output_config ?? body.reasoning).effort]).toEqual([model, 'low']);
  });

  test('reports a write by its absolute path, between paragraphs', async () => {
    const script = (request) =>
      request.toolResults.length
        ? { text: 'Done.' }
        : { text: 'Writing.', ...writeFileStep(request, 'notes/plan.md', '# Plan') };
    const { open, files } = await seat(runtime, { script });
    const path = join(files, 'notes', 'plan.md');
    expect(await open().send('Write')).toMatchObject({
      text: 'Writing.\n\nDone.',
      tools: [{ kind: 'write', target: path, status: 'done' }],
      usage: { inputTokens: 200, outputTokens: 20 },
    });
    expect(await readFile(path, 'utf8')).toBe('# Plan');
  });

  test('counts tokens and cost per turn, also after a resume', async () => {
    const { open } = await seat(runtime, {
      script: [{ text: 'Hi', usage: { input: 500, cached: 300, output: 7 } }],
    });
    const session = open();
    const { usage, sessionID } = await session.send('One');
    expect(usage).toMatchObject({ inputTokens: 500, cachedTokens: 300, outputTokens: 7 });
    expect(usage.costUSD > 0).toBe(runtime === 'claude');
    const same = { ...usage, costUSD: usage.costUSD && expect.closeTo(usage.costUSD, 8) };
    expect((await session.send('Two')).usage).toEqual(same);
    await session.close();
    const resumed = await open({ resumeID: sessionID }).send('Three');
    expect([resumed.usage, resumed.sessionID]).toEqual([same, sessionID]);
  });

  test.each([
    ['starts with --', '--help'],
    ['starts with /', '/usage'],
    ['starts with !', '!ls'],
    ['is 2 MB', 'Größe 🎸 abcd\n'.repeat(150_000).trim()],
  ])('delivers a prompt that %s whole, as text', async (_, prompt) => {
    const { open, model } = await seat(runtime);
    const result = await open().send(prompt);
    expect([result.failure, result.outcome]).toEqual([undefined, 'done']);
    expect(model.requests.map((request) => request.history.join('') === prompt)).toEqual([true]);
  });

  test('keeps its history and tools when a later prompt is 2 MB', async () => {
    const { open, model, lastRequest } = await seat(runtime);
    const session = open();
    const long = '🎸'.repeat(1_000_000).concat('!');
    await session.send('One');
    expect((await session.send(long)).usage.inputTokens).toBe(100);
    model.setScript((request) =>
      request.toolResults.length ? { text: 'Ok' } : writeFileStep(request, 'a', 'b'),
    );
    expect((await session.send('Three')).tools).toMatchObject([{ status: 'done' }]);
    expect(lastRequest().history.join('') === `OneA scripted reply.${long}A scripted reply.Three`).toBe(true);
  });

  test('keeps the partial text when interrupted, and goes on afterwards', async () => {
    const script = [{ text: 'Half', chunks: 1, hold: forever }, { text: 'Whole' }];
    const { open, lastRequest } = await seat(runtime, { script });
    const session = open();
    const cut = await session.sendAndInterrupt('One');
    expect(cut).toMatchObject({ outcome: 'interrupted', text: 'Half', sessionID: expect.any(String) });
    expect(cut.usage?.inputTokens).toBe(runtime === 'claude' ? 100 : undefined);
    expect(await session.send('Two')).toMatchObject({ text: 'Whole', usage: { inputTokens: 100 } });
    expect(lastRequest().history).toContain('One');
  });

  test('names the session exactly when an interrupted prompt is in its history', async () => {
    const script = ({ prompt }) => (prompt.startsWith('Cut') ? { hold: forever } : { text: 'Fine' });
    const { open, lastRequest } = await seat(runtime, { script, timing: { interruptMs: 20_000 } });
    const session = open();
    const delivered = [];
    for (const ms of [0, 'warm', 0, 2, 5, 10, 20, 40, 80]) {
      const prompt = ms === 'warm' ? 'Warm' : `Cut ${delivered.length} after ${ms}`;
      const result = await session.send(prompt, ms === 'warm' ? {} : { signal: AbortSignal.timeout(ms) });
      expect(result.outcome).toBe(ms === 'warm' ? 'done' : 'interrupted');
      if (result.sessionID) delivered.push(prompt);
    }
    const { sessionID } = await session.send('Next');
    await session.close();
    await open({ resumeID: sessionID }).send('Last');
    const prompts = lastRequest().history.filter((text) => text !== 'Fine');
    expect(prompts.map((text) => text.trim())).toEqual([...delivered, 'Next', 'Last']);
    expect(delivered[0]).toBe('Warm');
  });

  test('closing in mid-turn interrupts it, and the session can be resumed', async () => {
    const script = [{ text: 'Half', chunks: 1, hold: forever }, { text: 'Whole' }];
    const { open, lastRequest } = await seat(runtime, { script });
    const session = open();
    const cut = await session.send('One', { onEvent: () => void session.close() });
    expect(cut).toMatchObject({ outcome: 'interrupted', text: 'Half' });
    await session.close();
    expect(await open({ resumeID: cut.sessionID }).send('Two')).toMatchObject({ text: 'Whole' });
    expect(lastRequest().history[0]).toBe('One');
  });
});
