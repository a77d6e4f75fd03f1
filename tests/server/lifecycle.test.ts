import { readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/server/listen.ts';
import { createWorld } from '../support/cli-world.ts';
import { connectApi, startUi } from '../support/ui-server.ts';

async function serve(options = {}) {
  const world = await createWorld(options);
  const ui = await startUi(world.env);
  onTestFinished(async () => {
    await ui.stop();
    await world.close();
  });
  return { world, ui };
}

const tokenOf = ({ url }) => new URL(url).searchParams.get('token');

test('the token is private and outlives a restart', async () => {
  const { world, ui } = await serve();
  expect((await stat(join(world.riffHome, 'ui', 'token'))).mode & 0o777).toBe(0o600);
  await ui.stop();
  const again = await startUi(world.env, { port: ui.port });
  await again.stop();
  expect(again.url).toBe(ui.url);
});

test('an emptied token file gives a new token, not an open door', async () => {
  const { world, ui } = await serve();
  await writeFile(join(world.riffHome, 'ui', 'token'), '\n');
  const again = await startUi(world.env);
  await again.stop();
  expect(tokenOf(again)).toMatch(/^\w{48}$/);
  expect(tokenOf(again)).not.toBe(tokenOf(ui));
});

test('a port that was asked for and cannot be had is named', async () => {
  const { world, ui } = await serve();
  await expect(startUi(world.env, { port: ui.port })).rejects.toThrow(`Port ${ui.port} is already in use`);
  await expect(startUi(world.env, { port: 70_000 })).rejects.toThrow(/exit 2.*65,?535/s);
});

test('it listens on loopback, and moves aside when the usual port is taken', async () => {
  const [first, second] = [createServer(), createServer()];
  onTestFinished(() => void [first.close(), second.close()]);
  const usual = await listen(first, { usual: 0 });
  const port = await listen(second, { usual });
  expect(port).not.toBe(usual);
  expect(second.address()).toMatchObject({ address: '127.0.0.1', port });
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s keeps the turn so far and hangs up on the model',
  async (signal) => {
    const { world, ui } = await serve({
      script: [{ text: 'Half a thought', chunks: 1, hold: new Promise(() => {}) }],
    });
    const api = await connectApi(ui.url);
    const roles = [{ name: 'Advocate', runtime: 'claude', instructions: '' }];
    const { id } = await api.debates.create({ debate: { prompt: 'Tabs or spaces?', roles }, start: true });
    let folder = '';
    for await (const message of await api.debates.watch({ id })) {
      if (message.type === 'snapshot') folder = message.view.folder;
      if (JSON.stringify(message).includes('Half a thought')) break;
    }

    expect(await ui.stop(signal)).toBe(0);
    const entry = (await readFile(join(folder, 'transcript.jsonl'), 'utf8')).trim().split('\n').at(-1);
    expect(JSON.parse(entry)).toMatchObject({ text: 'Half a thought', interrupted: true });
    await expect.poll(() => world.model.requests[0].aborted).toBe(true);
  },
);
