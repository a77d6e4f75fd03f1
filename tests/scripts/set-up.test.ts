import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isInstalled } from '../../scripts/npm.js';
import { summarise } from '../../scripts/tally.js';

const locked = {
  '': { version: '0.1.0' },
  'node_modules/a': { version: '2.0.0' },
  'node_modules/a-other-platform': { version: '2.0.0', optional: true },
};

test.each([
  ['everything for this platform', { 'node_modules/a': { version: '2.0.0' } }, true],
  ['an older version', { 'node_modules/a': { version: '1.0.0' } }, false],
  ['a package missing', {}, false],
  ['an install cut short', undefined, false],
])('node_modules with %s', async (_name, installed, expected) => {
  const folder = await mkdtemp(join(tmpdir(), 'riff-install-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const save = (path, packages) => writeFile(join(folder, path), JSON.stringify({ packages }));
  await mkdir(join(folder, 'node_modules'));
  await save('package-lock.json', locked);
  if (installed) await save('node_modules/.package-lock.json', installed);
  expect(isInstalled(folder)).toBe(expected);
});

test('a step that fails without a failed test still fails the run', () => {
  const tests = { ok: true, passed: 5, failed: 0, skipped: 1 };
  expect(summarise([{ ok: true }, tests])).toEqual({ ok: true, line: '5 passed, 0 failed, 1 skipped' });
  expect(summarise([{ ok: false }, tests, { ok: false, passed: 1, failed: 2 }])).toEqual({
    ok: false,
    line: '6 passed, 3 failed, 1 skipped',
  });
});
