import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { contentsOf, scratch } from '../support/fake-stage.ts';

/** Runs the bins themselves, as a shell does. */
function terminal() {
  const user = scratch();
  const home = join(user, 'riff');
  const env = { HOME: user, RIFF_HOME: home, PATH: dirname(process.execPath) };
  const bin =
    (name) =>
    (...args) =>
      execa(fileURLToPath(new URL(`../../out/cli/${name}.js`, import.meta.url)), args, {
        env,
        extendEnv: false,
        cwd: user,
        reject: false,
        stdin: 'ignore',
      });
  const debate = (...args) => bin('riff')('debate', ...args);
  const show = async (id) => JSON.parse((await debate('show', id, '--json')).stdout).conversation;
  return { user, home, riffctl: bin('riffctl'), debate, show };
}

test('riffctl creates a draft, refuses its placeholders, and publishes it once filled in', async () => {
  const { user, home, riffctl, show } = terminal();
  mkdirSync(join(user, 'notes'));
  const draft = join(home, 'drafts/my-plan');
  const created = await riffctl(
    'create',
    'My Plan',
    '2',
    '--prompt',
    'Why?',
    '-r',
    '4',
    '--folder',
    'notes',
    '--support-folder',
    '~/later',
  );
  const files = ['riff.yaml', 'agents/role-1.yaml', 'agents/role-2.yaml'].map((file) => join(draft, file));
  expect(created.stdout.split('\n')).toEqual([
    `Created riff draft: ${draft}`,
    ...files.map((file) => `  ${file}`),
    expect.stringContaining('riffctl publish my-plan'),
  ]);
  expect(await riffctl('publish', 'my plan')).toMatchObject({
    exitCode: 1,
    stderr: `error: ${files[1]}:5: role_prompt: This is still the placeholder. Replace it.`,
  });

  for (const file of files.slice(1)) writeFileSync(file, 'role_prompt: Argue.');
  const published = await riffctl('publish', draft);
  const [id] = readdirSync(join(home, 'conversations'));
  const folder = join(home, 'conversations', id);
  expect(published).toMatchObject({
    exitCode: 0,
    stdout: `Created riff: ${folder}\n  id: ${id}`,
    stderr: expect.stringContaining('later'),
  });
  expect(await show(id)).toMatchObject({
    title: 'My Plan',
    prompt: 'Why?\n',
    maxRounds: 4,
    supportFolders: ['notes', 'later'].map((name) => pathToFileURL(join(user, name)).href),
  });
  expect(JSON.parse(readFileSync(join(home, 'config/recent-conversations.json'), 'utf8'))).toEqual([
    { id, url: `${pathToFileURL(folder)}/` },
  ]);
});

test('--force reads its input before it replaces anything', async () => {
  const { home, riffctl } = terminal();
  await riffctl('create', 'a', '3');
  const question = join(home, 'drafts/a/question.md');
  writeFileSync(question, 'From inside');
  const before = contentsOf(home);
  for (const args of [
    [],
    ['--force', '--prompt-file', 'missing'],
    ['--force', '-r', '0'],
    ['0', '--force'],
    ['--forse'],
  ])
    expect(await riffctl('create', 'a', ...args)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/^error: /),
    });
  expect(contentsOf(home)).toEqual(before);
  await riffctl('create', 'a', '--force', '--prompt-file', question);
  expect(readFileSync(join(home, 'drafts/a/riff.yaml'), 'utf8')).toContain('prompt: |\n    From inside\n');
  expect(readdirSync(join(home, 'drafts/a/agents'))).toEqual(['role-1.yaml']);
});

test('names in any script get folders of their own, under --root', async () => {
  const { user, riffctl } = terminal();
  for (const name of ['计划', '予算', '🦉', '../..'])
    await riffctl('template', 'create', name, '-r', '2', '--root', 'other');
  expect(readdirSync(join(user, 'other/templates'))).toHaveLength(4);
  expect(readdirSync(join(user, 'other/templates/计划'))).toEqual([
    'prompt.md',
    'role-1.yaml',
    'role-2.yaml',
  ]);
  for (const args of [[], ['help'], ['-h']])
    expect(await riffctl(...args)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('  6. ') });
});

test('a debate goes from a template to a saved one, and is found and exported', async () => {
  const { user, riffctl, debate, show } = terminal();
  await riffctl('create', 'launch', '--template', 'pre-mortem', '--prompt', 'Ship the owl?');
  const id = (await riffctl('publish', 'launch')).stdout.split('id: ')[1];
  await debate('save-template', id, 'Mine');
  expect(await debate('save-template', id, 'Mine')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect(JSON.parse((await debate('templates', '--json')).stdout).slice(5)).toMatchObject([
    { id: 'mine' },
    { id: 'drafts/launch' },
  ]);
  const next = (await debate('new', '--template', 'mine', '--rounds', '7', '--no-start')).stdout;
  expect(await show(next)).toMatchObject({
    prompt: 'Ship the owl?\n',
    maxRounds: 7,
    order: 'blind-opening',
    agents: [{ name: 'Engineer' }, {}, {}],
  });
  expect(await debate('new', 'Why?', '--template', 'nope')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('red-team'),
  });

  expect(JSON.parse((await debate('search', 'OWL', 'launch', '--json')).stdout)).toMatchObject([
    { id, turn: 0 },
  ]);
  expect((await debate('export', id)).stdout).toMatch(/^# Launch\n/);
  await debate('export', id, '--output', 'a.html');
  expect(readFileSync(join(user, 'a.html'), 'utf8')).toMatch(/^<!doctype html>/);
  expect((await debate('export', id, '--format', 'pdf')).exitCode).toBe(2);
});
