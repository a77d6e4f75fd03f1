// The built command, on the real CLIs and a scripted model.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld } from '../support/cli-world.ts';
import { readFileStep, writeFileStep } from '../support/model-server.ts';
import { cueOf, processesOf, runRiff, showDebate, startRiff } from '../support/riff-cli.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
const never = new Promise(() => {});
const sayName = (request) => ({ text: `${cueOf(request).name}${cueOf(request).round}` });
const seats = (a = 'claude', b = 'codex') => ['--role', `A:${a}=For it`, '--role', `B:${b}=Against it`];
const newDebate = (...more) => ['debate', 'new', 'Tabs or spaces?', '--rounds', '2', '--no-verdict', ...more];
const textsOf = ({ entries }) => entries.map(({ text }) => text);
const onLinux = process.platform === 'linux';

async function worldWith(script?, clis?) {
  const world = await createWorld({ script, clis });
  onTestFinished(() => world.close());
  return world;
}

/** Starts a debate in which B's first reply never ends. */
async function stuckOnB(runtime) {
  const world = await worldWith((request) =>
    cueOf(request).name === 'B' ? { text: 'Half a thought', hold: never } : sayName(request),
  );
  const run = startRiff(world, newDebate(...seats('claude', runtime), '--json'));
  onTestFinished(() => void run.child.kill('SIGKILL'));
  const streamed = () =>
    run
      .events()
      .map(({ text }) => text ?? '')
      .join('');
  await eventually(() => expect(streamed()).toContain('Half a thought'));
  return { world, run, ...run.events()[0] };
}

test('a debate runs on both CLIs with one request a turn, and prints JSON lines', async () => {
  const world = await worldWith(sayName);
  const { code, events } = await runRiff(world, newDebate(...seats(), '--json'));
  const [started] = events();
  expect(code).toBe(0);
  expect(started).toEqual({
    type: 'started',
    id: started.id,
    path: join(world.riffHome, 'conversations', started.id),
  });
  expect(events().at(-1)).toEqual({ type: 'ended', reason: 'finished' });
  expect(
    events()
      .flatMap(({ type, text }) => (type === 'delta' ? text : []))
      .join(''),
  ).toBe('A1B1A2B2');
  expect(world.model.requests.map(({ api }) => api)).toEqual(['anthropic', 'openai', 'anthropic', 'openai']);

  const shown = await showDebate(world, started.id.slice(0, 6));
  expect(shown.entries).toEqual(events().flatMap(({ entry }) => entry ?? []));
  expect(shown.entries[0]).toMatchObject({
    model: expect.stringMatching(/claude/),
    usage: { costUSD: expect.any(Number) },
  });
  expect(shown.entries[3]).toMatchObject({
    sessionID: shown.entries[1].sessionID,
    usage: { outputTokens: expect.any(Number) },
  });
  expect(shown.conversation.basePrompt).toBe(
    readFileSync(join(world.riffHome, 'config', 'base_prompt.md'), 'utf8'),
  );
  expect(JSON.parse((await runRiff(world, ['debate', 'list', '--json'])).stdout)).toMatchObject([
    { id: started.id, title: 'Tabs or spaces?' },
  ]);
});

test('agents read the support folder and leave artifacts, which the terminal names', async () => {
  const world = await worldWith((request) => {
    const [read, wrote] = request.toolResults;
    if (read === undefined) return readFileStep(request, join(world.home, 'my code', 'facts.txt'));
    if (wrote === undefined) return writeFileStep(request, `${cueOf(request).name}.md`, read);
    return sayName(request);
  });
  mkdirSync(join(world.home, 'my code'));
  writeFileSync(join(world.home, 'my code', 'facts.txt'), 'Three hundred tenants');
  const { stdout, stderr, code } = await runRiff(world, newDebate('--rounds', '1', '--folder', 'my code'));
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Round 1.*Advocate · Claude\nAdvocate1\n.*files\/Advocate.md.*Critic · Codex.*files\/Critic.md/s,
  );
  expect(stderr).toMatch(/Claude bills.*Read facts.txt.*Wrote Critic.md.*Finished after 1 round/s);
  const [id] = readdirSync(join(world.riffHome, 'conversations'));
  const artifact = readFileSync(join(world.riffHome, 'conversations', id, 'files', 'Critic.md'), 'utf8');
  expect(artifact).toContain('Three hundred tenants');
});

test('agent text is exact on disk, and cannot drive the terminal', async () => {
  const text = '日本語🎸\u2028a\x1b]0;owned\x07\x1b[2J\x9b31m\rb';
  const world = await worldWith([{ text, chunks: 40 }]);
  const live = await runRiff(world, newDebate('--rounds', '1', '--title', text));
  const [{ id }] = JSON.parse((await runRiff(world, ['debate', 'list', '--json'])).stdout);
  expect(textsOf(await showDebate(world, id))).toEqual([text, text]);
  const others = [['show', id], ['show', id, '--json'], ['list']].map((args) =>
    runRiff(world, ['debate', ...args]),
  );
  for (const { stdout } of [live, ...(await Promise.all(others))]) {
    expect(stdout).toContain('日本語🎸');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test.each(['claude', 'codex'])(
  'Ctrl-C on %s keeps the text, and resuming repeats nothing',
  async (runtime) => {
    const { world, run, id } = await stuckOnB(runtime);
    run.child.kill('SIGINT');
    const { code, events } = await run.ended;
    expect([code, events().at(-1).reason]).toEqual([130, 'stopped']);
    if (onLinux) expect(processesOf(world)).toEqual([]);

    world.model.setScript(sayName);
    expect((await runRiff(world, ['debate', 'run', id, '--no-verdict'])).code).toBe(0);
    const shown = await showDebate(world, id);
    expect(textsOf(shown)).toEqual(['A1', 'Half a thought', 'B1', 'A2', 'B2']);
    expect(shown.entries[2].sessionID).toBe(shown.entries[1].sessionID);
    expect(
      world.model.requests
        .at(-1)
        .history.join()
        .match(/>\nA1\n/g),
    ).toHaveLength(1);
  },
);

test.each(['claude', 'codex'])(
  'after kill -9 on %s the turn comes back, and no agent runs on',
  async (runtime) => {
    const { world, run, id } = await stuckOnB(runtime);
    await eventually(async () => {
      const journals = join(world.riffHome, 'conversations', id, '.run');
      const texts = readdirSync(journals).map((name) => readFileSync(join(journals, name), 'utf8'));
      expect(texts.join()).toContain('ht"');
    });
    run.child.kill('SIGKILL');
    await run.ended;
    expect((await showDebate(world, id)).entries[1]).toMatchObject({
      text: 'Half a thought',
      interrupted: true,
    });
    await eventually(() => expect(world.model.requests[1].aborted).toBe(true));
    if (onLinux) await eventually(() => expect(processesOf(world)).toEqual([]));

    world.model.setScript(sayName);
    await runRiff(world, ['debate', 'run', id, '--no-verdict']);
    expect(textsOf(await showDebate(world, id))).toEqual(['A1', 'Half a thought', 'B1', 'A2', 'B2']);
  },
);

test('a debate running in one terminal is refused in a second, and stopped from it', async () => {
  const { world, run, id } = await stuckOnB('codex');
  const second = await runRiff(world, ['debate', 'run', id, '--json']);
  expect(second).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`process ${run.child.pid}`),
  });
  expect((await runRiff(world, ['debate', 'stop', id])).code).toBe(0);
  expect((await showDebate(world, id)).entries[1]).toMatchObject({ interrupted: true });
  expect((await run.ended).code).toBe(130);
});

test('a refused key pauses with exit 3, and the role can go on with the other runtime', async () => {
  const refusal = { status: 401, error: { type: 'authentication_error', message: 'invalid x-api-key' } };
  const world = await worldWith((request) => (request.api === 'anthropic' ? refusal : sayName(request)));
  const { code, stderr, events } = await runRiff(world, newDebate(...seats(), '--json'));
  const [{ id }] = events();
  expect(code).toBe(3);
  expect(events().at(-1)).toMatchObject({ reason: 'paused', failure: { kind: 'sign-in' } });
  expect(stderr).toMatch(/claude auth login.*--skip.*debate edit/s);

  expect((await runRiff(world, ['debate', 'edit', id, '--role', 'a:Codex'])).code).toBe(0);
  expect((await runRiff(world, ['debate', 'run', id, '--no-verdict'])).code).toBe(0);
  expect(textsOf(await showDebate(world, id))).toEqual(['', 'A1', 'B1', 'A2', 'B2']);
});

test("sessions that the CLIs have lost are rebuilt, with each role's own turns", async () => {
  const world = await worldWith(sayName);
  const [{ id }] = (await runRiff(world, newDebate(...seats(), '--rounds', '1', '--json'))).events();
  rmSync(join(world.home, '.claude', 'projects'), { recursive: true });
  rmSync(join(world.home, '.codex', 'sessions'), { recursive: true });
  expect((await runRiff(world, ['debate', 'run', id, '--more', '1', '--no-verdict'])).code).toBe(0);
  const notice = expect.stringContaining('lost its session');
  expect((await showDebate(world, id)).entries.slice(2)).toMatchObject([
    { text: 'A2', notice },
    { text: 'B2', notice },
  ]);
  expect(world.model.requests.at(-1).prompt).toMatch(/\nA1\n.*\nB1\n.*\nA2\n/s);
});

test('a 2 MB prompt from stdin that starts like a flag is stored whole', async () => {
  const world = await worldWith();
  const prompt = `--help /usage\n${'word '.repeat(420_000)}`;
  const args = ['debate', 'new', '--prompt-file', '-', '--no-start'];
  const { stdout } = await runRiff(world, args, `\ufeff${prompt.replace('\n', '\r\n')}`);
  expect((await showDebate(world, stdout.trim())).conversation.prompt === prompt).toBe(true);
});

test.each([
  [['debate', 'new'], 'The prompt is empty'],
  [['debate', 'new', 'Q', '--role', 'A:gpt'], 'Unknown runtime “gpt”'],
  [['debate', 'new', 'Q', '--role', 'Critic'], 'NAME:RUNTIME'],
  [['debate', 'new', 'Q', '--role', 'A:codex'], 'npm install -g @openai/codex'],
  [['debate', 'new', 'Q', '--folder', 'nowhere'], 'no folder at'],
  [['debate', 'new', 'Q', '--rounds', 'two'], 'whole number'],
  [['debate', 'new', '--prompt-file', 'typo.md'], 'no such file'],
  [['debate', 'show', 'abc'], 'No debate has the id'],
  [['debat'], 'Did you mean debate?'],
])('riff %j exits 2 and says why', async (args, words) => {
  const world = await worldWith(undefined, ['claude']);
  expect(await runRiff(world, args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
  expect(existsSync(join(world.riffHome, 'conversations'))).toBe(false);
});

test.runIf(onLinux)('delete moves a debate to the trash', async () => {
  const world = await worldWith();
  const id = (await runRiff(world, ['debate', 'new', 'Q', '--no-start'])).stdout.trim();
  expect((await runRiff(world, ['debate', 'delete', id])).code).toBe(0);
  expect((await runRiff(world, ['debate', 'list', '--json'])).stdout).toBe('[]\n');
  expect(readdirSync(join(world.home, '.local/share/Trash/files'))).toHaveLength(1);
});

test('with no CLI, doctor says how to install one and the demo still plays', async () => {
  const world = await worldWith(undefined, []);
  expect(await runRiff(world, ['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('npm install -g'),
  });
  const demo = await runRiff(world, ['demo']);
  expect(demo).toMatchObject({ code: 0, stderr: expect.stringContaining('scripted') });
  expect(demo.stdout).toMatch(/Advocate · Scripted.*files\/jobs-table.md/s);
  expect(world.model.requests).toEqual([]);
});
