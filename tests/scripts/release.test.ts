import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import which from 'which';
import { parse } from 'yaml';

const readYaml = (path) => parse(readFileSync(path, 'utf8'));
const quiet = { isEnabled: false };

test("the builder's config passes its schema, which would catch a misspelt key", async () => {
  const config = readYaml('electron-builder.yml');
  await validateConfiguration(config, quiet);
  await expect(validateConfiguration({ ...config, mac: { hardendRuntime: true } }, quiet)).rejects.toThrow(
    'mac',
  );
});

test('the app tells Windows the id that its installer registers', () => {
  expect(readFileSync('src/main/index.ts', 'utf8')).toContain(
    `setAppUserModelId('${readYaml('electron-builder.yml').appId}')`,
  );
});

test.runIf(which.sync('actionlint', { nothrow: true }))('the workflows pass actionlint', () => {
  const workflows = ['test', 'release'].map((name) => `.github/workflows/${name}.yml`);
  expect(execFileSync('actionlint', workflows, { encoding: 'utf8' })).toBe('');
});
