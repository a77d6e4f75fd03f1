import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createRiff } from '../../core/api/riff.ts';
import { createRouter } from '../../core/api/router.ts';
import { messageOf } from '../../core/contract/errors.ts';
import { writePrivate } from '../../core/system/files.ts';
import { loadToken } from '../../server/access.ts';
import { startUiServer } from '../../server/ui-server.ts';
import { builtPath, hasDisplay, stopRequested } from '../desktop.ts';
import { terminalHost } from '../terminal-host.ts';

/** By way of a private file, because other users can read a browser's command line. */
async function openInBrowser(url: URL, redirectFile: string): Promise<void> {
  try {
    await writePrivate(redirectFile, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">\n`);
    const { default: open } = await import('open');
    await open(redirectFile);
  } catch (error) {
    console.error(`No browser could be opened (${messageOf(error)}). Open the link yourself.`);
  }
}

/** Serves the window to a browser until the process is told to stop. */
export async function serveUi(options: { port?: number; open: boolean }): Promise<void> {
  const stopped = stopRequested();
  const riff = createRiff({ env: process.env, host: terminalHost });
  try {
    const server = await startUiServer({
      router: createRouter(riff),
      token: await loadToken(riff.home),
      rendererFolder: builtPath('renderer'),
      port: options.port,
    });
    console.log(server.url.href);
    console.error(
      'Riff is running at that link. Keep it private: it lets anyone here run your agents. Ctrl+C stops.',
    );

    const redirectFile = join(riff.home, 'ui', `open-${server.url.port}.html`);
    if (options.open && hasDisplay()) await openInBrowser(server.url, redirectFile);
    await stopped;
    await Promise.all([server.close(), rm(redirectFile, { force: true })]);
  } finally {
    await riff.close();
  }
}
