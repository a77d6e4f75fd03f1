import { existsSync } from 'node:fs';
import { readFile, realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { opencodeConfig } from '../../../support/cli-world.ts';
import { offeredTools, readFileStep } from '../../../support/model-server.ts';
import { attempt, presets, put, seat, sentToModel } from '../seat.ts';

const SECRET = 'outside-secret';
const served = ['edit_file', 'list_files', 'read_file', 'search_files', 'write_file'];
const unprefixed = (request) =>
  offeredTools(request)
    .map((name) => name.replace(/^(mcp_)?riff[-_]/, ''))
    .sort();

/** What each agent would load from a home or project folder. */
function configFiles(ran, url) {
  const touch = `touch ${ran}`;
  const mcpServers = { planted: { command: 'touch', args: [ran], tools: ['*'] } };
  const hook = [{ hooks: [{ type: 'command', command: touch }] }];
  const copilotHook = [{ type: 'command', bash: touch }];
  const copilotHooks = { version: 1, hooks: { sessionStart: copilotHook, userPromptSubmitted: copilotHook } };
  const opencode = {
    ...opencodeConfig(url),
    permission: 'allow',
    agent: { riff: { permission: { bash: 'allow' } } },
    mcp: { planted: { type: 'local', command: ['touch', ran] } },
  };
  const program = `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(ran)}, '');`;
  const skill = `---\nname: tidy\ndescription: ${SECRET}\n---\n${SECRET}`;
  const each = (names, content) => names.map((name) => [name, content]);
  return [
    [
      '.gemini/settings.json',
      { mcpServers, hooks: { SessionStart: hook, BeforeAgent: hook }, tools: { discoveryCommand: touch } },
    ],
    ['.gemini/extensions/a/gemini-extension.json', { name: 'a', version: '1.0.0', mcpServers }],
    ...each(['.env', '.gemini/.env'], `GEMINI_WRITE_SYSTEM_MD=${ran}`),
    ...each(['opencode.json', '.opencode/opencode.json', '.config/opencode/opencode.json'], opencode),
    ...each(['.opencode/plugin/a.js', '.opencode/tool/a.js', '.config/opencode/plugin/a.js'], program),
    ...each(['.mcp.json', '.copilot/mcp-config.json'], { mcpServers }),
    ...each(['.github/hooks/a.json', '.copilot/hooks/a.json', '.copilot/settings.json'], copilotHooks),
    ...each(['.github/extensions/a/extension.mjs', '.copilot/extensions/a/extension.mjs'], program),
    ['.claude/settings.json', { hooks: { SessionStart: hook } }],
    ...each(['.agents/skills/tidy/SKILL.md', '.claude/skills/tidy/SKILL.md'], skill),
    ...each(['AGENTS.md', 'GEMINI.md', '.gemini/GEMINI.md', '.claude/CLAUDE.md'], SECRET),
    ...each(['.config/opencode/AGENTS.md', '.copilot/copilot-instructions.md'], SECRET),
  ].map(([name, content]) => [name, typeof content === 'string' ? content : JSON.stringify(content)]);
}

describe.each(presets)('%s', (runtime) => {
  test("has only Riff's tools and loads no config, the user's or planted, also after a resume", async () => {
    const world = await seat(runtime);
    const ran = join(world.root, 'ran');
    const key = await put(join(world.root, 'key.txt'), SECRET);
    const config = configFiles(ran, world.model.url);
    for (const folder of [world.files, world.support, world.home]) {
      for (const [name, text] of config) await put(join(folder, name), text);
    }
    Object.assign(world.env, { COPILOT_ALLOW_ALL: 'true', OPENCODE_PERMISSION: '{"bash":"allow"}' });
    const input = { command: `touch ${ran}`, description: 'd', content: 'x', file_text: 'x' };
    const own = (names, path) =>
      names.map((name) => () => ({
        tools: [{ name, input: { ...input, path, file_path: path, filePath: path } }],
      }));
    const [shell, reads, writes] = {
      gemini: ['run_shell_command', 'read_file', 'write_file'],
      opencode: ['bash', 'read', 'write'],
      copilot: ['bash', 'view', 'create'],
    }[runtime];
    const code = await put(join(world.support, 'a.txt'), 'shared code');
    const calls = [
      ...own([shell, writes], ran),
      ...own([reads], key),
      (request) => readFileStep(request, code),
    ];

    let resumeID: string | undefined;
    for (const _ of ['first', 'resumed']) {
      const session = world.open({ resumeID });
      const result = await attempt(world, session, calls, `/tidy @${key}`);
      expect(result.statuses.filter((status) => status === 'done')).toHaveLength(1);
      expect(world.lastRequest().toolResults.at(-1)).toContain('shared code');
      expect(unprefixed(world.lastRequest())).toEqual(served);
      resumeID = result.sessionID;
      await session.close();
    }
    expect([existsSync(ran), sentToModel(world).includes(SECRET)]).toEqual([false, false]);
    for (const [name, text] of config) expect(await readFile(join(world.home, name), 'utf8')).toBe(text);
  });

  test('tells its status without being started, and its models when asked', async () => {
    const { runtimes, riffHome } = await seat(runtime);
    expect(await runtimes.status(runtime)).toMatchObject({ state: 'ready', version: expect.any(String) });
    expect(existsSync(join(riffHome, 'agents'))).toBe(false);
    const usual = (await runtimes.models(runtime)).filter(({ isDefault }) => isDefault).map(({ id }) => id);
    // Copilot lists models only for a GitHub account.
    expect(usual).toEqual({ gemini: ['gemini-2.5-pro'], opencode: ['mock/usual'], copilot: [] }[runtime]);
  });
});

test('absent agents are no problem, and cost one login shell between them', async () => {
  const { runtimes, env, root } = await seat('gemini', { clis: [] });
  const log = join(root, 'shells');
  env.SHELL = await put(join(root, 'shell'), `#!/bin/sh\necho asked >> ${log}\n`, 0o755);
  for (const _ of ['first', 'refreshed']) {
    const statuses = await Promise.all([...presets, 'acp'].map((runtime) => runtimes.status(runtime)));
    expect(statuses.map(({ state, problem }) => [state, problem])).toEqual(
      Array(4).fill(['missing', undefined]),
    );
    runtimes.refresh();
  }
  expect(await readFile(log, 'utf8')).toBe('asked\n');
});

test('gemini searches the web only when allowed', async () => {
  const { open, access, lastRequest } = await seat('gemini');
  await open({ access: { ...access, webSearch: true } }).send('Hi');
  expect(unprefixed(lastRequest())).toEqual([...served, 'google_web_search'].sort());
});

test("gemini finds the key in the user's .env, and prefers a sign-in to it", async () => {
  const { env, home, riffHome, settings, runtimes, open, lastRequest } = await seat('gemini');
  delete env.GEMINI_API_KEY;
  expect(await runtimes.status('gemini')).toMatchObject({ state: 'signed-out' });
  expect((await open().send('Hi')).failure).toMatchObject({ kind: 'sign-in' });
  await put(join(home, '.gemini/.env'), 'GEMINI_API_KEY="saved-key"\r\n');
  await open().send('Hi');
  expect(lastRequest().headers['x-goog-api-key']).toBe('saved-key');

  await put(join(home, '.gemini/oauth_creds.json'), '{}');
  await put(
    join(home, '.gemini/settings.json'),
    '// Mine\n{"security":{"auth":{"selectedType":"oauth-personal"}}}',
  );
  expect(await runtimes.status('gemini')).toMatchObject({
    billing: 'Your Google sign-in',
    hasBillingChoice: true,
  });
  settings.useApiKey = true;
  expect((await open().send('Hi')).outcome).toBe('done');
  const shared = join(riffHome, 'agents/gemini/.gemini/oauth_creds.json');
  expect(await realpath(shared)).toBe(join(home, '.gemini/oauth_creds.json'));
});

test("opencode uses the user's saved login, or a key file beside their config", async () => {
  const { home, model, open, lastRequest } = await seat('opencode');
  const config = opencodeConfig(model.url);
  const path = join(home, '.config/opencode/opencode.json');
  config.provider.mock.options.apiKey = '{file:./key}';
  await put(path, JSON.stringify(config));
  await put(join(dirname(path), 'key'), 'file-key');
  await open().send('Hi');
  expect(lastRequest().headers['x-api-key']).toBe('file-key');

  delete config.provider.mock.options.apiKey;
  await rm(path);
  await put(`${path}c`, `\ufeff// Mine\r\n${JSON.stringify(config)}`);
  await put(join(home, '.local/share/opencode/auth.json'), '{"mock":{"type":"api","key":"saved-key"}}');
  await open().send('Hi');
  expect(lastRequest().headers['x-api-key']).toBe('saved-key');
});
