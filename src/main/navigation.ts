import { app, shell } from 'electron';
import { APP_URL } from './app-scheme.ts';
import { logFault } from './log.ts';
import { openWindow } from './window.ts';

const isOwnPage = (url: string) => url.split('#')[0] === APP_URL;

/** Links come from agents. Any other scheme could start a program. */
function openOutside(url: string): void {
  if (/^(https?|mailto):/i.test(url))
    shell.openExternal(url).catch((error) => logFault('link-not-opened', error));
}

/** A window shows Riff's page and nothing else. */
export function confineNavigation(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && isOwnPage(event.url);
      if (isReload) return;
      event.preventDefault();
      if (event.isMainFrame) openOutside(event.url);
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      // Made afresh, so that it has the same bounds as the first and no handle on its opener.
      if (isOwnPage(url)) setImmediate(() => openWindow(url));
      else openOutside(url);
      return { action: 'deny' };
    });
  });
}
