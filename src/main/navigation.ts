import { app, shell } from 'electron';
import { APP_URL } from './app-scheme.ts';

/** Links come from agents. Any other scheme could start a program. */
function openOutside(url: string): void {
  if (/^(https?|mailto):/i.test(url)) shell.openExternal(url).catch(console.error);
}

/** A window shows Riff's page and nothing else. */
export function confineNavigation(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url.split('#')[0] === APP_URL;
      if (isReload) return;
      event.preventDefault();
      if (event.isMainFrame) openOutside(event.url);
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      openOutside(url);
      return { action: 'deny' };
    });
  });
}
