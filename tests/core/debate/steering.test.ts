import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { orders } from '../../../src/core/contract/conversation.ts';
import { fillsTurn } from '../../../src/core/contract/entry.ts';
import { fakeStage, said, scratch, untilAborted } from '../../support/fake-stage.ts';

const timesHeard = (stage, name, words) =>
  stage.calls
    .findLast((call) => call.name === name)
    .history.join()
    .split(`\n${words}\n`).length - 1;

/** A debate in which the user does something during one role's turn, the first time that it comes. */
async function meddling(turn, act, names = ['A', 'B'], setup = {}) {
  let acted = false;
  const stage = fakeStage(async (call) => {
    if (acted || `${call.name}${call.round}` !== turn) return;
    acted = true;
    await act(stage.debates, place, call);
  });
  const place = await stage.create(names, setup);
  return { stage, place, ...(await stage.run(place)) };
}

test('a message sent at any moment, in any order, reaches every role exactly once', async () => {
  const moments = fc.record({
    order: fc.constantFrom(...orders),
    turn: fc.constantFrom('A1', 'B1', 'C1', 'A2', 'B2', 'C2'),
    interrupt: fc.boolean(),
  });
  const holds = async ({ order, turn, interrupt }) => {
    const say = async (debates, place, { signal }) => {
      await debates.say(place, 'Mind the budget', interrupt);
      if (interrupt) await untilAborted(signal);
    };
    const { stage, entries, state, queued } = await meddling(turn, say, ['A', 'B', 'C'], { order });
    expect(['A', 'B', 'C'].map((name) => timesHeard(stage, name, 'Mind the budget'))).toEqual([1, 1, 1]);
    const turns = said(entries.filter(fillsTurn));
    expect([new Set(turns).size, turns.length, state.phase, queued]).toEqual([
      state.round * 3,
      state.round * 3,
      'finished',
      [],
    ]);
  };
  await fc.assert(fc.asyncProperty(moments, holds), { seed: 11, numRuns: 25 });
});

test('interrupt and send cuts the turn short, and the same role goes again', async () => {
  const { entries } = await meddling('B1', async (debates, place, { emit, signal }) => {
    emit({ type: 'text', text: 'Wrong track' });
    await debates.say(place, 'Not that', true);
    await untilAborted(signal);
  });
  expect(said(entries)).toEqual(['A1', 'Wrong track', 'Not that', 'B1', 'A2', 'B2']);
});

test('@Role is answered by that role at once, and uses up nobody’s turn', async () => {
  const ask = (debates, place) => debates.say(place, '@ops lead, why?');
  const { entries } = await meddling('Ops1', ask, ['Ops', 'B', 'Ops lead'], { rounds: 1 });
  expect(said(entries)).toEqual(['Ops1', '@ops lead, why?', 'Ops lead1', 'B1', 'Ops lead1']);
  expect(entries.map(({ answers }) => answers)).toEqual([undefined, undefined, 2, undefined, undefined]);
});

test('after the end, a message starts one more round, and @Role one answer', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A', 'B'], { rounds: 1 });
  await stage.run(place);
  await (await stage.debates.say(place, 'And cost?')).ended;
  await (await stage.debates.say(place, '@B sure?')).ended;
  expect(said((await stage.debates.read(place)).entries)).toEqual([
    'A1',
    'B1',
    'And cost?',
    'A2',
    'B2',
    '@B sure?',
    'B2',
  ]);
  await expect(stage.debates.say(place, '@Bob sure?')).rejects.toThrow('@Bob is not a role here. Use @A, @B');
});

test('a message to a stopped debate waits on disk, and is delivered once even if a crash left it behind', async () => {
  const stage = fakeStage();
  const place = await stage.create(['A'], { rounds: 1 });
  for (const text of ['First', 'Second']) expect(await stage.debates.say(place, text)).toBeUndefined();
  expect(said((await fakeStage(undefined, { home: stage.home }).debates.read(place)).queued)).toEqual([
    'First',
    'Second',
  ]);
  const [inbox, kept] = [join(place.folder, 'inbox'), scratch()];
  cpSync(inbox, kept, { recursive: true });
  await stage.run(place);
  cpSync(kept, inbox, { recursive: true });
  expect((await stage.debates.read(place)).queued).toEqual([]);
  expect(said((await stage.run(place, { more: 1 })).entries)).toEqual(['First', 'Second', 'A1', 'A2']);
  expect(readdirSync(inbox)).toEqual([]);
});

test('pause lets the turn finish, and a changed prompt applies from the next', async () => {
  const { stage, place, entries, state, conversation } = await meddling('B1', (debates, place) =>
    debates.runs.request(place, 'pause'),
  );
  expect([said(entries), state.phase]).toEqual([['A1', 'B1'], 'stopped']);
  await stage.debates.update(place, {}, [
    { agentID: conversation.agents[0].id, role: { instructions: 'Be blunt.' } },
  ]);
  await stage.run(place);
  expect(stage.calls[2].prompt).toMatch(/Be blunt.*\nA1\n.*\nB1\n/s);
});

test.each([
  ['blind-opening', ['', '', 'B1', 'A1 A2']],
  ['all-at-once', ['', '', 'B1', 'A1']],
])(
  '%s hides the round’s other replies, and records in seat order with the right files',
  async (order, expected) => {
    const stage = fakeStage(async ({ name, round, spec, emit }) => {
      const target = join(spec.access.writeFolder, `${name}${round}.md`);
      emit({ type: 'tool', tool: { id: 'w', kind: 'write', target, status: 'done' } });
      const recorder = stage.debates.runs.recorderOf(place.folder);
      if (name === 'A' && round === 1)
        await vi.waitFor(() => expect(recorder.snapshot().live[1].done).toBe(true));
    });
    const place = await stage.create(['A', 'B'], { order });
    const { entries } = await stage.run(place);
    expect(said(entries)).toEqual(['A1', 'B1', 'A2', 'B2']);
    expect(entries.map(({ attachments }) => attachments)).toEqual(
      said(entries).map((text) => [{ path: `files/${text}.md` }]),
    );
    const heard = (turn) =>
      stage.calls.find(({ name, round }) => `${name}${round}` === turn).prompt.match(/^[AB]\d$/gm) ?? [];
    expect(said(entries).map((turn) => heard(turn).join(' '))).toEqual(expected);
  },
);

test('a role that failed in a blind round is still blind when it retries, and hears the rest afterwards', async () => {
  const stage = fakeStage(({ name }) => (name === 'A' ? { failure: { kind: 'sign-in' } } : undefined));
  const place = await stage.create(['A', 'B'], { order: 'blind-opening' });
  expect((await stage.run(place)).state.phase).toBe('paused');
  stage.reply = undefined;
  await stage.run(place);
  expect(stage.calls[2]).toMatchObject({
    name: 'A',
    round: 1,
    prompt: expect.not.stringContaining('\nB1\n'),
  });
  expect(timesHeard(stage, 'A', 'B1')).toBe(1);
});

const withStances =
  (shifts) =>
  ({ name, round }) => {
    const shift = shifts[`${name}${round}`] ?? 'same';
    return shift === 'none' ? 'No line.' : `Words.\n\nSTANCE: ${shift} | Tabs`;
  };

test.each([
  [{}, {}, 2],
  [{ B2: 'moved' }, {}, 3],
  [{ A2: 'added' }, {}, 3],
  [{ A2: 'none', B3: 'none' }, {}, 4],
  [{}, { stopEarly: false }, 5],
])('with stances %j and %j, five rounds end after round %i', async (shifts, setup, last) => {
  const stage = fakeStage(withStances(shifts));
  const { state, entries } = await stage.run(await stage.create(['A', 'B'], { rounds: 5, ...setup }));
  expect(state).toMatchObject({ phase: 'finished', round: last, settled: last < 5 });
  expect(stage.calls).toHaveLength(last * 2);
  expect(entries[0]).toMatchObject({ text: 'Words.', stance: { shift: 'added', position: 'Tabs' } });
});

test('one more round after an early end is one round', async () => {
  const stage = fakeStage(withStances({ A3: 'moved' }));
  const place = await stage.create(['A'], { rounds: 9 });
  await stage.run(place);
  expect((await stage.run(place, { more: 1 })).state).toMatchObject({ phase: 'finished', round: 3 });
});

test.each([[{ usd: 0.025 }], [{ tokens: 300 }]])(
  'a budget of %j pauses the debate until it is raised',
  async (budget) => {
    const stage = fakeStage();
    const place = await stage.create(['A', 'B'], { budget });
    await stage.run(place);
    expect(await stage.run(place)).toMatchObject({
      entries: { length: 3 },
      state: { phase: 'paused', failure: { kind: 'budget' } },
    });
    await stage.debates.update(place, { budget: {} });
    expect((await stage.run(place)).state.phase).toBe('finished');
  },
);

test('a budget that could never be reached is refused', async () => {
  const roles = [{ name: 'A', runtime: 'codex', instructions: '' }];
  await expect(fakeStage().create([], { roles, budget: { usd: 1 } })).rejects.toThrow('in tokens');
});

test('a fork goes on from its turn in sessions of its own, without what came later', async () => {
  const stage = fakeStage(({ name, round, spec, emit }) => {
    const target = join(spec.access.writeFolder, `${name}${round}.md`);
    writeFileSync(target, 'Notes');
    emit({ type: 'tool', tool: { id: 'w', kind: 'write', target, status: 'done' } });
  });
  const place = await stage.create();
  const parent = await stage.run(place);
  const fork = await stage.debates.fork(place, 1);
  expect(await stage.debates.read(fork)).toMatchObject({
    entries: [{ text: 'A1' }],
    artifacts: [{ path: 'files/A1.md' }],
  });
  expect(said((await stage.run(fork)).entries)).toEqual(['A1', 'B1', 'A2', 'B2']);
  expect(stage.calls[4].history).toHaveLength(1);
  expect(await stage.debates.read(place)).toEqual(parent);

  expect(await stage.debates.read(await stage.debates.fork(place))).toMatchObject({
    entries: [],
    artifacts: [],
    state: { phase: 'ready' },
  });
  await expect(stage.debates.fork(place, 9)).rejects.toThrow('There is no turn 9');
});

test('a message after an early end starts one round, not all that were left', async () => {
  const stage = fakeStage(withStances({ A3: 'added', A4: 'added' }));
  const place = await stage.create(['A'], { rounds: 9 });
  await stage.run(place);
  expect((await (await stage.debates.say(place, 'And cost?')).ended).state).toMatchObject({
    phase: 'finished',
    round: 3,
  });
});

test('a folder or web search that is taken away during a run is gone from the next turn', async () => {
  const revoke = (debates, place) => debates.update(place, { supportFolders: [], webSearch: false });
  const { stage } = await meddling('A1', revoke, ['A', 'B'], {
    supportFolders: [scratch()],
    webSearch: true,
  });
  expect(stage.calls.map(({ spec: { access } }) => [access.readFolders.length, access.webSearch])).toEqual([
    [1, true],
    [0, false],
    [0, false],
    [0, false],
  ]);
});
