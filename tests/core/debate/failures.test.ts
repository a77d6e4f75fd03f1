import { expect, test, vi } from 'vitest';
import { fakeStage, said, untilAborted } from '../../support/fake-stage.ts';

/** Role B fails this many times, after a few words. */
function failing(failure, times = Infinity) {
  let failed = 0;
  return ({ name, emit }) => {
    if (name !== 'B' || failed++ >= times) return;
    emit({ type: 'text', text: 'Doomed words' });
    return { failure };
  };
}

test.each(['overload', 'crash', 'silence'])(
  '%s is retried after a countdown, and the reply replaced',
  async (kind) => {
    const stage = fakeStage(failing({ kind }, 1));
    const place = await stage.create();
    const events = [];
    stage.debates.runs.listen(place.folder, (change) => change?.event && events.push(change.event));
    const { entries } = await stage.run(place);
    expect(said(entries)).toEqual(['A1', 'B1', 'A2', 'B2']);
    expect(events.slice(1, 6).map(({ type }) => type)).toEqual(['text', 'wait', 'wait', 'restart', 'text']);
    expect(events[2].wait.until).toBeDefined();
    expect(entries[1].usage.inputTokens).toBe(200);
    expect(stage.calls[2].history.join().match(/\nA1\n/g)).toHaveLength(1);
  },
);

test('trouble that does not pass pauses the debate after a few tries', async () => {
  const stage = fakeStage(failing({ kind: 'overload' }));
  const { state } = await stage.run(await stage.create());
  expect(state).toMatchObject({ phase: 'paused', failure: { kind: 'overload' } });
  expect(stage.waits).toHaveLength(3);
});

test.each(['sign-in', 'usage-limit', 'unknown-model', 'too-old'])(
  '%s pauses at once, and costs no turn',
  async (kind) => {
    const stage = fakeStage(failing({ kind }, 1));
    const place = await stage.create();
    const paused = await stage.run(place);
    expect(paused.state).toMatchObject({
      phase: 'paused',
      speakerID: paused.conversation.agents[1].id,
      failure: { kind },
    });
    expect(stage.waits).toEqual([]);
    expect(stage.closed).toBe(stage.opened);

    const { entries } = await stage.run(place);
    expect(said(entries.filter(({ error }) => !error))).toEqual(['A1', 'B1', 'A2', 'B2']);
    expect(stage.calls.map(({ prompt }) => prompt).join()).not.toMatch(/Doomed|It broke/);
  },
);

test('a usage limit is waited out only when the user has asked for that', async () => {
  const failure = { kind: 'usage-limit', resetsAt: new Date(Date.now() + 3_600_000).toISOString() };
  const cautious = fakeStage(failing(failure, 1));
  expect((await cautious.run(await cautious.create())).state).toMatchObject({ phase: 'paused', failure });

  const runSettings = async () => ({ basePrompt: '', resumeAfterLimit: true });
  const patient = fakeStage(failing(failure, 1), { runSettings });
  expect((await patient.run(await patient.create())).state.phase).toBe('finished');
  expect(patient.waits[0]).toBeGreaterThan(3_500_000);
});

test('stop ends a countdown', async () => {
  const waitUntil = vi.fn((_, signal) => untilAborted(signal));
  const stage = fakeStage(failing({ kind: 'overload' }), { clock: { now: Date.now, waitUntil } });
  const place = await stage.create();
  await stage.debates.start(place);
  await vi.waitFor(() => expect(waitUntil).toHaveBeenCalled());
  await stage.debates.runs.stop(place);
  expect((await stage.debates.read(place)).entries[1]).toMatchObject({
    interrupted: true,
    text: 'Doomed words',
  });
});

test('a failed turn can be skipped', async () => {
  const stage = fakeStage(failing({ kind: 'sign-in' }, 1));
  const place = await stage.create();
  await stage.run(place);
  const { entries, state } = await stage.run(place, { skip: true });
  expect(entries.slice(2)).toMatchObject([
    { speakerName: 'B', skipped: true },
    { text: 'A2' },
    { text: 'B2' },
  ]);
  expect(state.phase).toBe('finished');
});

test("another runtime takes the role over with the transcript, and without the old vendor's model", async () => {
  const stage = fakeStage(({ round, spec }) =>
    round === 2 && spec.runtime === 'claude' ? { failure: { kind: 'usage-limit' } } : undefined,
  );
  const place = await stage.create([], {
    roles: [{ name: 'A', runtime: 'claude', model: 'opus', instructions: '' }],
  });
  const { conversation } = await stage.run(place);
  await stage.debates.update(place, {}, [{ agentID: conversation.agents[0].id, role: { runtime: 'codex' } }]);
  expect((await stage.run(place)).entries.at(-1)).toMatchObject({ text: 'A2', runtime: 'codex' });
  const { spec, history } = stage.calls.at(-1);
  expect(spec).toMatchObject({ model: undefined, resumeID: undefined });
  expect(history[0]).toContain('\nA1\n');
});

test('another model goes on with the same session', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A'], { rounds: 1 });
  const { conversation } = await stage.run(place);
  await stage.debates.update(place, {}, [{ agentID: conversation.agents[0].id, role: { model: 'haiku' } }]);
  await stage.run(place, { more: 1 });
  expect(stage.calls[1].spec).toMatchObject({ model: 'haiku', resumeID: stage.calls[0].sessionID });
});

test('a lost session is rebuilt from the transcript, own turns included, and the chat says so', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A', 'B'], { rounds: 1 });
  await stage.run(place);
  stage.sessions.clear();
  const { entries } = await stage.run(place, { more: 1 });
  expect(said(entries)).toEqual(['A1', 'B1', 'A2', 'B2']);
  expect(entries[2].notice).toContain('lost its session');
  expect(stage.calls[2].prompt).toMatch(/Tabs or spaces.*yours="true">\nA1\n.*\nB1\n/s);
});

test('an overfull session is rebuilt with as many of the latest turns as fit', async () => {
  const stage = fakeStage(({ name, round, history }) =>
    history.join().length > 30_000
      ? { failure: { kind: 'context-full' } }
      : `${name}${round} ${'x'.repeat(8_000)}`,
  );
  const { entries, state } = await stage.run(await stage.create(['A', 'B'], { rounds: 5 }));
  expect(state.phase).toBe('finished');
  expect(entries).toHaveLength(10);
  expect(entries.at(-1).notice).toMatch(/context was full.*oldest turns/);
  expect(stage.calls.at(-1).prompt).toMatch(/Tabs or spaces.*left out.*\nA5 /s);
});

test('a question that can never fit pauses without a loop', async () => {
  const stage = fakeStage(() => ({ failure: { kind: 'context-full' } }));
  expect((await stage.run(await stage.create())).state).toMatchObject({ failure: { kind: 'context-full' } });
  expect(stage.calls).toHaveLength(1);
});
