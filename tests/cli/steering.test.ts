// Steering and verdicts from the built command, on the real CLIs and a scripted model.
import { expect, onTestFinished, test, vi } from 'vitest';
import { createWorld } from '../support/cli-world.ts';
import { isJudgePrompt, judgeAnswer } from '../support/judge-answer.ts';
import { cueOf, runRiff, showDebate, startRiff } from '../support/riff-cli.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
const newDebate = (...more) => [
  'debate',
  'new',
  'Tabs or spaces?',
  '--role',
  'Otter:claude',
  '--role',
  'Heron:codex',
  ...more,
];
const textsOf = ({ entries }) => entries.map(({ text }) => text);

function reply(request) {
  if (isJudgePrompt(request.prompt)) return { text: judgeAnswer(request.prompt) };
  const { name, round } = cueOf(request);
  return { text: `${name} ${round}\n\nSTANCE: same | Tabs`, chunks: 9 };
}

async function worldWith(script) {
  const world = await createWorld({ script });
  onTestFinished(() => world.close());
  return world;
}

test('side-by-side turns print one after another, settle early and end in a verdict', async () => {
  const world = await worldWith(reply);
  const { code, stdout, stderr } = await runRiff(world, newDebate('--order', 'All-at-once', '--rounds', '5'));
  expect(code).toBe(0);
  expect(stdout.match(/^(Otter|Heron) \d$/gm)).toEqual(['Otter 1', 'Heron 1', 'Otter 2', 'Heron 2']);
  expect(stdout).not.toContain('STANCE');
  expect(stdout).toMatch(/→ Nothing new · Tabs.*Verdict.*Use tabs, as Otter says.*\(turn 1\)/s);
  expect(stderr).toMatch(/Settled after round 2 of 5.*In all.*Otter.*\$.*Heron.*Judge/s);
  expect(world.model.requests).toHaveLength(6);
});

test('a second terminal interrupts, pauses, forks, and adds a round after the end', async () => {
  let finishTurn = () => {};
  const hold = new Promise((resolve) => {
    finishTurn = resolve;
  });
  const world = await worldWith((request) =>
    request.prompt.includes('Not that')
      ? { ...reply(request), hold }
      : { text: 'Wrong track', hold: new Promise(() => {}) },
  );
  const run = startRiff(world, newDebate('--rounds', '1', '--json'));
  onTestFinished(() => void run.child.kill('SIGKILL'));
  await eventually(() =>
    expect(
      run
        .events()
        .map(({ text }) => text ?? '')
        .join(''),
    ).toBe('Wrong track'),
  );
  const [{ id }] = run.events();
  expect((await runRiff(world, ['debate', 'say', id, 'Not that', '--interrupt'])).stderr).toContain('Queued');
  await eventually(() => expect(world.model.requests).toHaveLength(2));
  await runRiff(world, ['debate', 'pause', id]);
  finishTurn();
  await run.ended;
  expect(textsOf(await showDebate(world, id))).toEqual(['Wrong track', 'Not that', 'Otter 1']);

  world.model.setScript(reply);
  const fork = (await runRiff(world, ['debate', 'fork', id, '--at', '3'])).stdout.trim();
  await runRiff(world, ['debate', 'run', fork, '--no-verdict']);
  const { events } = await runRiff(world, ['debate', 'say', fork, 'And cost?', '--json']);
  expect(events().slice(-2)).toMatchObject([
    { type: 'verdict', verdict: { throughTurn: 7 } },
    { reason: 'finished' },
  ]);
  expect(textsOf(await showDebate(world, fork)).slice(3)).toEqual([
    'Heron 1',
    'And cost?',
    'Otter 2',
    'Heron 2',
  ]);
});

test('a stale judge model and a budget each exit 3 and name the way on', async () => {
  const missing = { status: 404, error: { type: 'not_found_error', message: 'model: gone' } };
  const world = await worldWith((request) => (isJudgePrompt(request.prompt) ? missing : reply(request)));
  const paused = await runRiff(world, newDebate('--rounds', '1', '--budget', '50tokens', '--json'));
  const [{ id }] = paused.events();
  expect(paused).toMatchObject({ code: 3, stderr: expect.stringMatching(/Budget reached.*--budget/s) });

  await runRiff(world, ['debate', 'edit', id, '--no-budget']);
  expect(await runRiff(world, ['debate', 'run', id])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/No verdict. Unknown model.*riff debate verdict/s),
  });
  world.model.setScript(reply);
  const asked = world.model.requests.length;
  expect(await runRiff(world, ['debate', 'verdict', id])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Use tabs'),
  });
  expect(world.model.requests).toHaveLength(asked + 2);
});
