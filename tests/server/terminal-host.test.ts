import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../support/cli-world.ts';
import { connectApi, startUi } from '../support/ui-server.ts';

async function serveOneDebate() {
  const world = await createWorld();
  // Brackets, which a glob would read as a pattern.
  const ui = await startUi({ ...world.env, RIFF_HOME: join(world.home, '[riff]'), SSH_CONNECTION: 'remote' });
  onTestFinished(async () => {
    await ui.stop();
    await world.close();
  });
  const api = await connectApi(ui.url);
  const debate = { prompt: 'Tabs or spaces?', roles: [{ name: 'A', runtime: 'claude', instructions: '' }] };
  const { id } = await api.debates.create({ debate, start: false });
  return { world, api, id };
}

// Elsewhere the trash is the user's real one, whatever HOME says.
test.runIf(process.platform === 'linux')('a deleted debate can be found in the trash', async () => {
  const { world, api, id } = await serveOneDebate();
  await api.debates.remove({ id });
  const trashed = await readdir(join(world.home, '.local/share/Trash/files'), { recursive: true });
  expect(trashed).toContainEqual(expect.stringMatching(/\/conversation\.json$/));
});

test('with no desktop, revealing a debate says where it is', async () => {
  const { api, id } = await serveOneDebate();
  await expect(api.debates.reveal({ id })).rejects.toThrow(/no desktop.*\[riff\]/);
});
