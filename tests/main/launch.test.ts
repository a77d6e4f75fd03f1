// Bare `riff`, in a copy of the build whose Electron package is a few lines of script.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { copyBuiltApp } from '../support/electron-stand-in.ts';

const display = { DISPLAY: ':99' };

async function runRiff(env, { installer = '', program = undefined } = {}) {
  const folder = await copyBuiltApp();
  const electron = join(folder, 'node_modules', 'electron');
  if (program !== undefined) {
    await mkdir(join(electron, 'dist'), { recursive: true });
    await writeFile(join(electron, 'install.js'), installer);
    await writeFile(join(electron, 'path.txt'), 'electron');
    await writeFile(join(electron, 'dist', 'electron'), `#!${process.execPath}\n${program}`, { mode: 0o755 });
  }
  const riff = execa(process.execPath, [join(folder, 'out/cli/riff.js')], {
    env: { HOME: folder, RIFF_HOME: join(folder, 'data'), ...env },
    extendEnv: false,
    reject: false,
  });
  onTestFinished(async () => {
    riff.kill();
    await riff;
    await rm(folder, { recursive: true, force: true });
  });
  return { folder, riff };
}

async function stopOncePrinting(riff) {
  for await (const _line of riff) riff.kill('SIGINT');
  return riff;
}

test('it opens the desktop app, even from a terminal that would run Electron as Node', async () => {
  const program = 'console.log(process.argv[2], process.env.ELECTRON_RUN_AS_NODE)';
  const { folder, riff } = await runRiff({ ...display, ELECTRON_RUN_AS_NODE: '1' }, { program });
  expect(await riff).toMatchObject({ exitCode: 0, stdout: `${folder}/ undefined`, stderr: '' });
});

test('Ctrl+C asks the app to quit and waits for it', async () => {
  const program = `process.on('SIGTERM', () => { console.log('saved'); process.exit(0) });
    console.log('open'); setInterval(() => {}, 1000)`;
  const { riff } = await runRiff(display, { program });
  expect(await stopOncePrinting(riff)).toMatchObject({ exitCode: 0, stdout: 'open\nsaved' });
});

test.each([
  ['There is no display', { SSH_CONNECTION: 'remote' }, { program: '' }],
  ['This copy of Riff comes without the desktop app', display, {}],
  ['Electron could not be downloaded', display, { installer: 'process.exit(1)', program: '' }],
  ['Electron could not start (exit 127)', display, { program: 'process.exit(127)' }],
])('“%s”, so it serves the browser instead', async (reason, env, electron) => {
  const { riff } = await runRiff(env, electron);
  const { stdout, stderr, exitCode } = await stopOncePrinting(riff);
  expect(stderr.split('\n')[0]).toContain(reason);
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w+$/);
  expect(exitCode).toBe(0);
});
