import { app, BrowserWindow, dialog, type Event, powerMonitor } from 'electron';
import type { Riff } from '../core/api/riff.ts';
import { messageOf } from '../core/contract/errors.ts';
import { plural } from '../core/contract/format.ts';
import { log, logFault } from './log.ts';
import { isMac, showWindow } from './window.ts';

const whatIsRunning = ({ debates, builds }: Riff) =>
  Object.entries({ debate: debates.runningCount, build: builds.runningCount })
    .flatMap(([kind, count]) => (count > 0 ? plural(count, `running ${kind}`) : []))
    .join(' and ');

async function userAgreesToStop(running: string, signal: AbortSignal): Promise<boolean> {
  const { response } = await dialog.showMessageBox(showWindow(), {
    type: 'question',
    message: `Stop ${running} and quit?`,
    detail:
      'The text so far is kept, and you can resume later. A turn that is cut short is then taken again.',
    buttons: ['Stop and quit', 'Cancel'],
    defaultId: 1,
    cancelId: 1,
    signal,
  });
  return response === 0;
}

/** Asks before a quit stops a debate, then holds the process until every turn is saved and every agent has exited. */
export function quitCarefully(riff: Riff): void {
  let stage: 'open' | 'asking' | 'agreed' | 'closing' = 'open';
  let question: AbortController | undefined;

  function quitUnasked() {
    if (stage !== 'closing') stage = 'agreed';
    question?.abort();
    app.quit();
  }

  /** The system waits for the turns to be saved only if it is asked to. */
  function quitBeforeShutdown(event?: Event) {
    if (whatIsRunning(riff)) event?.preventDefault();
    quitUnasked();
  }

  function askFirst(event: Event) {
    if (stage === 'agreed' || stage === 'closing' || !whatIsRunning(riff)) return;
    event.preventDefault();
    if (stage === 'asking') return;
    stage = 'asking';
    question = new AbortController();
    void userAgreesToStop(whatIsRunning(riff), question.signal).then((agrees) => {
      question = undefined;
      if (agrees) quitUnasked();
      else if (stage === 'asking') stage = 'open';
    });
  }

  app.on('before-quit', askFirst);
  // Off the Mac, closing the last window quits, and by `before-quit` there would be no window left to stay in.
  app.on('browser-window-created', (_event, window) => {
    window.on('close', (event) => !isMac && BrowserWindow.getAllWindows().length === 1 && askFirst(event));
    // Windows announces a shutdown or a log-off to the windows alone, with no quit event.
    window.on('query-session-end', quitBeforeShutdown);
  });
  app.on('will-quit', (event) => {
    event.preventDefault();
    if (stage === 'closing') return;
    stage = 'closing';
    void close(riff);
  });

  // Nobody is there to ask. After `ready`, since Electron sets its own signal handlers just before.
  void app.whenReady().then(() => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, quitUnasked);
    // First, because on Linux Electron does not watch for a shutdown on behalf of the monitor's first listener.
    powerMonitor.on('suspend', () => log('sleep'));
    powerMonitor.on('shutdown', quitBeforeShutdown);
  });
}

async function close(riff: Riff): Promise<void> {
  try {
    await riff.close();
  } catch (error) {
    logFault('reply-not-saved', error);
    dialog.showErrorBox('A reply could not be saved', messageOf(error));
  }
  log('quit');
  app.exit();
}

/** A Mac app outlives its windows, and its debates go on. Elsewhere Electron quits with the last window. */
export function comeBackWhenOpened(): void {
  app.on('second-instance', () => showWindow());
  if (!isMac) return;
  app.on('window-all-closed', () => {});
  app.on('activate', (_event, hasVisibleWindows) => hasVisibleWindows || showWindow());
}
