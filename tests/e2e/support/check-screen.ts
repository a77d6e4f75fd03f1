import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, test } from '@playwright/test';

const looks = [
  { colorScheme: 'dark', width: 900 },
  { colorScheme: 'light', width: 1600 },
] as const;

/** Runs axe in both themes, and leaves a picture of each among the test's results. */
export async function check(page: Page, screen: string) {
  for (const { colorScheme, width } of looks) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 860 });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    await page.screenshot({ path: test.info().outputPath(`${screen}-${colorScheme}.png`) });
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    expect.soft(serious, `${screen}, ${colorScheme}`).toEqual([]);
  }
}
