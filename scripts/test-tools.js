// What the tests and the benchmarks need besides Riff's own packages.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import which from 'which';
import { chromiumOnPath } from './chromium.js';
import { fail, install, npm, root, run } from './npm.js';

export const installAgentClis = () => install(join(root, 'tests', 'clis'), 'the pinned agent CLIs');

/** Only as root, as in a container: a test run does not ask for a password. */
function installFromDebian(name) {
  if (process.getuid?.() !== 0 || !which.sync('apt-get', { nothrow: true })) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  return run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', name], { env });
}

/** The sandbox for a custom ACP agent. Without it, the tests that need it are skipped. */
export const installBubblewrap = () =>
  which.sync('bwrap', { nothrow: true }) || installFromDebian('bubblewrap');

/** For `riff run --gh`. Without it, the tests that need it are skipped. */
export const installGh = () => which.sync('gh', { nothrow: true }) || installFromDebian('gh');

export function installChromium() {
  if (chromiumOnPath() || existsSync(chromium.executablePath())) return;
  console.error('Installing Chromium…');
  if (
    (installFromDebian('chromium') && chromiumOnPath()) ||
    npm(['exec', '--no', '--', 'playwright', 'install', 'chromium'])
  )
    return;
  fail('Could not install Chromium. Put `chromium` or `google-chrome` on PATH, then try again.');
}
