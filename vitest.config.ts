import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The rest needs a POSIX system: symlinks, signals, file modes and process groups.
    include: [
      process.platform === 'win32'
        ? 'tests/{renderer,scripts,core/contract}/**/*.test.{ts,tsx}'
        : 'tests/**/*.test.{ts,tsx}',
    ],
    exclude: ['**/node_modules/**'],
    // Many tests start real processes, which is slow on a small or busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
