import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { quote } from 'shell-quote';
import { describe, expect, test } from 'vitest';
import { parseCommandLine } from '../../../../src/core/agents/acp/command-line.ts';
import { startToolServer } from '../../../../src/core/agents/acp/tool-server.ts';
import { writeFileStep } from '../../../support/model-server.ts';
import { descendantsOf, survivors } from '../../../support/processes.ts';
import { attempt, put, seat } from '../seat.ts';

const hasSandbox = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0;

async function scripted() {
  const world = await seat('acp', { clis: [] });
  const source = await readFile(new URL('scripted-agent.js', import.meta.url), 'utf8');
  const agent = await put(join(world.root, 'my agent.mjs'), source);
  world.settings.acpCommand = `KEY=$MOCK_API_KEY node "${agent}"`;
  const key = await put(join(world.home, 'key.txt'), 'secret');
  const code = await put(join(world.support, 'code.txt'), 'one\ntwo\nthree\n');
  await symlink(world.home, join(world.files, 'way-out'));
  const session = world.open();
  const ask = async (order) => JSON.parse((await session.send(JSON.stringify(order))).text);
  return { ...world, key, code, session, ask };
}

describe.skipIf(!hasSandbox)('a custom agent', () => {
  test("sees only the debate's folders and the variables it is given, and can change nothing", async () => {
    const { ask, key, code, files, support, home, riffHome, session } = await scripted();
    const shell = (line) => ask({ shell: line });
    expect(await shell(quote(['cat', key, join(files, 'way-out/key.txt'), code]))).toBe('one\ntwo\nthree\n');
    expect(await shell('echo $KEY $MOCK_API_KEY $ANTHROPIC_API_KEY')).toBe('dummy-openai-key\n');
    await shell(quote(['touch', ...[files, support, home, riffHome].map((folder) => join(folder, 'new'))]));
    expect([files, support, home, riffHome].filter((folder) => existsSync(join(folder, 'new')))).toEqual([]);

    const ownHome = (await shell('setsid sleep 300 >/dev/null 2>&1 & echo $HOME')).trim();
    const processes = descendantsOf(process.pid);
    expect(processes.map(({ command }) => command).join()).toContain('sleep 300');
    await session.close();
    await expect.poll(() => survivors(processes)).toEqual([]);
    expect(existsSync(ownHome)).toBe(false);
  });

  test('is served files and permissions within its bounds, and no terminal', async () => {
    const { ask, key, code, files, support, home, session } = await scripted();
    const outside = [key, join(files, 'way-out/key.txt'), `${files}/../../../../key.txt`];
    const read = (path, range?) => ask({ method: 'fs/read_text_file', params: { path, ...range } });
    const write = (path) => ({ method: 'fs/write_text_file', params: { path, content: 'x' } });
    const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, optionId: kind }));
    async function permit(kind, ...paths) {
      const toolCall = { toolCallId: 'a', kind, locations: paths.map((path) => ({ path })) };
      return (await ask({ method: 'session/request_permission', params: { toolCall, options } })).outcome
        .optionId;
    }

    const mine = join(files, 'a.md');
    expect(await read(code, { line: 2, limit: 1 })).toEqual({ content: 'two\n' });
    const { tools } = await session.send(JSON.stringify(write(mine)));
    expect(tools).toMatchObject([{ kind: 'write', target: mine, status: 'done' }]);
    expect([await permit('read', code), await permit('edit', mine)]).toEqual(['allow_once', 'allow_once']);
    for (const path of outside) {
      expect([await read(path), await permit('read', code, path)]).toEqual(['refused', 'reject_once']);
    }
    for (const path of [...outside, code, join(files, '.gemini/settings.json')]) {
      expect([await ask(write(path)), await permit('edit', path)]).toEqual(['refused', 'reject_once']);
    }
    for (const kind of ['execute', 'fetch', 'delete', 'other'])
      expect(await permit(kind, mine)).toBe('reject_once');
    expect(await permit('read')).toBe('reject_once');
    expect(await ask({ method: 'terminal/create', params: { command: 'true' } })).toBe('refused');
    expect([await readFile(join(home, 'key.txt'), 'utf8'), await readdir(support)]).toEqual([
      'secret',
      ['code.txt'],
    ]);
  });

  test('can be a real one, set up in its own home', async () => {
    const world = await seat('acp', { clis: ['gemini'] });
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      tools: { useRipgrep: false },
    };
    await put(join(world.riffHome, 'agents/acp/.gemini/settings.json'), JSON.stringify(settings));
    world.settings.acpCommand = `GEMINI_API_KEY=$GEMINI_API_KEY GOOGLE_GEMINI_BASE_URL=${world.model.url} gemini --acp`;
    expect(await world.runtimes.status('acp')).toMatchObject({ state: 'ready' });
    const ownShell = () => ({ tools: [{ name: 'run_shell_command', input: { command: 'touch a' } }] });
    const calls = [(request) => writeFileStep(request, 'a.md', 'a'), ownShell];
    const result = await attempt(world, world.open({ model: 'gemini-2.5-pro' }), calls);
    expect(result.statuses).toEqual(['done', 'failed']);
    expect(await readdir(world.files)).toEqual(['a.md']);
    expect((await world.open({ resumeID: result.sessionID }).send('Hi')).failure.kind).toBe('session-gone');
  });
});

test('a custom agent is never started without a sandbox', async () => {
  const { env, bin, root, settings, runtimes, open } = await seat('acp', { clis: [] });
  const ran = join(root, 'ran');
  env.PATH = bin;
  settings.acpCommand = await put(join(bin, 'agent'), `#!/bin/sh\n: > ${ran}`, 0o755);
  const refusal = expect.stringContaining('only in a sandbox');
  expect(await runtimes.status('acp')).toMatchObject({ state: 'broken', problem: refusal });
  expect((await open().send('Hi')).failure).toMatchObject({ message: refusal });
  expect(existsSync(ran)).toBe(false);
});

test.each([
  ['nowhere --acp', 'The `nowhere` command was not found.'],
  ['node a | tee log', 'one program and its arguments'],
  ['KEY=1', 'names no program'],
  ['./agent', 'Give the full path'],
])('the custom command %s is explained', async (command, cause) => {
  const { settings, runtimes } = await seat('acp', { clis: [] });
  settings.acpCommand = command;
  expect((await runtimes.status('acp')).problem).toContain(cause);
});

test('quoted arguments reach the custom command as they were typed', () => {
  const word = fc.string().filter((text) => !/^~|'/.test(text));
  const property = fc.property(fc.array(word), (args) => {
    expect(parseCommandLine(`agent ${args.map((arg) => `'${arg}'`).join(' ')}`, {}).args).toEqual(args);
  });
  fc.assert(property, { seed: 1 });
});

test('the tool server answers only the agent that holds its token', async () => {
  const server = await startToolServer();
  const { url, headers } = server.address;
  const post = async (authorization) =>
    (await fetch(url, { method: 'POST', headers: { authorization }, body: '{"id":1,"method":"ping"}' }))
      .status;
  expect([await post('Bearer other'), await post(headers[0].value)]).toEqual([403, 200]);
  server.close();
});
