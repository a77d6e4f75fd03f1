// The real app.asar, packed offline round a placeholder for Electron, and run from outside the checkout.
import { mkdir, mkdtemp, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extractAll, listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test } from '@playwright/test';
import { execa } from 'execa';
import { playDemo } from '../../../scripts/demo-in-window.js';
import { createWorld } from '../../support/cli-world.ts';
import { startMainProcess } from '../../support/electron-stand-in.ts';
import { showWindow } from '../../support/electron-window.ts';
import { isJudgePrompt, judgeAnswer } from '../../support/judge-answer.ts';
import { startDebate } from './start-debate.ts';

/** What marks the fuses in Electron's binary, their format's version, their number, and each one unset. */
const PLACEHOLDER = `dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08${'0'.repeat(8)}`;

let root: string;
let packed: string;
let world;
const archive = () => join(packed, 'resources', 'app.asar');

function unpack(name: string) {
  extractAll(archive(), join(root, name));
  return join(root, name);
}

test.beforeAll(async () => {
  test.setTimeout(300_000);
  root = await realpath(await mkdtemp(join(tmpdir(), 'riff-package-')));
  await mkdir(join(root, 'electron'));
  await writeFile(join(root, 'electron', 'electron'), PLACEHOLDER);
  const settings = [
    `-c.electronDist=${join(root, 'electron')}`,
    `-c.directories.output=${join(root, 'dist')}`,
  ];
  await execa('electron-builder', ['--linux', 'dir', '--x64', '--publish', 'never', ...settings], {
    preferLocal: true,
  });
  packed = join(root, 'dist', 'linux-unpacked');
});
test.afterAll(() => rm(root, { recursive: true, force: true }));

test.beforeEach(async () => {
  world = await createWorld({
    script: ({ prompt }) => ({
      text: isJudgePrompt(prompt) ? judgeAnswer(prompt) : 'Tabs: $$x^2$$\n\n```ts\nconst a = 1;\n```',
    }),
  });
});
test.afterEach(() => world.close());

test('the package holds only what runs, and its fuses are set', async () => {
  const paths = listPackage(archive(), { isPack: false });
  expect([...new Set(paths.map((path) => path.split('/')[1]))].sort()).toEqual([
    'LICENSE',
    'node_modules',
    'out',
    'package.json',
  ]);
  expect(
    paths.filter((path) => /\.(map|tsx?)$|node_modules\/(electron|react|@anthropic-ai|@openai)$/.test(path)),
  ).toEqual([]);
  expect(await readdir(`${archive()}.unpacked/node_modules/@photostructure/sqlite/prebuilds`)).toEqual([
    'linux-x64',
  ]);
  for (const part of ['cli', 'main', 'renderer'])
    expect(paths).toContain(`/out/${part}/THIRD-PARTY-LICENSES.txt`);
  expect(await readdir(packed)).toContain('riff-desktop');

  const wire = await getCurrentFuseWire(join(packed, 'riff-desktop'));
  const on = Object.keys(FuseV1Options).filter(
    (name) => /^\D/.test(name) && wire[FuseV1Options[name]] === 49,
  );
  expect(on).toEqual(['RunAsNode', 'EnableEmbeddedAsarIntegrityValidation', 'OnlyLoadAppFromAsar']);
});

test('its main process and preload play the demo, and run a debate on the real CLIs', async ({ page }) => {
  const main = await startMainProcess(world.env, { app: unpack('for-window'), isPackaged: true });
  try {
    await showWindow(main, page);
    await playDemo(page);
    await startDebate(page);
    await expect(page.getByRole('article', { name: 'Verdict' })).toContainText('Use tabs', {
      timeout: 60_000,
    });
    await expect(page.getByRole('main').locator('.katex, span[style*=keyword]').last()).toBeVisible();
  } finally {
    await main.quit();
  }
});

test('its commands run a debate, export it, use the board, and move the debate to the trash', async () => {
  const cli = join(unpack('for-commands'), 'out', 'cli');
  const run = async (command, ...args) =>
    (
      await execa(process.execPath, [join(cli, `${command}.js`), ...args], {
        env: world.env,
        extendEnv: false,
      })
    ).stdout;
  const { id } = JSON.parse(
    (await run('riff', 'debate', 'new', 'Tabs?', '--template', 'council', '--rounds', '1', '--json')).split(
      '\n',
    )[0],
  );
  expect(await run('riff', 'debate', 'export', id, '--format', 'html')).toContain('Use tabs');
  expect(await run('riff', 'debate', 'search', 'tabs')).toContain('Tabs');
  expect(await run('riffctl', 'create', 'Loaf')).toContain('Created riff draft');
  if (process.platform !== 'linux') return;
  await run('riff', 'add', 'Use tabs');
  expect(await run('riff', 'list')).toContain('Use tabs');
  await run('riff', 'debate', 'delete', id);
});
