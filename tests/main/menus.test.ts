import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandIDs } from '../../src/core/contract/commands.ts';
import { installLaunchers } from '../../src/main/launchers.ts';
import { scratch } from '../support/fake-stage.ts';
import { launch } from './launch-app.ts';

const ownPage = { origin: 'riff://app', parent: null };

test.each(['linux', 'darwin', 'win32'])(
  'on %s the menu bar holds every command once, with its keys',
  async (platform) => {
    const { main } = await launch({ clis: [] }, { platform });
    const items = await main.control('menuBar');
    expect(items.flatMap(({ id }) => (commandIDs.includes(id) ? id : [])).sort()).toEqual(
      commandIDs.toSorted(),
    );
    const keys = Object.fromEntries(items.map(({ id, accelerator }) => [id, accelerator]));
    expect(keys).toMatchObject({ 'new-chat': 'CommandOrControl+Shift+O', 'next-chat': 'Alt+Down' });
    expect(items.map(({ role }) => role)).toEqual(expect.arrayContaining(['copy', 'paste', 'quit']));
    expect(items).toContainEqual({ role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false });
    expect(main.callsTo('setAboutPanelOptions')).toEqual([
      [{ applicationName: 'Riff', applicationVersion: '0.0.0' }],
    ]);
    expect(main.callsTo('BrowserWindow')[0][0].titleBarStyle).toBe(
      platform === 'darwin' ? 'hiddenInset' : undefined,
    );
  },
);

test('on a Mac with no window, New chat opens one and runs when its page is ready', async () => {
  const { main } = await launch({ clis: [] }, { platform: 'darwin' });
  await main.control('closeWindow');
  await main.control('chooseFromMenu', 'new-chat');
  await main.control('send', 'riff:offer', ['new-chat'], { origin: 'https://example.com', parent: null });
  expect([main.callsTo('BrowserWindow').length, main.callsTo('sendToPage')]).toEqual([2, []]);
  await main.control('send', 'riff:offer', ['new-chat'], ownPage);
  expect(main.callsTo('sendToPage')).toEqual([['riff:command', 'new-chat']]);
});

test('a right click offers spelling, editing and links, and nothing on empty space', async () => {
  const { main } = await launch({ clis: [] });
  const typo = { isEditable: true, misspelledWord: 'qeue', dictionarySuggestions: ['queue'] };
  expect(await main.control('rightClick', typo, 'queue')).toEqual([
    'queue',
    'Add to dictionary',
    'separator',
    'cut',
    'copy',
    'paste',
    'selectAll',
  ]);
  expect(main.callsTo('replaceMisspelling')).toEqual([['queue']]);
  expect(await main.control('rightClick', { linkURL: 'https://example.com' })).toEqual(['Copy link']);
  expect(await main.control('rightClick', {})).toBeUndefined();
});

test.runIf(process.platform === 'linux')(
  'the installed commands run the app’s own CLI, with no Node on PATH',
  async () => {
    const { world, main } = await launch({ clis: [] }, { isPackaged: true });
    await main.control('chooseFromMenu', 'command-line');
    expect(main.callsTo('showMessageBox')).toMatchObject([
      [{ detail: expect.stringContaining('export PATH') }],
    ]);
    const run = (command, ...args) =>
      execFileSync(join(world.home, '.local/bin', command), args, {
        env: { HOME: world.home, PATH: '' },
        encoding: 'utf8',
        stdio: 'pipe',
      });
    run('riff', 'debate', 'new', 'It\'s "$HOME"?', '--no-start');
    expect(JSON.parse(run('riff', 'debate', 'list', '--json'))).toMatchObject([{ title: 'It\'s "$HOME"?' }]);
    expect(run('riffctl', 'create', 'Loaf')).toContain('Created riff draft');
  },
);

test.each([
  ['darwin', 'riff', /'--require' 'child_process' '.*riff\.js' "\$@"/],
  ['win32', 'riff.cmd', /" --require child_process ".*riff\.js" %\*/],
])('on %s the launcher requires child_process, so that the trash can start', async (platform, name, call) => {
  const bin = scratch();
  await installLaunchers(bin, { platform, executable: '/Riff', appPath: '/app.asar' });
  expect(readFileSync(join(bin, name), 'utf8')).toMatch(call);
});

test('a launcher for an AppImage finds the command inside it, and another program is never replaced', async () => {
  const root = join(scratch(), "it's here");
  const [bin, appImage] = [join(root, 'bin'), join(root, 'Riff.AppImage')];
  mkdirSync(join(root, 'app.asar/out/cli'), { recursive: true });
  writeFileSync(join(root, 'app.asar/out/cli/riff.js'), 'console.log(process.argv.slice(2).join("|"))');
  symlinkSync(process.execPath, appImage);
  const installation = {
    platform: 'linux',
    executable: process.execPath,
    appPath: join(root, 'app.asar'),
    appImage,
  };
  await installLaunchers(bin, installation);
  await installLaunchers(bin, installation);
  expect(execFileSync(join(bin, 'riff'), ['--help', 'a b'], { encoding: 'utf8' })).toBe('--help|a b\n');

  writeFileSync(join(bin, 'riffctl'), 'The earlier riffctl');
  await expect(installLaunchers(bin, installation)).rejects.toThrow('riffctl is another program');
  expect(readFileSync(join(bin, 'riffctl'), 'utf8')).toBe('The earlier riffctl');
});
