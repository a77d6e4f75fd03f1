// The app in the real Electron. `npm start` or `npx install-electron` fetches its binary.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron, expect, test } from '@playwright/test';
import { hasDisplay } from '../../../src/cli/desktop.ts';
import { createWorld } from '../../support/cli-world.ts';
import { electronBinary } from '../../support/electron-binary.ts';
import { startDebate } from './start-debate.ts';

const executablePath = electronBinary();
test.skip(!executablePath, "Electron's binary is not installed.");
test.skip(!hasDisplay(), 'There is no display.');
test.skip(process.getuid?.() === 0, "Chromium's sandbox does not start as root.");

test('the desktop app runs a debate in a sandboxed window', async () => {
  const world = await createWorld({ script: [{ text: 'Tabs let each reader choose.' }] });
  const desktop = Object.entries(process.env).filter(([name]) =>
    /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|SystemRoot)$/i.test(name),
  );
  const app = await _electron.launch({
    executablePath,
    chromiumSandbox: true,
    args: [
      fileURLToPath(new URL('../../..', import.meta.url)),
      `--user-data-dir=${join(world.root, 'profile')}`,
    ],
    env: { ...Object.fromEntries(desktop), ...world.env },
  });
  try {
    const page = await app.firstWindow();
    await startDebate(page);
    await expect(page.getByRole('main')).toContainText('Finished after 3 rounds', { timeout: 60_000 });
    await page.reload();
    await expect(page.getByRole('main')).toContainText('Tabs let each reader choose.');
    expect(await page.evaluate(() => [location.origin, typeof require, typeof process])).toEqual([
      'riff://app',
      'undefined',
      'undefined',
    ]);
  } finally {
    await app.close();
    await world.close();
  }
});
