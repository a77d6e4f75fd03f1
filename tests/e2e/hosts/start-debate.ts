import type { Page } from '@playwright/test';

/** Shared, so that the stand-in's runs keep these steps right for the real Electron's. */
export async function startDebate(page: Page): Promise<void> {
  await page.getByRole('navigation').getByRole('button', { name: 'New chat' }).click();
  const sheet = page.getByRole('dialog');
  await sheet.getByRole('textbox').first().fill('Tabs or spaces?');
  await sheet.getByRole('button', { name: 'Create and start' }).click();
}
