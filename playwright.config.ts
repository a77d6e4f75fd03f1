import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'tests/e2e',
  // The other specs run the CLIs in a scratch world, which needs a POSIX system.
  testMatch: process.platform === 'win32' ? '**/desktop.spec.ts' : '**/*.spec.ts',
  outputDir: 'test-results/e2e',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1360, height: 860 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});
