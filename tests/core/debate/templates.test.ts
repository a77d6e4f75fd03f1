import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultRoles, newDebateSchema } from '../../../src/core/contract/new-debate.ts';
import { createDraft, readDraft } from '../../../src/core/debate/templates/drafts.ts';
import { findTemplate, listTemplates, saveTemplate } from '../../../src/core/debate/templates/templates.ts';
import { fakeStage, scratch } from '../../support/fake-stage.ts';

function homeWith(files = {}, installed = ['claude', 'codex', 'gemini']) {
  const home = scratch();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return {
    home,
    env: { HOME: '/home/me' },
    runtimes: { locate: async (runtime) => installed.includes(runtime) },
  };
}

async function draftOf(draft: string, role = 'role_prompt: Argue.') {
  const { home, env } = homeWith({ 'my-draft/riff.yaml': draft, 'my-draft/agents/role-1.yaml': role });
  return readDraft(join(home, 'my-draft/riff.yaml'), env);
}

test('built-in templates are complete, and alternate between the installed CLIs', async () => {
  const { templates, problems } = await listTemplates(homeWith());
  expect(problems).toEqual([]);
  expect(templates.map(({ debate }) => debate.roles.length)).toEqual([2, 3, 3, 4, 3]);
  for (const { debate } of templates) newDebateSchema.parse({ ...debate, prompt: 'Why?' });
  expect(templates[0].debate.roles).toEqual(defaultRoles(['claude', 'codex']));
  const seats = async (needs) =>
    (await findTemplate(needs, 'Pre mortem')).debate.roles.map(({ runtime }) => runtime);
  expect(await seats(homeWith())).toEqual(['claude', 'codex', 'claude']);
  expect(await seats(homeWith({}, ['codex']))).toEqual(['codex', 'codex', 'codex']);
});

test("a user's template wins, and a broken one is reported beside the rest", async () => {
  const needs = homeWith({
    'templates/Council/role-10.yaml': 'name: Last\nrole_prompt: b',
    'templates/Council/role-2.yaml': 'name: First\nrole_prompt: a',
    'templates/broken/role-1.yaml': 'name: A\nruntime: clod\nrole_prompt: a',
    'drafts/d/riff.yaml': 'prompt: Why?',
    'drafts/d/agents/role-1.yaml': 'role_prompt: a',
  });
  const { templates, problems } = await listTemplates(needs);
  expect(templates.slice(4).map(({ id }) => id)).toEqual(['Council', 'drafts/d']);
  expect((await findTemplate(needs, 'council')).debate.roles).toMatchObject([
    { name: 'First' },
    { name: 'Last' },
  ]);
  expect(problems).toEqual([expect.stringContaining('role-1.yaml:2: runtime: Unknown runtime “clod”')]);
});

test('a saved debate comes back as it was, and replaces nothing unasked', async () => {
  const stage = fakeStage();
  const { conversation } = await stage.debates.read(
    await stage.create(['No', '1.10'], { order: 'all-at-once' }),
  );
  const needs = homeWith();
  const { template } = await saveTemplate(needs, conversation, 'Мой совет');
  expect(template).toMatchObject({
    id: 'мой-совет',
    name: 'Мой совет',
    debate: {
      prompt: 'Tabs or spaces?\n',
      rounds: 2,
      order: 'all-at-once',
      roles: [{ name: 'No' }, { name: '1.10' }],
    },
  });
  await expect(saveTemplate(needs, conversation, 'мой совет')).rejects.toMatchObject({ code: 'CONFLICT' });
  const replaced = await saveTemplate(
    needs,
    { ...conversation, agents: conversation.agents.slice(1) },
    'мой совет',
    true,
  );
  expect(replaced.template.debate.roles).toHaveLength(1);
});

test('a draft works as people type it', async () => {
  const draft = await draftOf(
    '\ufeffTitle: 1.10\r\nprompt: |\r\n  One\r\n  Two\r\nrounds: "3"\r\nsupport_folders:\r\n- ~\r\n- ~/a b\r\n-\r\n- notes\r\nagents: null\r\n',
    'name: no\nruntime: Codex\nmodel: Default\nreasoning: ~\nrole_prompt: 2026-01-01',
  );
  expect(draft).toEqual({
    title: '1.10',
    prompt: 'One\nTwo\n',
    rounds: 3,
    supportFolders: ['/home/me', '/home/me/a b', expect.stringMatching(/my-draft\/notes$/)],
    roles: [{ name: 'no', runtime: 'codex', instructions: '2026-01-01' }],
  });
  expect(await draftOf('prompt: a\nrounds: 0')).toMatchObject({
    title: 'My Draft',
    rounds: 10,
    roles: [{ name: 'Role 1', runtime: 'claude' }],
  });
});

const laughs = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join(
  '\n',
);

test.each([
  ['title: a\npromt: b', 'riff.yaml:2: promt: Unknown key'],
  ['prompt: a\nrounds: 2.5', 'riff.yaml:2: rounds: “2.5” is not a whole number'],
  ['prompt: a\nPrompt: b', 'riff.yaml:2: prompt: It is given twice'],
  ['title: a\nprompt: " "', 'riff.yaml:2: prompt: It is missing or blank'],
  ['rounds: 2\nprompt: Choose: a or b', 'riff.yaml:2: prompt: '],
  ['prompt: Is issue #12 a bug?', 'riff.yaml:1: prompt: YAML drops “#12 a bug?”'],
  [
    'prompt: a\nagents:\n  - role_file: ../x.yaml',
    'riff.yaml:3: role_file: “../x.yaml” must be a path inside',
  ],
  ['prompt: a\nagents:\n  - role_file: x.yaml', 'riff.yaml:3: role_file: There is no file'],
  ['project: shop\ntasks: []', "a repository's riff.yaml"],
  ['```yaml\nprompt: a\n```', 'riff.yaml:1: This is a Markdown code fence'],
  ['rounds: 2\nprompt:\u00a0a', 'riff.yaml:2: This line has a no-break space'],
  ['Just a question', 'riff.yaml:1: Expected `key: value` lines'],
  [`k: &a0 x\n${laughs}`, 'alias count'],
  [`prompt: ${'['.repeat(100_000)}`, 'nested'],
  [`prompt:\n  ${'- '.repeat(100_000)}a`, 'nested'],
  [`prompt: ${'a'.repeat(2 ** 20)}`, 'is over 1 MB'],
])('a faulty draft is refused with its cause (%#)', async (draft, message) => {
  await expect(draftOf(draft)).rejects.toMatchObject({
    code: 'INVALID',
    message: expect.stringContaining(message),
  });
});

test('any prompt survives being written to a draft', async () => {
  const { home, env } = homeWith();
  const prompts = fc
    .string({ unit: fc.constantFrom(...' \n\t#:-"\'|>~a🦉\\&*[', 'null'), maxLength: 12 })
    .filter((text) => text.trim());
  await fc.assert(
    fc.asyncProperty(prompts, async (prompt) => {
      const { folder } = await createDraft(
        home,
        'a',
        { prompt, title: prompt, roles: defaultRoles([]) },
        true,
      );
      expect(await readDraft(join(folder, 'riff.yaml'), env)).toMatchObject({
        title: prompt.trim(),
        prompt: prompt.replace(/\n?$/, '\n'),
      });
    }),
    { seed: 3, numRuns: 50 },
  );
});
