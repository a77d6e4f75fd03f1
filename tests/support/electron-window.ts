// Makes a Chromium page the window of a stand-in main process: its files come from the app's scheme handler, it
// runs the built preload, and its message ports lead to ipcMain. Context isolation itself is not imitated.
import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { MainProcess } from './electron-stand-in.ts';

/** Chromium cannot load the app's own scheme. Requests for this origin are answered before they reach a network. */
const PAGE_ORIGIN = 'https://riff.test';

/** Runs in the page. A sandboxed preload is given `process`, and a `require` that knows only `electron`. */
function runPreload(preload, platform) {
  const ports = new Map();
  window.standInDeliver = (id, data) => ports.get(id)?.postMessage(data);
  const electron = {
    contextBridge: { exposeInMainWorld: (name, value) => Object.assign(window, { [name]: value }) },
    webUtils: { getPathForFile: (file) => file.standInPath ?? '' },
    ipcRenderer: {
      on: (channel, listener) => window.addEventListener(channel, ({ detail }) => listener({}, detail)),
      send: (channel, payload) => window.standInControl('send', channel, payload),
      postMessage(channel, _message, [port]) {
        const id = crypto.randomUUID();
        ports.set(id, port);
        window.standInControl('sendPort', channel, id);
        port.onmessage = ({ data }) => window.standInControl('postToMain', id, data);
      },
    },
  };
  preload(
    (name) => {
      if (name !== 'electron') throw new Error(`A sandboxed preload cannot require ${name}`);
      return electron;
    },
    { platform },
  );
}

export async function showWindow(main: MainProcess, page: Page, platform = 'linux'): Promise<void> {
  const appOrigin = main.url.replace(/\/$/, '');
  const toApp = (url: string) => url.replace(PAGE_ORIGIN, appOrigin);

  await page.route('**/*', async (route) => {
    const request = route.request();
    if (!request.url().startsWith(`${PAGE_ORIGIN}/`)) return route.abort();
    if (request.isNavigationRequest()) await main.control('unload');
    const response = await main.control('request', toApp(request.url()));
    await (response ? route.fulfill(response) : route.abort());
  });
  page.on('close', () => main.control('unload'));

  await page.exposeBinding('standInControl', ({ frame }, name, ...args) => {
    const senderFrame = { origin: toApp(new URL(frame.url()).origin), parent: frame.parentFrame() && {} };
    return main.control(name, ...args, senderFrame);
  });
  main.events.on('postToPage', (...message) =>
    // It fails only when the page is on its way out.
    page.evaluate(([id, data]) => window.standInDeliver(id, data), message).catch(() => {}),
  );

  main.events.on('sendToPage', (...message) =>
    page.evaluate(([channel, detail]) => window.dispatchEvent(new CustomEvent(channel, { detail })), message),
  );

  const [[{ webPreferences }]] = main.callsTo('BrowserWindow');
  const preload = await readFile(webPreferences.preload, 'utf8');
  await page.addInitScript(`(${runPreload})((require, process) => {\n${preload}\n}, '${platform}')`);
  await page.goto(`${PAGE_ORIGIN}/`);
}
