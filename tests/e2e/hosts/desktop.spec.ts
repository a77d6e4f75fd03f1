// The app in the real Electron. `npm start` or `npx install-electron` fetches its binary.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron, expect, test } from '@playwright/test';
import { playDemo } from '../../../scripts/demo-in-window.js';
import { hasDisplay } from '../../../src/cli/desktop.ts';
import { createWorld, scratchFolder } from '../../support/cli-world.ts';
import { electronBinary } from '../../support/electron-binary.ts';
import { startDebate } from './start-debate.ts';

const executablePath = electronBinary();
if (!process.env.RIFF_REQUIRE_ELECTRON) {
  test.skip(!executablePath, "Electron's binary is not installed.");
  test.skip(!hasDisplay(), 'There is no display.');
  test.skip(process.getuid?.() === 0, "Chromium's sandbox does not start as root.");
}

async function launch(env, use) {
  const desktop = Object.entries(process.env).filter(([name]) =>
    /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|SystemRoot|(LOCAL)?APPDATA|USERPROFILE|TE?MP)$/i.test(
      name,
    ),
  );
  const app = await _electron.launch({
    executablePath,
    chromiumSandbox: true,
    args: [fileURLToPath(new URL('../../..', import.meta.url))],
    env: { ...Object.fromEntries(desktop), ...env },
  });
  try {
    await use(await app.firstWindow(), app);
  } finally {
    await app.close();
  }
}

test('the desktop app plays the demo in a sandboxed window, and opens it in a second', async () => {
  const home = await scratchFolder();
  await launch({ HOME: home, RIFF_HOME: join(home, '.riff') }, async (page, app) => {
    await playDemo(page);
    const globals = await page.evaluate(() => [location.origin, typeof require, typeof process]);
    expect(globals).toEqual(['riff://app', 'undefined', 'undefined']);
    const second = app.waitForEvent('window');
    await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('new-window').click());
    await expect((await second).getByRole('article', { name: 'Verdict' })).toBeVisible();
  });
});

test('the desktop app runs a debate on the real CLIs', async () => {
  test.skip(process.platform === 'win32', 'The scratch world for the CLIs needs a POSIX system.');
  const world = await createWorld({ script: [{ text: 'Tabs let each reader choose.' }] });
  await launch(world.env, async (page) => {
    await startDebate(page);
    await expect(page.getByRole('main')).toContainText('Finished after 3 rounds', { timeout: 60_000 });
    await page.reload();
    await expect(page.getByRole('main')).toContainText('Tabs let each reader choose.');
  }).finally(() => world.close());
});
