import { onTestFinished } from 'vitest';
import { createWorld } from '../support/cli-world.ts';
import { connectToMain, startMainProcess } from '../support/electron-stand-in.ts';

/** The built main process under the stand-in, in a world of its own. */
export async function launch(worldOptions = {}, pretend = {}) {
  const world = await createWorld(worldOptions);
  const main = await startMainProcess(world.env, pretend);
  onTestFinished(async () => {
    await main.quit();
    await world.close();
  });
  return { world, main, api: await connectToMain(main) };
}

export const debate = {
  prompt: 'Tabs or spaces?',
  roles: [{ name: 'Advocate', runtime: 'claude', instructions: '' }],
};
