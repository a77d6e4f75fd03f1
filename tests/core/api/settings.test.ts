import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SettingsStore } from '../../../src/core/api/settings-store.ts';
import { scratch } from '../../support/fake-stage.ts';

function storeWith(files = {}) {
  const home = join(scratch(), 'home');
  const path = (name) => join(home, 'config', name);
  mkdirSync(path(''), { recursive: true, mode: 0o755 });
  for (const [name, text] of Object.entries(files)) writeFileSync(path(name), text);
  return { home, path, store: new SettingsStore(home), read: (name) => readFileSync(path(name), 'utf8') };
}

test('saving one setting keeps the others and unknown keys, and makes the home private', async () => {
  const { home, store, read } = storeWith({
    'runtime.json': '\ufeff{"cliPath":"/a:/b","codexPath":null,"x":1}\r\n',
  });
  const { settings } = await store.update({ claudePath: '/c', theme: 'dark' });
  expect(settings).toMatchObject({
    cliPath: '/a:/b',
    claudePath: '/c',
    codexPath: '',
    theme: 'dark',
    useApiKey: false,
  });
  expect(JSON.parse(read('runtime.json'))).toEqual({ cliPath: '/a:/b', claudePath: '/c', x: 1 });
  expect(statSync(home).mode & 0o777).toBe(0o700);
});

test('a corrupt config file is reported and kept', async () => {
  const { store, read } = storeWith({ 'runtime.json': '{"cliPath":' });
  expect((await store.read()).problems).toEqual([expect.stringContaining('runtime.json: not valid JSON')]);
  await expect(store.update({ cliPath: '/a' })).rejects.toThrow('Mend or delete it');
  expect(read('runtime.json')).toBe('{"cliPath":');
});

test('a prompt that was edited outside is not overwritten', async () => {
  const { store, path, read } = storeWith();
  const opened = await store.readPrompt('base');
  writeFileSync(path('base_prompt.md'), 'From an editor');
  await expect(store.savePrompt('base', 'From Settings', opened.text)).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect(read('base_prompt.md')).toBe('From an editor');
});

test('the first run leaves the default prompt where the user can edit it', async () => {
  const { store, read } = storeWith();
  expect(await store.usePrompt('base')).toBe(read('base_prompt.md'));
});
