import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listDebates } from '../../../src/core/debate/listing.ts';
import { labelOf, nameHider } from '../../../src/core/debate/verdict/blind.ts';
import { copyFixture, fakeStage, scratch } from '../../support/fake-stage.ts';
import { judgeAnswer, turnsBefore } from '../../support/judge-answer.ts';

const debater = ({ name, round }) => `${name} here, round ${round}.\nSTANCE: moved | Position ${round}`;
const isReversed = (prompt) => turnsBefore(prompt)[0].turn !== 1;

async function judged(judge = (call) => judgeAnswer(call.history[0]), setup = {}, needs = {}) {
  const stage = fakeStage((call) => (call.name ? debater(call) : judge(call)), needs);
  const place = await stage.create(['Otter', 'Heron'], { verdict: true, ...setup });
  const view = await stage.run(place);
  return { stage, place, view, judges: () => stage.calls.filter(({ name }) => !name) };
}

test('two fresh sessions judge every turn without names, in both orders, and the names come back', async () => {
  const { stage, place, view, judges } = await judged();
  const prompts = judges().map(({ prompt }) => prompt);
  expect(
    prompts
      .map((prompt) =>
        turnsBefore(prompt)
          .map(({ turn }) => turn)
          .join(),
      )
      .sort(),
  ).toEqual(['1,2,3,4', '2,1,4,3']);
  expect(prompts.join()).not.toMatch(/Otter|Heron|claude/i);
  for (const { history, spec } of judges()) {
    expect(history).toHaveLength(1);
    expect(spec.access).toEqual({
      writeFolder: expect.stringContaining('judge-'),
      readFolders: [],
      webSearch: false,
    });
  }
  const { verdict, usage } = view.judge;
  expect(verdict).toMatchObject({
    agreed: true,
    decision: 'Use tabs, as Otter says.',
    confidence: 'high',
    throughTurn: 4,
  });
  expect(verdict.positions[1]).toMatchObject({ name: 'Heron', opening: 'Position 1', final: 'Position 2' });
  expect(usage.costUSD).toBe(0.02);
  expect(JSON.parse(readFileSync(join(place.folder, 'verdict.json'), 'utf8'))).toEqual(verdict);
  expect(readFileSync(join(place.folder, 'verdict.md'), 'utf8')).toMatch(
    /as Otter says.*\(turn 1\).*Dissent.*Ask the team/s,
  );
  expect(await listDebates(stage.home)).toMatchObject([{ decision: verdict.decision }]);
  expect(stage.closed).toBe(stage.opened);

  await stage.run(place);
  expect(judges()).toHaveLength(2);
});

test('readings that back different positions are too close to call, and both are kept', async () => {
  const { view, place } = await judged(({ prompt }) =>
    judgeAnswer(prompt, isReversed(prompt) ? { backs: ['Speaker B'], decision: 'Use spaces.' } : {}),
  );
  expect(view.judge.verdict).toMatchObject({
    agreed: false,
    decision: 'Too close to call',
    confidence: 'low',
  });
  expect(readFileSync(join(place.folder, 'verdict.md'), 'utf8')).toMatch(/Use tabs.*Use spaces/s);
});

test.each([
  [['Otter', 'Heron', 'Vole'], { agreed: true, confidence: 'medium' }],
  [['Otter', 'Heron'], { agreed: false, confidence: 'low' }],
])('among %j, a reading that backs one and a reading that backs two give %j', async (names, verdict) => {
  const roles = names.map((name) => ({ name, runtime: 'claude', instructions: '' }));
  const second = { backs: ['Speaker B', 'Speaker A'], decision: 'Use both.' };
  const { view, place } = await judged(
    ({ prompt }) => judgeAnswer(prompt, isReversed(prompt) ? second : {}),
    { roles },
  );
  expect(view.judge.verdict).toMatchObject(verdict);
  expect(readFileSync(join(place.folder, 'verdict.md'), 'utf8')).toContain('Use both.');
});

test('a debate that overfills the judge is judged with every turn cut, and says so', async () => {
  const stage = fakeStage(({ name, prompt }) =>
    name
      ? 'word '.repeat(2000)
      : prompt.length > 15_000
        ? { failure: { kind: 'context-full' } }
        : judgeAnswer(prompt),
  );
  const { judge } = await stage.run(await stage.create(['Otter', 'Heron'], { verdict: true }));
  expect(judge.verdict).toMatchObject({ shortened: true, throughTurn: 4 });
  expect(turnsBefore(stage.calls.at(-1).prompt)).toHaveLength(4);
});

test('a verdict that was asked for comes even if that turn fails, and a later answer to everyone outdates one', async () => {
  const stage = fakeStage(async (call) => {
    if (!call.name) return judgeAnswer(call.prompt);
    const nth = stage.calls.filter(({ name }) => name).length;
    if (nth === 2) await stage.debates.say(place, 'And cost?');
    if (nth === 2 || nth === 3) await stage.debates.judge(place);
    return nth === 2 ? { failure: { kind: 'sign-in' } } : undefined;
  });
  const place = await stage.create(['A', 'B'], { rounds: 1, verdict: true });
  const judgedThrough = async () => (await stage.run(place)).judge.verdict.throughTurn;
  expect([await judgedThrough(), await judgedThrough(), await judgedThrough()]).toEqual([3, 4, 5]);
});

test("a judge's missing CLI is named before any turn is paid for", async () => {
  const needs = {
    judgeProfile: async () => ({ runtime: 'codex', prompt: '' }),
    isInstalled: async (runtime) => runtime === 'claude',
  };
  await expect(judged(undefined, {}, needs)).rejects.toThrow('The judge needs the Codex CLI');
});

test('an answer that cites a turn that does not exist is sent back once', async () => {
  const { view, judges } = await judged(({ history }) =>
    history.length === 1
      ? judgeAnswer(history[0], { reasons: [{ text: 'Made up', turns: [99] }] })
      : `Here it is:\n\`\`\`json\n${judgeAnswer(history[0])}\n\`\`\``,
  );
  expect(judges().at(-1).prompt).toContain('there is no turn 99');
  expect(view.judge.verdict.opinions[0].reasons[0].turns).toEqual([1]);
});

test.each([
  ['prose', () => 'Tabs win.', 'no whole JSON object'],
  ['a missing speaker', ({ history }) => judgeAnswer(history[0], { positions: [] }), 'Speaker A is missing'],
  [
    'a stale model',
    () => ({ failure: { kind: 'unknown-model', message: 'No model opus-1' } }),
    'No model opus-1',
  ],
])('a judge that gives %s costs no turn, and is retried alone', async (_, judge, words) => {
  const { stage, place, view } = await judged(judge);
  expect(view).toMatchObject({
    state: { phase: 'finished' },
    judge: { failed: { failure: { message: expect.stringContaining(words) } } },
  });
  Object.assign(stage, { calls: [], reply: ({ prompt }) => judgeAnswer(prompt) });
  await (await stage.debates.judge(place)).ended;
  expect(stage.calls).toHaveLength(2);
  expect(await stage.debates.read(place)).toMatchObject({
    entries: view.entries,
    judge: { failed: undefined, verdict: { agreed: true } },
  });
});

test("the judge's own runtime and model are used", async () => {
  const judgeProfile = async () => ({ runtime: 'codex', model: 'big', prompt: 'Be stern.' });
  const { judges } = await judged(undefined, {}, { judgeProfile });
  expect(judges()[0]).toMatchObject({
    spec: { runtime: 'codex', model: 'big' },
    prompt: expect.stringMatching(/^Be stern/),
  });
});

test('a verdict asked for during a run comes after that turn, and the debate can go on to another', async () => {
  const stage = fakeStage(async (call) => {
    if (call.name === 'B' && call.round === 1) await stage.debates.judge(place);
    return call.name ? undefined : judgeAnswer(call.prompt);
  });
  const place = await stage.create(['A', 'B'], { verdict: true });
  await expect(stage.debates.judge(place)).rejects.toThrow('nothing to judge');
  expect(await stage.run(place)).toMatchObject({
    state: { phase: 'stopped' },
    judge: { verdict: { throughTurn: 2 } },
  });
  expect((await stage.run(place)).judge).toMatchObject({
    verdict: { throughTurn: 4 },
    usage: { inputTokens: 400 },
  });
});

test('nothing is spent on a judge past the budget, with --no-verdict, or on resuming an old finished debate', async () => {
  const { view, judges } = await judged(undefined, { budget: { tokens: 440 } });
  expect([judges(), view.judge.failed.failure.kind]).toEqual([[], 'budget']);

  const stage = fakeStage();
  copyFixture('earlier-app', stage.home);
  const place = await stage.debates.find('7d');
  await stage.run(place, { verdict: 'never' });
  await stage.run(place);
  expect(stage.calls).toHaveLength(1);
});

test('the judge and the other roles are told which citations failed', async () => {
  const support = scratch();
  writeFileSync(join(support, 'a.ts'), 'one\ntwo\n');
  const stage = fakeStage((call) => (call.name ? 'See a.ts:2 and a.ts:40.' : judgeAnswer(call.prompt)));
  const place = await stage.create(['A', 'B'], { rounds: 1, verdict: true, supportFolders: [support] });
  await stage.run(place);
  for (const { prompt } of stage.calls.slice(1)) expect(prompt).toContain('a.ts:40: the file has 2 lines');
  expect(await stage.debates.readCitation(place, 1, 0)).toEqual({
    path: join(support, 'a.ts'),
    firstLine: 1,
    lines: ['one', 'two'],
  });
  rmSync(join(support, 'a.ts'));
  await expect(stage.debates.readCitation(place, 1, 0)).rejects.toThrow('not in this debate');
});

test.each([
  [
    ['Skeptic'],
    'Skeptic is wrong. I told the Skeptic so, and **Skeptic’s** test agrees.',
    'Speaker A is wrong. I told Speaker A so, and **Speaker A’s** test agrees.',
  ],
  [
    ['Skeptic'],
    'As the skeptic says, any skeptic is skeptical.',
    'As Speaker A says, any skeptic is skeptical.',
  ],
  [
    ['For', 'Against'],
    'For example, I am for it. Against that, as For said, we wait.',
    'For example, I am for it. Against that, as Speaker A said, we wait.',
  ],
  [
    ['For', 'Against'],
    'For is right. Against’s point fails. I side with For. @against why?',
    'Speaker A is right. Speaker B’s point fails. I side with Speaker A. Speaker B why?',
  ],
  [['Postgres'], 'Postgres is faster, @Postgres.', 'Postgres is faster, Speaker A.'],
  [
    ['Security'],
    'Security matters, and security costs. Security argues otherwise.',
    'Security matters, and security costs. Speaker A argues otherwise.',
  ],
  [
    ['Owl', 'Owl Treasurer'],
    'I back Owl Treasurer over Owl, said the Owlet.',
    'I back Speaker B over Speaker A, said the Owlet.',
  ],
  [['Critic'], 'See `class Critic` in turn-004.critic.codex.md.', 'See `class Critic` in turn-004.md.'],
  [['懐疑派', 'C++ (old)'], '私は懐疑派に賛成 and C++ (old) too', '私はSpeaker Aに賛成 and Speaker B too'],
  [['A', 'B'], 'A queue is what B wants.', 'A queue is what Speaker B wants.'],
  [
    ['Critic'],
    'I side with the critic on it. The critic overstates. _Critic_ errs. Critic fumes.',
    'I side with Speaker A on it. Speaker A overstates. _Speaker A_ errs. Speaker A fumes.',
  ],
  [
    ['Operator', 'Security'],
    'Mind the operator precedence, and enable Row Level Security.',
    'Mind the operator precedence, and enable Row Level Security.',
  ],
  [
    ['Mysql'],
    "Mysql's locks are coarse, as Mysql concedes.",
    "Mysql's locks are coarse, as Speaker A concedes.",
  ],
  [['Twin', 'Twin'], 'I agree with Twin.', 'I agree with another speaker.'],
])('with roles %j, %j is hidden as %j', (names, text, hidden) => {
  const speakers = names.map((name, seat) => ({ id: `${seat}`, name, label: labelOf(seat) }));
  expect(nameHider(speakers, 'Postgres or MySQL?', text)(text)).toBe(hidden);
});
