// The built window in headless Chromium, and how smoothly it runs.
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.js';
import type { Api } from '../../src/core/contract/api.ts';
import type { World } from '../../tests/support/cli-world.ts';
import { connectApi, startUi } from '../../tests/support/ui-server.ts';

export const FRAME_MS = 1000 / 60;

/** Each page that `measure` opens has a profile of its own. */
export async function inBrowser<T>(measure: (newPage: () => Promise<Page>) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(launchOptions());
  try {
    return await measure(() => browser.newPage({ viewport: { width: 1360, height: 860 } }));
  } finally {
    await browser.close();
  }
}

/** `riff ui` in that world, with one page open on it. `pid` is the server's. */
export async function inWindow<T>(
  { env }: World,
  measure: (page: Page, api: Api, pid: number) => Promise<T>,
): Promise<T> {
  const ui = await startUi(env);
  try {
    return await inBrowser(async (newPage) => {
      const page = await newPage();
      await page.goto(ui.url);
      return measure(page, await connectApi(ui.url), ui.pid);
    });
  } finally {
    await ui.stop();
  }
}
