import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { descendantsOf } from '../../support/processes.ts';
import { clis, put, seat } from './seat.ts';

async function credentialSent({ open, lastRequest }) {
  expect((await open().send('Hi')).failure).toBeUndefined();
  const { headers } = lastRequest();
  return headers['x-api-key'] ?? headers.authorization.replace('Bearer ', '');
}

/** Codex on its built-in provider, pointed at the scripted model. */
async function withKey(runtime) {
  const world = await seat(runtime);
  const { url } = world.model;
  const config = `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}"\nanalytics.enabled = false\n`;
  await put(join(world.home, '.codex/config.toml'), config);
  Object.assign(world.env, { ANTHROPIC_API_KEY: 'stray', OPENAI_API_KEY: 'stray', CODEX_API_KEY: 'stray' });
  return world;
}

async function signIn(world) {
  await world.signInToClaude();
  await put(join(world.home, '.codex/auth.json'), '{"OPENAI_API_KEY":"dummy-sign-in"}');
}

describe.each(clis)('billing on %s', (runtime) => {
  const key = expect.stringMatching(/^The key in \w+_API_KEY$/);

  test('with only a key, the key is used and is not stored', async () => {
    const world = await withKey(runtime);
    expect(await world.runtimes.status(runtime)).toMatchObject({ billing: key, hasBillingChoice: false });
    expect(await credentialSent(world)).toBe('stray');
    expect(existsSync(join(world.home, '.codex/auth.json'))).toBe(false);
  });

  test('with neither, it is signed out until the user signs in', async () => {
    const world = await withKey(runtime);
    for (const name of ['ANTHROPIC', 'OPENAI', 'CODEX']) delete world.env[`${name}_API_KEY`];
    expect(await world.runtimes.status(runtime)).toMatchObject({
      state: 'signed-out',
      problem: expect.stringContaining('login`'),
    });
    expect((await world.open().send('Hi')).failure.kind).toBe('sign-in');
    await signIn(world);
    expect(await world.runtimes.status(runtime)).toMatchObject({ state: 'ready', hasBillingChoice: false });
  });

  test.each([false, true])(
    'a resume never bills the earlier choice (now useApiKey %s)',
    async (useApiKey) => {
      const world = await withKey(runtime);
      await signIn(world);
      world.settings.useApiKey = !useApiKey;
      const session = world.open();
      const { sessionID: resumeID } = await session.send('One');
      await session.close();
      world.settings.useApiKey = useApiKey;
      const resumed = world.open({ resumeID });
      if (runtime === 'claude') {
        expect(await credentialSent({ ...world, open: () => resumed })).toBe(
          useApiKey ? 'stray' : 'dummy-sign-in',
        );
      } else {
        // Codex ties a thread to its provider.
        expect((await resumed.send('Two')).failure.kind).toBe('session-gone');
        expect(world.model.requests).toHaveLength(1);
      }
    },
  );

  test('a sign-in beats a stray key, unless the user chose the key', async () => {
    const world = await withKey(runtime);
    await signIn(world);
    const billing = { claude: 'Your Claude sign-in', codex: 'The key saved by codex login' }[runtime];
    expect(await world.runtimes.status(runtime)).toMatchObject({ billing, hasBillingChoice: true });
    expect(await credentialSent(world)).toBe('dummy-sign-in');

    world.settings.useApiKey = true;
    expect(await world.runtimes.status(runtime)).toMatchObject({ billing: key, hasBillingChoice: true });
    expect(await credentialSent(world)).toBe('stray');
  });
});

describe("the user's Claude settings", () => {
  test('give their key helper, base URL and model, with no secret in any argument', async () => {
    const world = await seat('claude');
    const settings = {
      apiKeyHelper: 'cat key-prefix; echo helper-secret',
      model: 'sonnet',
      env: { ANTHROPIC_BASE_URL: world.model.url },
    };
    await put(join(world.home, '.claude/settings.json'), `\uFEFF${JSON.stringify(settings)}\r\n`);
    await put(join(world.home, 'key-prefix'), 'home-');
    await put(join(world.files, 'key-prefix'), 'planted-');
    delete world.env.ANTHROPIC_API_KEY;
    world.env.ANTHROPIC_BASE_URL += '/wrong?';

    expect((await world.runtimes.status('claude')).billing).toBe('The key from your apiKeyHelper');
    expect((await world.runtimes.models('claude')).find(({ isDefault }) => isDefault).id).toBe('sonnet');
    const session = world.open();
    expect(await credentialSent({ ...world, open: () => session })).toBe('home-helper-secret');
    expect(world.lastRequest().body.model).toContain('sonnet');

    const commands = descendantsOf(process.pid)
      .map(({ command }) => command)
      .join('\n');
    expect(commands).not.toContain('helper-secret');
    const copy = commands.match(/--settings (\S+)/)[1];
    expect(await readFile(copy, 'utf8')).toContain('helper-secret');
    await session.close();
    expect(existsSync(copy)).toBe(false);
  });

  test('give their cloud provider', async () => {
    const world = await seat('claude');
    const env = {
      CLAUDE_CODE_USE_FOUNDRY: 1,
      ANTHROPIC_FOUNDRY_BASE_URL: world.model.url,
      ANTHROPIC_FOUNDRY_API_KEY: 'dummy-cloud',
    };
    await put(join(world.home, '.claude/settings.json'), JSON.stringify({ env }));
    expect(await world.runtimes.status('claude')).toMatchObject({
      billing: 'Your cloud provider (foundry)',
      hasBillingChoice: false,
    });
    expect(await credentialSent(world)).toBe('dummy-cloud');
  });

  test('stop the turn when they cannot be read, without quoting them', async () => {
    const { open, home, model } = await seat('claude');
    const path = await put(join(home, '.claude/settings.json'), '{"env": {"KEY": sk-secret');
    expect((await open().send('Hi')).failure.message).toBe(
      `Claude's settings in ${path} could not be read: not valid JSON.`,
    );
    expect(model.requests).toEqual([]);
  });
});
