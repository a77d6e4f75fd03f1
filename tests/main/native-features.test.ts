import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startMainProcess } from '../support/electron-stand-in.ts';
import { debate, launch } from './launch-app.ts';

const folderOf = async (api, id) => (await (await api.debates.watch({ id })).next()).value.view.folder;

test('folders are picked in a native dialog, and cancelling picks none', async () => {
  const { world, main, api } = await launch();
  expect((await api.host.info()).hasFolderPicker).toBe(true);
  expect(await api.host.pickFolders()).toEqual([]);
  await main.control('chooseFolders', [world.home]);
  expect(await api.host.pickFolders()).toEqual([world.home]);
  expect(main.callsTo('showOpenDialog')[0][0].properties).toContain('openDirectory');

  await api.host.pickFolders();
  const openedIn = main.callsTo('showOpenDialog').map(([{ defaultPath }]) => defaultPath);
  expect(openedIn).toEqual([world.home, world.home, dirname(world.home)]);
});

test('a debate is revealed and trashed by the desktop', async () => {
  const { main, api } = await launch();
  const { id } = await api.debates.create({ debate, start: false });
  const folder = await folderOf(api, id);
  await api.debates.reveal({ id });
  await api.debates.remove({ id });
  expect(main.callsTo('showItemInFolder')).toEqual([[folder]]);
  expect(main.callsTo('trashItem')).toEqual([[folder]]);
});

test('the native theme follows Settings, from before the window opens', async () => {
  const { world, main, api } = await launch();
  await api.settings.update({ theme: 'dark' });
  await expect.poll(() => main.callsTo('themeSource').at(-1)).toEqual(['dark']);
  await main.quit();

  const again = await startMainProcess(world.env);
  await again.quit();
  const background = (process) => process.callsTo('BrowserWindow')[0][0].backgroundColor;
  expect(background(again)).not.toBe(background(main));
});

test('quitting in the middle of a turn keeps what was said', async () => {
  const { main, api } = await launch({
    script: [{ text: 'Half a thought', chunks: 1, hold: new Promise(() => {}) }],
  });
  const { id } = await api.debates.create({ debate, start: true });
  const folder = await folderOf(api, id);
  for await (const message of await api.debates.watch({ id })) {
    if (JSON.stringify(message).includes('Half a thought')) break;
  }
  expect(await main.quit()).toBe(0);
  const entry = (await readFile(join(folder, 'transcript.jsonl'), 'utf8')).trim().split('\n').at(-1);
  expect(JSON.parse(entry)).toMatchObject({ text: 'Half a thought', interrupted: true });
});
