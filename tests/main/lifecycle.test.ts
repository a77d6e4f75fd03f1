import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startMainProcess } from '../support/electron-stand-in.ts';
import { debate, launch } from './launch-app.ts';

const CANCEL = 1;

async function midTurn() {
  const app = await launch({ script: [{ text: 'Half a thought', hold: new Promise(() => {}) }] });
  const { id } = await app.api.debates.create({ debate, start: true });
  await expect.poll(() => app.world.model.requests).toHaveLength(1);
  return { ...app, id };
}

test('the machine stays awake for just as long as a debate runs', async () => {
  const { main, api, id } = await midTurn();
  expect([main.callsTo('stayAwake'), main.callsTo('allowSleep')]).toEqual([[['prevent-app-suspension']], []]);
  await api.debates.stop({ id });
  await expect.poll(() => main.callsTo('allowSleep')).toEqual([[0]]);
  await main.quit();
  expect(main.callsTo('showMessageBox')).toEqual([]);
});

test.each(process.platform === 'darwin' ? ['quit'] : ['quit', 'closeWindow'])(
  '%s during a debate asks first, and Cancel leaves it running',
  async (action) => {
    const { world, main } = await midTurn();
    await main.control('answerDialogs', CANCEL);
    await main.control(action);
    await expect
      .poll(() => main.callsTo('showMessageBox'))
      .toMatchObject([[{ message: 'Stop 1 running debate and quit?' }]]);
    await main.control('openAgain');
    expect(main.callsTo('showWindow').flat()).toEqual(['riff-1', 'riff-1']);
    expect(world.model.requests[0].aborted).toBeUndefined();
    expect(await main.quit()).toBe(0);
    expect(main.callsTo('showMessageBox')).toHaveLength(2);
  },
);

test('a signal quits without asking', async () => {
  const { main } = await midTurn();
  main.child.kill('SIGTERM');
  expect([await main.exited, main.callsTo('showMessageBox')]).toEqual([0, []]);
});

test('a signal closes the question, and quits', async () => {
  const { main } = await midTurn();
  await main.control('answerDialogs', null);
  await main.control('quit');
  await expect.poll(() => main.callsTo('showMessageBox')).toHaveLength(1);
  main.child.kill('SIGTERM');
  expect([await main.exited, main.callsTo('dismissMessageBox')]).toEqual([0, [[]]]);
});

test('on a Mac with no window, the question opens one to sit on', async () => {
  const { main, api } = await launch({ clis: [] }, { platform: 'darwin' });
  await api.debates.createDemo();
  await main.control('closeWindow');
  expect(await main.quit()).toBe(0);
  expect([main.callsTo('BrowserWindow').length, main.callsTo('showMessageBox').length]).toEqual([2, 1]);
});

test.each(['shutDown', 'endWindowsSession'])('%s waits for a running debate, unasked', async (action) => {
  const { main } = await midTurn();
  expect(await main.control(action)).toBe(true);
  expect([await main.exited, main.callsTo('showMessageBox')]).toEqual([0, []]);
});

test('a second instance quits without a window', async () => {
  const { world } = await launch();
  await expect(startMainProcess(world.env, { isSecondInstance: true })).rejects.toThrow('exited with 0');
});

test("the app's own page opens in a second window with the same bounds, and each is remembered apart", async () => {
  const { main } = await launch();
  expect(await main.control('mayOpenWindow', 'riff://app/#debate=abc')).toBe(false);
  await expect.poll(() => main.callsTo('loadURL').at(-1)).toEqual(['riff://app/#debate=abc']);
  const [[first], [second]] = main.callsTo('BrowserWindow');
  expect(first).toMatchObject({ name: 'riff-1', windowStatePersistence: true });
  expect(second).toEqual({ ...first, name: 'riff-2' });
});

test('Help opens the log folder, and the log holds no prompt, reply or key', async () => {
  const refusal = {
    status: 400,
    error: { message: 'Bad request: Tabs or spaces? with dummy-anthropic-key' },
  };
  const { world, main, api } = await launch({ script: [refusal] });
  const { id } = await api.debates.create({ debate, start: true });
  await main.control('chooseFromMenu', 'logs');
  const readLog = () => readFile(join(main.callsTo('openPath')[0][0], 'desktop.log'), 'utf8');
  await expect.poll(readLog).toMatch(new RegExp(`"run-ended","id":"${id}".*"failure":"`));
  expect(await readLog()).not.toMatch(new RegExp(`Tabs|Advocate|${world.env.ANTHROPIC_API_KEY}`));
});
