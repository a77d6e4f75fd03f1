import { expect } from '@playwright/test';

/** On a first run's page: plays the demo to its verdict, and opens an artifact whose diagram loads on demand. */
export async function playDemo(page) {
  const patiently = expect.configure({ timeout: 60_000 });
  await page.getByRole('button', { name: /demo/i }).click();
  await patiently(page.getByRole('article', { name: 'Verdict' })).toContainText('jobs table');
  await page.getByRole('option', { name: /jobs-table\.md/ }).click();
  await patiently(page.getByRole('complementary').getByRole('img', { name: /^Diagram/ })).toBeVisible();
}
