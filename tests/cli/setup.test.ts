import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownCommand } from '../../src/cli/desktop.ts';
import { createWorld } from '../support/cli-world.ts';
import { runRiff } from '../support/riff-cli.ts';

async function setUp(clis) {
  const world = await createWorld({ clis });
  onTestFinished(world.close);
  const cli = (name: string, ...args: string[]) =>
    spawnSync(join(world.bin, name), ['mcp', ...args], { env: world.env, cwd: world.home, encoding: 'utf8' })
      .stdout;
  return { world, cli };
}

test("setup registers with each real CLI, keeps the user's settings, and can be repeated and undone", async () => {
  const { world, cli } = await setUp(['claude', 'codex', 'copilot']);
  const codexFile = join(world.home, '.codex', 'config.toml');
  appendFileSync(codexFile, '\n# Mine\n[mcp_servers.other]\ncommand = "other"\n');
  cli('claude', 'add', '--scope', 'user', 'other', '--', 'other');
  cli('copilot', 'add', 'other', '--', 'other');
  const outcomes = async (...args: string[]) => {
    const { stdout, code } = await runRiff(world, ['setup', ...args]);
    expect(code, stdout).toBe(0);
    return [...new Set(stdout.match(/(?<=: ).*/g))];
  };

  expect(await outcomes()).toEqual(['registered']);
  expect(cli('claude', 'get', 'riff')).toMatch(/Status: .*Connected/);
  expect(JSON.parse(cli('codex', 'get', 'riff', '--json')).transport.args.slice(1)).toEqual([
    'mcp',
    '--data-dir',
    world.riffHome,
  ]);
  expect(JSON.parse(cli('copilot', 'get', 'riff', '--json')).riff).toMatchObject({
    command: process.execPath,
    enabled: true,
  });
  expect(await outcomes()).toEqual(['already registered']);

  const narrowed = '[mcp_servers.riff]\ndisabled_tools = ["riff_claim_task"]';
  writeFileSync(codexFile, readFileSync(codexFile, 'utf8').replace('[mcp_servers.riff]', narrowed));
  expect(await outcomes('--data-dir', join(world.home, 'moved'))).toEqual(['updated to this copy of Riff']);
  expect(JSON.parse(cli('codex', 'get', 'riff', '--json'))).toMatchObject({
    disabled_tools: ['riff_claim_task'],
    transport: { args: expect.arrayContaining([join(world.home, 'moved')]) },
  });

  expect(await outcomes('--remove')).toEqual(['removed']);
  for (const name of ['claude', 'codex', 'copilot'])
    expect(cli(name, 'list').match(/\b(other|riff)\b/g)).toContain('other');
  expect(readFileSync(codexFile, 'utf8')).toMatch(/model_provider = "mock"[\s\S]*# Mine/);
  expect(await outcomes('--remove')).toEqual(['was not registered']);
}, 180_000);

test("debaters do not get the board's tools from the user's settings", async () => {
  const { world } = await setUp(['claude', 'codex']);
  await runRiff(world, ['setup']);
  expect((await runRiff(world, ['debate', 'new', 'Tabs?', '--rounds', '1', '--no-verdict'])).code).toBe(0);
  expect(world.model.requests.map(({ api }) => api).sort()).toEqual(['anthropic', 'openai']);
  expect(JSON.stringify(world.model.requests.map(({ body }) => body))).not.toMatch(
    /riff_claim_task|A board of tasks/,
  );
});

test('a config that cannot be read is reported and left as it is', async () => {
  const { world } = await setUp(['claude']);
  writeFileSync(join(world.home, '.claude.json'), '{"mcpServers": ');
  expect(await runRiff(world, ['setup', 'claude', 'codex'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Cannot read .*\.claude\.json.*\n.*Codex: not installed/),
  });
  expect(readFileSync(join(world.home, '.claude.json'), 'utf8')).toBe('{"mcpServers": ');
});

test('an AppImage is registered by its own path, which outlasts its mount', () => {
  const launched = {
    execPath: '/mount/riff-desktop',
    execArgv: ['--require', 'child_process', '-e', 'load'],
    argv: ['/mount/riff-desktop', '--no-sandbox', 'setup'],
    env: { APPIMAGE: '/apps/Riff.AppImage' },
    versions: { electron: '45.0.0' },
  };
  expect(ownCommand(['mcp'], launched)).toEqual({
    file: '/apps/Riff.AppImage',
    args: ['--require', 'child_process', '-e', 'load', '--', '--no-sandbox', 'mcp'],
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
});
