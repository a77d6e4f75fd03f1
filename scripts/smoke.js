// `node scripts/smoke.js EXECUTABLE RESOURCES`: plays the demo in a packaged app, and reads it back with the
// app's own `riff`. It attaches to the page, because the fuses turn off the inspector that Playwright would use.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect } from '@playwright/test';
import { playDemo } from './demo-in-window.js';

const [executable, resources] = process.argv.slice(2).map((path) => resolve(path));
const env = { ...process.env, RIFF_HOME: mkdtempSync(join(tmpdir(), 'riff-smoke-')) };
const app = spawn(executable, ['--remote-debugging-port=0'], { env, stdio: ['ignore', 'inherit', 'pipe'] });
app.stderr.pipe(process.stderr);

/** Runs the command as the installed launcher does. */
const riff = (...args) =>
  execFileSync(
    executable,
    ['--require', 'child_process', join(resources, 'app.asar/out/cli/riff.js'), ...args],
    {
      env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    },
  );

async function debuggerAddress() {
  const lines = on(createInterface(app.stderr), 'line', {
    signal: AbortSignal.timeout(60_000),
    close: ['close'],
  });
  for await (const [line] of lines) {
    const address = /DevTools listening on (ws:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('The app ended before it opened a window.');
}

try {
  const browser = await chromium.connectOverCDP(await debuggerAddress());
  const ownPage = () =>
    browser
      .contexts()[0]
      ?.pages()
      .find((page) => page.url().startsWith('riff://'));
  await expect.poll(() => ownPage() !== undefined, { timeout: 60_000 }).toBe(true);
  await playDemo(ownPage());
  await browser.close();

  const [debate] = JSON.parse(riff('debate', 'list', '--json'));
  assert.match(debate.decision, /jobs table/);
  // Off Linux this starts a program that is packed with the app.
  riff('debate', 'delete', debate.id);
  console.log('The packaged app played the demo, and its command read the verdict and trashed the debate.');
} finally {
  app.kill();
}
