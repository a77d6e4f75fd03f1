import { afterEach, expect, test, vi } from 'vitest';
import { Countdown } from '../../../src/core/agents/countdown.ts';
import { writeFakeClaude } from '../../support/fake-cli.ts';
import { descendantsOf, survivors } from '../../support/processes.ts';
import { seat } from './seat.ts';

async function fake(behaviour, timing?) {
  const world = await seat('claude', { clis: [], timing });
  world.settings.claudePath = await writeFakeClaude(world.root, behaviour);
  return world;
}
const turnOn = async (behaviour, timing?) => (await fake(behaviour, timing)).open().send('Hi');

afterEach(() => void vi.useRealTimers());

test('text that arrives a byte at a time is exact', async () => {
  const onPrompt = `
    const event = { type: 'content_block_delta', delta: { text: '日本語🎸\\u2028x' } };
    for (const byte of Buffer.from(JSON.stringify({ type: 'stream_event', event }) + '\\r\\n')) {
      await write(Buffer.of(byte));
      await sleep(1);
    }
    done();`;
  expect(await turnOn({ onPrompt })).toMatchObject({ outcome: 'done', text: '日本語🎸\u2028x' });
});

test('a line of 5 MB is read, and the turn ends on the result though the process stays', async () => {
  const result = await turnOn({
    onPrompt: `await say('x'.repeat(5e6)); done(); setInterval(() => {}, 1000);`,
  });
  expect([result.outcome, result.text.length]).toEqual(['done', 5e6]);
});

test('banners and unknown messages are passed over', async () => {
  const onPrompt = `await write('Update available\\n\\nnull\\n[1]\\n'); print({ type: 'new' }); say('Hi'); done();`;
  expect(await turnOn({ onPrompt })).toMatchObject({ outcome: 'done', text: 'Hi' });
});

test.each([
  ['a line that never ends', `for (;;) await write('x'.repeat(1e6));`, 'other', /line of over 64 MB/],
  ['a reply that never ends', `for (;;) await say('x'.repeat(1e6));`, 'other', /reply is over/],
  ['a result that makes no sense', `print({ type: 'result' });`, 'other', /could not be read/],
  ['a crash', `console.error('Out of memory'); process.exit(3);`, 'crash', /code 3.\nOut of memory/],
  ['a clean exit with no result', `process.exit(0);`, 'crash', /code 0/],
  [
    'a sign-in notice that exits 0',
    `await write('Not logged in'); process.exit(0);`,
    'sign-in',
    /Not logged/,
  ],
])('%s fails the turn and says why', async (_, onPrompt, kind, message) => {
  expect((await turnOn({ onPrompt })).failure).toMatchObject({
    kind,
    message: expect.stringMatching(message),
  });
});

test.each([
  [
    'does not know a flag',
    { onStart: `console.error("error: unknown option '--restricted'"); process.exit(1);` },
  ],
  ['has an old version', { version: '2.1.99' }],
])('a CLI that %s is too old', async (_, behaviour) => {
  const { open, runtimes } = await fake(behaviour);
  expect((await open().send('Hi')).failure.kind).toBe('too-old');
  expect(await runtimes.status('claude')).toMatchObject({
    state: 'too-old',
    problem: expect.stringContaining('@latest'),
  });
});

test('a CLI that cannot run is reported as broken, in its own words', async () => {
  const { runtimes } = await fake({ onStart: `console.error('Bad CPU type'); process.exit(1);` });
  expect(await runtimes.status('claude')).toMatchObject({
    state: 'broken',
    problem: expect.stringContaining('Bad CPU type'),
  });
  expect(await runtimes.models('claude')).toEqual([]);
});

test('a CLI that never answers at the start times out', async () => {
  const result = await turnOn({ onStart: 'await sleep(1e6);' }, { silenceMs: 500 });
  expect(result).toMatchObject({ failure: { kind: 'silence' }, sessionID: undefined });
});

test('a reply may stream for longer than the silence limit', async () => {
  const onPrompt = `for (let i = 0; i < 40; i++) { await say('.'); await sleep(100); } done();`;
  expect(await turnOn({ onPrompt }, { silenceMs: 2500 })).toMatchObject({ outcome: 'done' });
});

test("a laptop's sleep does not count as silence", () => {
  vi.useFakeTimers();
  const onEnd = vi.fn();
  new Countdown(300_000, onEnd);
  vi.setSystemTime(Date.now() + 8 * 3600_000);
  vi.advanceTimersByTime(299_000);
  expect(onEnd).not.toHaveBeenCalled();
  vi.advanceTimersByTime(60_000);
  expect(onEnd).toHaveBeenCalledOnce();
});

test('a CLI that ignores an interrupt and SIGTERM is killed with its children, and its text is kept', async () => {
  const onPrompt = `
    process.on('SIGTERM', () => {});
    (await import('node:child_process')).spawn('sh', ['-c', 'trap "" TERM; sleep 600'], { stdio: 'inherit' });
    say('Half');`;
  const session = (await fake({ onPrompt })).open();
  const stop = new AbortController();
  let running = [];
  const onEvent = () => {
    running = descendantsOf(process.pid);
    stop.abort();
  };
  expect(await session.send('Hi', { signal: stop.signal, onEvent })).toMatchObject({
    outcome: 'interrupted',
    text: 'Half',
  });
  expect(running.map(({ command }) => command).join()).toContain('sleep 600');
  expect(survivors(running)).toEqual([]);
  expect((await session.send('Again')).failure.kind).toBe('crash');
});

test("children do not inherit Electron's switch or a parent Claude session", async () => {
  const { env, open } = await fake({ onPrompt: `await say(Object.keys(process.env).join()); done();` });
  Object.assign(env, { ELECTRON_RUN_AS_NODE: '1', CLAUDECODE: '1', CLAUDE_CODE_USE_BEDROCK: '1' });
  const names = (await open().send('Hi')).text.split(',');
  expect(names.filter((name) => /ELECTRON|CLAUDECODE|BEDROCK/.test(name))).toEqual([
    'CLAUDE_CODE_USE_BEDROCK',
  ]);
});
