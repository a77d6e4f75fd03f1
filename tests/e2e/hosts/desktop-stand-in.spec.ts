// The built main process, preload and page together, with Chromium as the window and a stand-in for Electron.
import { expect, test } from '@playwright/test';
import { createWorld } from '../../support/cli-world.ts';
import { connectToMain, startMainProcess } from '../../support/electron-stand-in.ts';
import { showWindow } from '../../support/electron-window.ts';
import { startDebate } from './start-debate.ts';

let world;
let main;
test.beforeEach(async () => {
  world = await createWorld();
  main = await startMainProcess(world.env);
});
test.afterEach(async () => {
  await main?.quit();
  await world.close();
});

/** Starts a debate from the sheet. Its first turn stays open until the returned function is called. */
async function startHeldDebate(page) {
  let release;
  const hold = new Promise((resolve) => {
    release = resolve;
  });
  world.model.setScript([
    { text: 'Tabs let each reader choose', hold, rest: ' a width.' },
    { text: 'Spaces align.' },
  ]);
  await showWindow(main, page);
  await startDebate(page);
  await expect(page.getByRole('main')).toContainText('Tabs let each reader choose');
  return release;
}

test('a debate streams over IPC, through a reload, to its end', async ({ page }) => {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  const release = await startHeldDebate(page);

  await page.reload();
  await expect(page.getByRole('main')).toContainText('Tabs let each reader choose');
  release();
  await expect(page.getByRole('main')).toContainText('Finished after 3 rounds', { timeout: 60_000 });
  expect(world.model.requests.map(({ api }) => api).slice(0, 2)).toEqual(['anthropic', 'openai']);
  expect(main.callsTo('postToClosedPort')).toEqual([]);
  expect(faults).toEqual([]);
});

test('a closed window is sent nothing more, while its debate goes on', async ({ page }) => {
  const release = await startHeldDebate(page);
  await page.close();
  const api = await connectToMain(main);
  const list = await api.debates.watchList();
  release();
  for await (const message of list) if (message.debate?.turns > 0) break;
  expect(main.callsTo('postToClosedPort')).toEqual([]);
});

test('a menu item runs its command, a dropped folder is taken, and menus follow what applies', async ({
  page,
}) => {
  await showWindow(main, page);
  const enabled = async () =>
    (await main.control('menuBar')).filter((item) => item.enabled).map(({ id }) => id);
  await expect.poll(enabled).toContain('new-chat');
  expect(await enabled()).not.toContain('run');

  await main.control('chooseFromMenu', 'new-chat');
  const sheet = page.getByRole('dialog');
  await sheet.getByRole('textbox').first().fill('Tabs or spaces?');
  await sheet.evaluate((target, standInPath) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(Object.assign(new File([], 'code'), { standInPath }));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, world.bin);
  await sheet.getByRole('button', { name: 'Create', exact: true }).click();
  await expect(page.getByTitle(`Agents may read ${world.bin}`)).toBeVisible();
  await expect.poll(enabled).toContain('run');
});
