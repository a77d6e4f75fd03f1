// The menu bar, from the command table. The page carries a command out, and says which ones apply.
import { app, type MenuItemConstructorOptions as Item, Menu, shell, type WebContents } from 'electron';
import { type CommandID, commandIDs, commands } from '../core/contract/commands.ts';
import { channels } from '../core/contract/desktop.ts';
import { offerCommandLine } from './command-line.ts';
import { onPageMessage } from './ipc.ts';
import { logFolder } from './log.ts';
import { frontWindow, isMac, openWindow } from './window.ts';

/** These need no debate, so they can open a window where there is none. */
const opensWindow: CommandID[] = ['new-chat', 'settings', 'search'];

const offered = new WeakMap<WebContents, unknown[]>();
let awaitingWindow: CommandID | undefined;

function choose(id: CommandID): void {
  const window = frontWindow();
  if (window) {
    window.show();
    window.webContents.send(channels.command, id);
  } else {
    awaitingWindow = id;
    openWindow();
  }
}

const command = (id: CommandID): Item => ({
  id,
  label: commands[id].label,
  accelerator: commands[id].shortcut?.replace('Mod', 'CommandOrControl').replace('Arrow', ''),
  // The page hears the key itself. A Mac always registers it, but only for a key that the page left alone.
  registerAccelerator: false,
  click: () => choose(id),
});

const line: Item = { type: 'separator' };
const items = (...list: (CommandID | Item)[]) =>
  list.map((item) => (typeof item === 'string' ? command(item) : item));
const roles = (...list: Item['role'][]): Item[] => list.map((role) => ({ role }));

function template(): Item[] {
  const commandLine: Item = {
    id: 'command-line',
    label: 'Install the riff command…',
    click: offerCommandLine,
  };
  const own = items('settings', ...(app.isPackaged ? [commandLine] : []));
  const macApp = [
    ...roles('about'),
    line,
    ...own,
    line,
    ...roles('services', 'hide', 'hideOthers', 'unhide'),
    line,
  ];
  return [
    ...(isMac ? [{ label: app.name, submenu: [...macApp, ...roles('quit')] }] : []),
    {
      label: 'File',
      submenu: [
        ...items(
          'new-chat',
          'new-build',
          'new-task',
          'new-window',
          line,
          'save-template',
          'export-md',
          'export-html',
          'export-json',
          line,
        ),
        ...items('rename', 'reveal', 'delete', line),
        ...(isMac ? roles('close') : [...own, line, ...roles('close', 'quit')]),
      ],
    },
    {
      label: 'Edit',
      submenu: [
        ...roles('undo', 'redo'),
        line,
        ...roles('cut', 'copy', 'paste', 'selectAll'),
        ...items(line, 'find', 'search'),
      ],
    },
    {
      label: 'View',
      submenu: [
        ...items('show-debates', 'show-builds', 'show-board', line),
        ...items('toggle-artifacts', 'previous-chat', 'next-chat', line),
        ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen', 'reload'),
        // The role's own key is Plus, which needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false },
        ...(app.isPackaged ? [] : roles('toggleDevTools')),
      ],
    },
    {
      label: 'Debate',
      submenu: items('run', 'pause', 'stop', line, 'message', 'more', 'verdict', line, 'edit-setup', 'fork'),
    },
    { role: 'windowMenu' },
    {
      role: 'help',
      submenu: [
        command('demo'),
        { id: 'logs', label: 'Open the log folder', click: () => shell.openPath(logFolder) },
        ...(isMac ? [] : roles('about')),
      ],
    },
  ];
}

export function showMenuBar(): void {
  // On Linux the panel has no defaults.
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  const menu = Menu.buildFromTemplate(template());

  function enableWhatApplies() {
    const window = frontWindow();
    const ids = window ? (offered.get(window.webContents) ?? []) : opensWindow;
    for (const id of commandIDs) {
      const item = menu.getMenuItemById(id);
      if (item) item.enabled = ids.includes(id);
    }
  }

  onPageMessage(channels.offer, ({ sender }, ids) => {
    if (!Array.isArray(ids)) return;
    offered.set(sender, ids);
    enableWhatApplies();
    if (!awaitingWindow || !ids.includes(awaitingWindow)) return;
    sender.send(channels.command, awaitingWindow);
    awaitingWindow = undefined;
  });
  app.on('browser-window-focus', enableWhatApplies);
  app.on('browser-window-created', (_event, window) =>
    window.on('closed', () => setImmediate(enableWhatApplies)),
  );
  enableWhatApplies();
  Menu.setApplicationMenu(menu);
}
