import { readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { execa } from 'execa';
import { createWorld } from '../../support/cli-world.ts';
import { builtCli, connectApi, startUi } from '../../support/ui-server.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  world: async ({}, use) => {
    const world = await createWorld();
    await use(world);
    await world.close();
  },
  serve: async ({ world }, use) => {
    const servers = [];
    await use(async (options) => servers[servers.push(await startUi(world.env, options)) - 1]);
    await Promise.all(servers.map((server) => server.stop()));
  },
});

async function addDebate(url, title) {
  const roles = [{ name: 'Advocate', runtime: 'claude', instructions: '' }];
  await (await connectApi(url)).debates.create({ debate: { title, prompt: 'Which?', roles }, start: false });
}

const listed = (page, title) => page.getByRole('navigation').getByText(title);

test('the token leaves the address bar, and a reload or a new tab still gets in', async ({ page, serve }) => {
  const ui = await serve();
  await addDebate(ui.url, 'Tabs or spaces');
  await page.goto(ui.url);
  await expect(listed(page, 'Tabs or spaces')).toBeVisible();
  expect(page.url()).not.toContain('token');

  await page.reload();
  await expect(listed(page, 'Tabs or spaces')).toBeVisible();
  const tab = await page.context().newPage();
  await tab.goto(`http://127.0.0.1:${ui.port}/`);
  await expect(listed(tab, 'Tabs or spaces')).toBeVisible();
});

test('an open tab catches up by itself after a restart', async ({ page, serve }) => {
  const ui = await serve();
  await addDebate(ui.url, 'Before the restart');
  await page.goto(ui.url);
  await expect(listed(page, 'Before the restart')).toBeVisible();

  await ui.stop();
  await addDebate((await serve({ port: ui.port })).url, 'After the restart');
  await expect(listed(page, 'After the restart')).toBeVisible();
});

test('a link with a stale token does not lock the browser out', async ({ page, serve }) => {
  const ui = await serve();
  await addDebate(ui.url, 'Tabs or spaces');
  await page.goto(ui.url);
  await expect(listed(page, 'Tabs or spaces')).toBeVisible();
  await page.goto(`http://127.0.0.1:${ui.port}/?token=stale`);
  await page.goto(`http://127.0.0.1:${ui.port}/`);
  await expect(listed(page, 'Tabs or spaces')).toBeVisible();
});

test('the browser is opened through a private file, not with the token', async ({ page, world }) => {
  test.skip(process.platform !== 'linux', 'Only xdg-open lets a script stand in for the browser.');
  const [browser, opened] = [join(world.bin, 'browser'), join(world.root, 'opened')];
  await writeFile(browser, '#!/bin/sh\nprintf %s "$*" > "$OPENED"\n', { mode: 0o755 });
  // With a desktop's own database on PATH, xdg-open would start the real browser.
  await writeFile(join(world.bin, 'xdg-mime'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const env = {
    ...world.env,
    DISPLAY: ':99',
    XDG_CURRENT_DESKTOP: 'X-Generic',
    BROWSER: 'browser',
    OPENED: opened,
  };
  const riff = execa(process.execPath, [builtCli, 'ui', '--port', '0'], { env, extendEnv: false });
  try {
    await expect.poll(() => readFile(opened, 'utf8').catch(() => '')).toMatch(/^\/.*\.html$/);
    const file = await readFile(opened, 'utf8');
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    await addDebate((await readFile(file, 'utf8')).match(/http:[^"]+/)[0], 'Tabs or spaces');
    await page.goto(pathToFileURL(file).href, { waitUntil: 'commit' });
    await expect(listed(page, 'Tabs or spaces')).toBeVisible();
  } finally {
    riff.kill();
    await riff;
  }
});

test('a tab does not hand its token to another program that takes the port', async ({ page, serve }) => {
  const ui = await serve();
  await page.goto(ui.url);
  await expect(page.getByRole('main')).toContainText('Watch the demo');
  await ui.stop();
  const asked = [];
  const other = createServer(({ url }, response) => response.end(String(asked.push(url))));
  other.on('upgrade', ({ url }, socket) => asked.push(url) && socket.destroy()).listen(ui.port, '127.0.0.1');
  try {
    await expect.poll(() => asked.length).toBeGreaterThan(1);
    expect(asked.join()).not.toContain(new URL(ui.url).searchParams.get('token'));
  } finally {
    other.close().closeAllConnections();
  }
});
