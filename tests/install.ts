// `npm run test:install`: installs Riff into empty folders, from its tarball and from git, and uses it there.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { createWorld } from './support/cli-world.ts';

const root = await mkdtemp(join(tmpdir(), 'riff-install-'));
// As from a user's shell, not from inside an npm script.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD)/i.test(name)),
);
const npm = (cwd, ...args) =>
  execa('npm', [...args, '--no-audit', '--no-fund'], { cwd, env, extendEnv: false });

async function checkInstall(name, source) {
  const folder = join(root, name);
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), '{}');
  await npm(folder, 'install', source);
  for (const unwanted of [
    'electron',
    '@anthropic-ai',
    '@openai',
    'riff/tests',
    'riff/src',
    'riff/node_modules/electron',
  ]) {
    assert.ok(!existsSync(join(folder, 'node_modules', unwanted)), `${name}: ${unwanted} was installed`);
  }

  const world = await createWorld({ script: [{ text: 'Tabs, always.' }] });
  const run = (command, ...args) =>
    execa(join(folder, 'node_modules/.bin', command), args, { env: world.env, extendEnv: false });
  try {
    assert.match(
      (await run('riff', 'debate', 'new', 'Tabs?', '--rounds', '1', '--no-verdict')).stdout,
      /Critic · Codex\nTabs, always/,
    );
    assert.match((await run('riffctl', 'create', 'Loaf')).stdout, /Created riff draft/);
    await run('riff', 'add', 'Use tabs');
    assert.match((await run('riff', 'list')).stdout, /Use tabs/);
    const ui = run('riff', 'ui', '--no-open', '--port', '0');
    for await (const url of ui) {
      const page = await fetch(url)
        .then((response) => response.text())
        .finally(() => ui.kill());
      assert.match(page, /<div id="root">/);
    }
  } finally {
    await world.close();
  }
  console.log(`Installed from ${name}: riff debate new, riffctl, the board and riff ui work.`);
}

try {
  const [{ filename }] = JSON.parse(
    (await npm('.', 'pack', '--json', '--silent', '--pack-destination', root)).stdout,
  );
  await checkInstall('tarball', join(root, filename));
  // This installs the last commit, not the working tree.
  await checkInstall('git', `git+${pathToFileURL('.')}`);
} finally {
  await rm(root, { recursive: true, force: true });
}
