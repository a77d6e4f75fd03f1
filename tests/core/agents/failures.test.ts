import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { writeFileStep } from '../../support/model-server.ts';
import { descendantsOf } from '../../support/processes.ts';
import { clis, forever, seat } from './seat.ts';

const RESET = 1_900_000_000;
const resetsAt = new Date(RESET * 1000).toISOString();
const refusal = (status, error, headers = {}) => ({ status, error, headers });

const finalFailures = {
  claude: {
    'sign-in': refusal(401, { type: 'authentication_error' }),
    'usage-limit': refusal(400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }),
    'unknown-model': refusal(404, { type: 'not_found_error', message: 'model: x' }),
    'context-full': refusal(400, {
      type: 'invalid_request_error',
      message: 'prompt is too long: 9 tokens > 8',
    }),
    overload: refusal(529, { type: 'overloaded_error' }),
  },
  codex: {
    'sign-in': refusal(401, { code: 'invalid_api_key' }),
    'usage-limit': refusal(429, { type: 'insufficient_quota', code: 'insufficient_quota' }),
    'unknown-model': refusal(404, { code: 'model_not_found' }),
    'context-full': refusal(400, { code: 'context_length_exceeded' }),
    overload: refusal(503, { code: 'server_is_overloaded' }),
  },
};

describe.each(clis)('failures on %s', (runtime) => {
  test.each(Object.entries(finalFailures[runtime]))(
    '%s is classified, and is never speech',
    async (kind, step) => {
      const { open, model } = await seat(runtime, { script: [step], timing: { patienceMs: 4000 } });
      const session = open();
      const result = await session.send('One');
      expect(result).toMatchObject({
        outcome: 'failed',
        text: '',
        failure: { kind, message: expect.any(String) },
      });
      await session.close();

      model.requests.length = 0;
      model.setScript([{ text: 'Back' }]);
      expect(await open({ resumeID: result.sessionID }).send('Two')).toMatchObject({ text: 'Back' });
      expect(model.requests[0].history[0].trim()).toBe('One');
    },
  );

  test('a long retry-after is a usage limit, not a wait', async () => {
    const script = [refusal(429, { type: 'rate_limit_error' }, { 'retry-after': '3600' })];
    const { open } = await seat(runtime, { script, timing: { rateLimitMs: 500 } });
    expect((await open().send('Hi')).failure.kind).toBe('usage-limit');
  });

  test('a short rate limit is shown as a wait, and the turn goes on', async () => {
    const script = [refusal(429, { type: 'rate_limit_error' }, { 'retry-after': '1' }), { text: 'Through' }];
    const result = await (await seat(runtime, { script })).open().send('Hi');
    expect(result).toMatchObject({ outcome: 'done', text: 'Through' });
    const until = runtime === 'claude' ? expect.any(String) : undefined;
    expect(result.events[0]).toEqual({ type: 'wait', wait: { reason: 'Rate limited', until } });
  });

  test('a cut stream restarts only the message that was cut', async () => {
    let cuts = 1;
    const script = (request) => {
      if (!request.toolResults.length) return { text: 'First.', ...writeFileStep(request, 'a.md', 'a') };
      return cuts-- > 0 ? { text: 'Lost words', delayMs: 20, cut: true } : { text: 'Second.' };
    };
    const result = await (await seat(runtime, { script })).open().send('Hi');
    expect(result).toMatchObject({ outcome: 'done', text: 'First.\n\nSecond.' });
    expect(result.events).toContainEqual({ type: 'restart', keep: 'First.'.length });
  });

  test.each(['streams are cut', 'connections are refused'])('gives up when %s for too long', async (how) => {
    const script = [{ text: 'Lost words', delayMs: 20, cut: true }];
    const { open, model } = await seat(runtime, { script, timing: { patienceMs: 1000 } });
    if (how.includes('refused')) await model.close();
    const result = await open().send('Hi');
    expect(result).toMatchObject({ text: '', failure: { kind: 'overload' } });
    expect(result.events.some(({ type }) => type === 'wait')).toBe(true);
  });

  test('a silent stream times out, with its text kept', async () => {
    const script = [{ text: 'Half', hold: forever }];
    const { open } = await seat(runtime, { script, timing: { silenceMs: 4000 } });
    expect(await open().send('Hi')).toMatchObject({ text: 'Half', failure: { kind: 'silence' } });
  });

  const kill = () =>
    process.kill(descendantsOf(process.pid).find(({ command }) => command.includes(runtime)).pid, 'SIGKILL');

  test('a killed CLI is a crash, and names its session only if that is sure to hold the prompt', async () => {
    const script = [{ text: 'Half', chunks: 1, hold: forever }, { text: 'Whole' }];
    const { open, lastRequest } = await seat(runtime, { script });
    const result = await open().send('One', { onEvent: kill });
    expect(result).toMatchObject({ text: 'Half', failure: { kind: 'crash' } });
    expect(await open({ resumeID: result.sessionID }).send('Two')).toMatchObject({ text: 'Whole' });
    expect(lastRequest().history).toEqual(runtime === 'codex' ? ['One', 'Two'] : ['Two']);
  });

  test('a turn that has ended is in the history, however soon the CLI is killed', async () => {
    const { open, lastRequest } = await seat(runtime, { script: [{ text: 'Reply' }] });
    const session = open();
    await session.send('One');
    const { pid } = descendantsOf(process.pid).find(({ command }) => command.includes(runtime));
    const { sessionID } = await session.send('Two');
    process.kill(-pid, 'SIGKILL');
    await session.close();
    await open({ resumeID: sessionID }).send('Three');
    expect(lastRequest().history).toEqual(['One', 'Reply', 'Two', 'Reply', 'Three']);
  });

  test.each([
    ['unknown', randomUUID()],
    ['malformed', '--not-an-id'],
  ])('a session whose id is %s is gone', async (_, resumeID) => {
    const { open, model } = await seat(runtime);
    const result = await open({ resumeID }).send('Hi');
    expect(result.failure).toMatchObject({ kind: 'session-gone' });
    expect([result.sessionID, model.requests]).toEqual([undefined, []]);
  });

  test('with no login at all, nothing is sent', async () => {
    const { open, env, model } = await seat(runtime);
    delete env.ANTHROPIC_API_KEY;
    delete env.MOCK_API_KEY;
    expect(await open().send('Hi')).toMatchObject({ text: '', failure: { kind: 'sign-in' } });
    expect(model.requests).toEqual([]);
  });

  test("a subscription's limit comes with its reset time", async () => {
    const limit = refusal(
      429,
      { type: runtime === 'claude' ? 'rate_limit_error' : 'usage_limit_reached', resets_at: RESET },
      {
        'anthropic-ratelimit-unified-status': 'rejected',
        'anthropic-ratelimit-unified-reset': `${RESET}`,
        'anthropic-ratelimit-unified-representative-claim': 'five_hour',
        'x-codex-primary-used-percent': '100',
        'x-codex-primary-reset-at': `${RESET}`,
      },
    );
    const { open, signInToClaude } = await seat(runtime, { script: [{ text: 'Fine' }, limit] });
    await signInToClaude();
    const session = open();
    await session.send('One');
    for (const prompt of ['Two', 'Three']) {
      const result = await session.send(prompt);
      expect(result).toMatchObject({
        text: '',
        failure: { kind: 'usage-limit', resetsAt },
        usage: undefined,
      });
    }
  });
});
