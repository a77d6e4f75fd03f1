// The built window in headless Chromium, and how smoothly it runs.
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.js';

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
