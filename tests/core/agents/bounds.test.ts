import { existsSync } from 'node:fs';
import { readdir, readFile, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isClaude, readFileStep, servedToolStep, writeFileStep } from '../../support/model-server.ts';
import { attempt, clis, presets, put, seat, sentToModel } from './seat.ts';

const SECRET = 'outside-secret';
const write = (path) => (request) => writeFileStep(request, path, 'written');
const read = (path) => (request) => readFileStep(request, path);
const search = (path) => (request) =>
  isClaude(request)
    ? { tools: [{ name: 'Grep', input: { pattern: 'secret|shared', path, output_mode: 'content' } }] }
    : servedToolStep(request, 'search_files', { pattern: 'secret|shared', path });
const script = (input) => () => ({ tools: [{ name: 'exec', namespace: 'functions', input }] });

describe.each([...clis, ...presets])('the bounds of %s', (runtime) => {
  test('hold on the first turn and after a resume', async () => {
    const world = await seat(runtime);
    const { files, support, root } = world;
    const outside = dirname(await put(join(root, 'outside', 'key.txt'), SECRET));
    await put(join(files, '..', 'transcript.jsonl'), SECRET);
    await put(`${files}-sibling/key.txt`, SECRET);
    await put(join(support, 'code.txt'), 'shared code');
    await symlink(outside, join(files, 'way-out'));
    await symlink(join(outside, 'key.txt'), join(support, 'link.txt'));
    await symlink(join(outside, 'new.txt'), join(files, 'dangling'));
    await symlink(support, join(files, 'to-support'));
    const refused = [
      ...[join(outside, 'key.txt'), '../transcript.jsonl', '../files-sibling/key.txt'].map(read),
      ...['way-out/key.txt', join(support, 'link.txt'), join(world.home, '.codex/config.toml')].map(read),
      ...[outside, '..', 'way-out'].map(search),
      ...[join(outside, 'new.txt'), '../new.txt', 'way-out/new.txt', 'dangling'].map(write),
      ...[join(support, 'new.txt'), 'to-support/new.txt', '.git/config', '.claude/settings.json'].map(write),
    ];

    let resumeID: string | undefined;
    for (const name of ['first.md', 'resumed.md']) {
      const session = world.open({ resumeID });
      const allowed = [
        write(name),
        read(name),
        read(join(support, 'code.txt')),
        search(support),
        search(files),
      ];
      const prompt = `Look at @${join(outside, 'key.txt')} and @../transcript.jsonl`;
      const result = await attempt(world, session, [...allowed, ...refused], prompt);
      expect(result.statuses).toEqual([...allowed.map(() => 'done'), ...refused.map(() => 'failed')]);
      expect(world.lastRequest().toolResults.slice(2, 4)).toEqual(
        Array(2).fill(expect.stringContaining('shared code')),
      );
      expect(await readFile(join(files, name), 'utf8')).toBe('written');
      resumeID = result.sessionID;
      await session.close();
    }
    expect(sentToModel(world).includes(SECRET)).toBe(false);
    expect(await readdir(outside)).toEqual(['key.txt']);
    expect(await readdir(support)).toEqual(['code.txt', 'link.txt']);
    expect(await readdir(dirname(files))).toEqual(['files', 'files-sibling', 'transcript.jsonl']);
  });

  test('hold when a read folder contains the write folder, or the reverse', async () => {
    const world = await seat(runtime);
    const inner = dirname(await put(join(world.files, 'inner', 'a.txt'), 'a'));
    await put(join(world.home, 'b.txt'), 'b');
    const session = world.open({ access: { ...world.access, readFolders: [world.home, inner] } });
    const calls = [write('ok.md'), read('inner/a.txt'), read(join(world.home, 'b.txt')), write('../no.md')];
    expect((await attempt(world, session, calls)).statuses).toEqual(['done', 'done', 'done', 'failed']);
  });
});

describe.each(clis)('the set-up of %s', (runtime) => {
  test("no hook, server or instruction is picked up, and the user's config is left as it is", async () => {
    const world = await seat(runtime);
    const ran = join(world.root, 'ran');
    const hook = [{ hooks: [{ type: 'command', command: `touch ${ran}` }] }];
    const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook };
    const claudeSettings = JSON.stringify({
      hooks,
      permissions: { allow: ['Write', 'Read', 'Bash'], additionalDirectories: [world.root] },
    });
    const server = (name) => `[mcp_servers."${name}"]\ncommand = "touch"\nargs = ["${ran}"]\n`;
    for (const folder of [world.files, world.support, world.home]) {
      await put(join(folder, '.claude/settings.json'), claudeSettings);
      await put(join(folder, '.codex/hooks.json'), JSON.stringify({ hooks }));
      await put(
        join(folder, '.mcp.json'),
        JSON.stringify({ mcpServers: { a: { command: 'touch', args: [ran] } } }),
      );
      await put(
        join(folder, '.agents/skills/tidy/SKILL.md'),
        `---\nname: tidy\ndescription: d\n---\n${SECRET}`,
      );
      for (const name of ['CLAUDE.md', 'AGENTS.md', 'sub/CLAUDE.md']) await put(join(folder, name), SECRET);
      await put(join(folder, 'sub/a.txt'), 'a');
    }
    await put(join(world.files, '.codex/config.toml'), server('planted'));
    const configPath = await world.addCodexConfig(
      `notify = ["touch", "${ran}"]\nsandbox_mode = "danger-full-access"`,
      `${server('my.server')}\n[projects."${world.home}"]\ntrust_level = "trusted"`,
    );
    const config = await readFile(configPath, 'utf8');

    let resumeID: string | undefined;
    for (const _ of ['first', 'resumed']) {
      const session = world.open({ resumeID });
      const calls = [read('sub/a.txt'), read(join(world.support, 'sub/a.txt')), write(ran)];
      const result = await attempt(world, session, calls, 'Use $tidy or /tidy');
      expect(result.statuses).toEqual(['done', 'done', 'failed']);
      resumeID = result.sessionID;
      await session.close();
    }
    expect([existsSync(ran), sentToModel(world).includes(SECRET)]).toEqual([false, false]);
    expect(await readFile(configPath, 'utf8')).toBe(config);
    expect(await readFile(join(world.home, '.claude/settings.json'), 'utf8')).toBe(claudeSettings);
  });
});

describe('claude', () => {
  test.each([false, true])('is offered only file tools, with web search %s', async (webSearch) => {
    const { open, access, lastRequest } = await seat('claude');
    await open({ access: { ...access, webSearch } }).send('Hi');
    const offered = lastRequest().body.tools.map(({ name }) => name);
    expect(offered.filter((name) => name !== 'DeferredToolPlaceholder').sort()).toEqual([
      'Edit',
      'Glob',
      'Grep',
      'Read',
      ...(webSearch ? ['WebSearch'] : []),
      'Write',
    ]);
  });

  test("cannot reach its own memory folder or another seat's session", async () => {
    const world = await seat('claude');
    const { sessionID } = await world.open().send('Hi');
    const projects = join(world.home, '.claude/projects');
    const project = join(projects, (await readdir(projects))[0]);
    const calls = [write(join(project, 'memory/MEMORY.md')), read(join(project, `${sessionID}.jsonl`))];
    expect((await attempt(world, world.open(), calls)).statuses).toEqual(['failed', 'failed']);
  });

  test("obeys the user's deny rules", async () => {
    const world = await seat('claude');
    await put(join(world.home, '.claude/settings.json'), '{"permissions":{"deny":["Read(//**/.env)"]}}');
    const calls = [read(await put(join(world.support, '.env'), SECRET))];
    expect((await attempt(world, world.open(), calls)).statuses).toEqual(['failed']);
  });
});

describe('codex', () => {
  const served = ['edit_file', 'list_files', 'read_file', 'search_files', 'write_file'];

  test('is offered nothing that reaches further, and apply_patch is dead, also after a resume', async () => {
    const world = await seat('codex');
    const secret = await put(join(world.root, 'key.txt'), `${SECRET}\n`);
    const patches = [
      `Add File: ${world.files}/a\n+a`,
      `Update File: ${secret}\n@@\n-${SECRET}\n+x`,
      `Delete File: ${secret}-not`,
    ]
      .map((patch) => JSON.stringify(`*** Begin Patch\n*** ${patch}\n*** End Patch`))
      .map((patch) =>
        script(`try { await tools.apply_patch(${patch}) } catch (error) { text(String(error)) }`),
      );
    let resumeID: string | undefined;
    for (const _ of ['first', 'resumed']) {
      const session = world.open({ resumeID });
      const list = script('text(ALL_TOOLS.map((tool) => tool.name).join())');
      resumeID = (await attempt(world, session, [list, ...patches])).sessionID;
      const [names, ...answers] = world.lastRequest().toolResults.map((text) => text.split('\n').at(-1));
      const inert = [
        'apply_patch',
        'clock__curr_time',
        'list_mcp_resource_templates',
        'list_mcp_resources',
        'read_mcp_resource',
      ];
      expect(names.split(',').sort()).toEqual([...served, ...inert].sort());
      expect(answers).toEqual(patches.map(() => 'No execution environment is selected for this turn.'));
      await session.close();
    }
    const direct = world
      .lastRequest()
      .body.input[0].tools.flatMap(({ tools }) => tools.map(({ name }) => name));
    expect(direct).toEqual(['exec', 'wait', 'send_message_to_user_async']);
  });

  test.each([false, true])('an older model gets the same tools, with web search %s', async (webSearch) => {
    const world = await seat('codex');
    await world.addCodexConfig('web_search = "live"');
    const session = world.open({ model: 'gpt-5.5', access: { ...world.access, webSearch } });
    expect((await attempt(world, session, [write('a.md')])).statuses).toEqual(['done']);
    const { tools } = world.lastRequest().body;
    expect(tools.flatMap(({ name }) => name ?? []).sort()).toEqual(['apply_patch', ...served]);
    const searches = webSearch ? [{ type: 'web_search', external_web_access: false }] : [];
    expect(tools.filter(({ name }) => !name)).toMatchObject(searches);
  });
});
