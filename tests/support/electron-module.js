// Stands in for Electron's binary and its `electron` module. electron-stand-in.ts installs this file in a copy of
// the app, runs it, and plays the window's part over the process's IPC channel. Like Electron, it refuses calls
// made on the wrong side of `ready`.
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const appPath = process.argv[2];
/** `platform`, `isPackaged`, `isSecondInstance`. */
const pretend = JSON.parse(process.argv[3]);
if (pretend.platform) Object.defineProperty(process, 'platform', { value: pretend.platform });
const handlers = {};
const ports = new Map();
const windows = new Set();
let isReady = false;
let menuBar;
let dialogAnswer = 0;
let blockers = 0;
let folderChoice = { canceled: true, filePaths: [] };

const report = (name, ...args) => void process.send({ name, args });

function requireReady(expected, name) {
  if (isReady !== expected) throw new Error(`${name} must be called ${expected ? 'after' : 'before'} ready`);
}

function beforeReady(name) {
  return (...args) => {
    requireReady(false, name);
    report(name, ...args);
  };
}

/** Whether a listener prevented it. */
function emitCancellable(emitter, name, details) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) });
  return prevented;
}

export const app = Object.assign(new EventEmitter(), {
  whenReady: async () => void (isReady || (await once(app, 'ready'))),
  getAppPath: () => appPath,
  enableSandbox: beforeReady('enableSandbox'),
  exit: (code = 0) => process.exit(code),
  name: 'Riff',
  isPackaged: pretend.isPackaged ?? false,
  getVersion: () => '0.0.0',
  setPath: beforeReady('setPath'),
  setAppUserModelId() {},
  setAboutPanelOptions: (options) => report('setAboutPanelOptions', options),
  requestSingleInstanceLock: () => !pretend.isSecondInstance,
  quit() {
    if (emitCancellable(app, 'before-quit')) return;
    if ([...windows].every((window) => window.close(true)) && !emitCancellable(app, 'will-quit'))
      process.exit(0);
  },
});

export const powerMonitor = {
  on(name, listener) {
    requireReady(true, 'powerMonitor');
    // On Linux, the listener that starts the monitor is not counted as one for a shutdown.
    if (handlers.power || process.platform !== 'linux') handlers[name] = listener;
    handlers.power = true;
  },
};

export const powerSaveBlocker = {
  start(type) {
    report('stayAwake', type);
    return blockers++;
  },
  stop: (id) => report('allowSleep', id),
};

export const clipboard = { writeText: (text) => report('writeText', text) };

const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

export const Menu = {
  buildFromTemplate(template) {
    const items = flatten(template);
    const menu = {
      items,
      getMenuItemById: (id) => items.find((item) => item.id === id) ?? null,
      popup: () => (handlers.popup = menu),
    };
    return menu;
  },
  setApplicationMenu(menu) {
    requireReady(true, 'Menu.setApplicationMenu');
    menuBar = menu;
  },
};

export const protocol = {
  registerSchemesAsPrivileged: beforeReady('registerSchemesAsPrivileged'),
  handle(scheme, handler) {
    requireReady(true, 'protocol.handle');
    handlers[`${scheme}:`] = handler;
  },
};

export const session = {
  get defaultSession() {
    requireReady(true, 'session.defaultSession');
    return {
      setPermissionRequestHandler: (handler) => (handlers.permissionRequest = handler),
      setPermissionCheckHandler: (handler) => (handlers.permissionCheck = handler),
    };
  },
};

export class BrowserWindow extends EventEmitter {
  static getAllWindows = () => [...windows];
  static getFocusedWindow = () => [...windows][0] ?? null;
  static fromWebContents = (contents) =>
    [...windows].find((window) => window.webContents === contents) ?? null;
  webContents = Object.assign(new EventEmitter(), {
    setWindowOpenHandler: (handler) => (handlers.windowOpen = handler),
    send: (...message) => report('sendToPage', ...message),
    replaceMisspelling: (word) => report('replaceMisspelling', word),
  });

  constructor(options) {
    super();
    requireReady(true, 'BrowserWindow');
    if ([...windows].some(({ name }) => name === options.name))
      throw new Error('Window names must be unique');
    this.name = options.name;
    windows.add(this);
    report('BrowserWindow', options);
    app.emit('web-contents-created', {}, this.webContents);
    app.emit('browser-window-created', {}, this);
  }

  isMinimized = () => false;
  show = () => report('showWindow', this.name);

  async loadURL(url) {
    report('loadURL', url);
  }

  /** Whether it closed. */
  close(isQuitting) {
    if (emitCancellable(this, 'close')) return false;
    windows.delete(this);
    this.emit('closed');
    if (windows.size > 0) return true;
    controls.unload();
    if (!isQuitting && !app.emit('window-all-closed')) app.quit();
    return true;
  }
}

export const ipcMain = new EventEmitter();

export const nativeTheme = {
  shouldUseDarkColors: false,
  set themeSource(theme) {
    this.shouldUseDarkColors = theme === 'dark';
    report('themeSource', theme);
  },
};

export const shell = {
  openExternal: async (url) => report('openExternal', url),
  openPath: async (path) => report('openPath', path),
  showItemInFolder: (path) => report('showItemInFolder', path),
  trashItem: async (path) => report('trashItem', path),
};

function requireParent(parent) {
  if (!windows.has(parent)) throw new Error('On a Mac, a dialog without a parent halts the main process');
}

export const dialog = {
  showErrorBox: (title, text) => console.error(`${title}: ${text}`),
  async showMessageBox(parent, { signal, ...options } = {}) {
    requireParent(parent);
    report('showMessageBox', options);
    if (dialogAnswer !== null) return { response: dialogAnswer };
    signal.addEventListener('abort', () => report('dismissMessageBox'));
    await once(signal, 'abort');
    return { response: options.cancelId };
  },
  async showOpenDialog(parent, options) {
    requireParent(parent);
    report('showOpenDialog', options);
    return folderChoice;
  },
};

/** A MessagePortMain: it queues what arrives until it is started. */
class Port extends EventEmitter {
  queue = [];
  isClosed = false;

  constructor(id) {
    super();
    this.id = id;
  }

  receive(data) {
    if (this.queue) this.queue.push(data);
    else this.emit('message', { data, ports: [] });
  }

  start() {
    const { queue } = this;
    this.queue = undefined;
    for (const data of queue ?? []) this.receive(data);
  }

  postMessage(data) {
    report(this.isClosed ? 'postToClosedPort' : 'postToPage', this.id, data);
  }

  close() {
    this.isClosed = true;
    ports.delete(this.id);
  }
}

const contents = () => BrowserWindow.getFocusedWindow().webContents;

/** What Chromium or the user would do to the main process. */
const controls = {
  async request(url) {
    const response = await handlers[new URL(url).protocol](new Request(url));
    const body = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: Object.fromEntries(response.headers), body };
  },
  /** Whether the port was kept open. */
  sendPort(channel, id, senderFrame) {
    ports.set(id, new Port(id));
    ipcMain.emit(channel, { sender: contents(), senderFrame, ports: [ports.get(id)] }, null);
    return ports.has(id);
  },
  send: (channel, payload, senderFrame) =>
    void ipcMain.emit(channel, { sender: contents(), senderFrame, ports: [] }, payload),
  postToMain: (id, data) => ports.get(id)?.receive(data),
  unload() {
    for (const port of ports.values()) {
      port.close();
      port.emit('close');
    }
  },
  mayNavigate: (url, isMainFrame = true) =>
    !emitCancellable(contents(), 'will-frame-navigate', { url, isMainFrame }),
  mayAttachWebview: () => !emitCancellable(contents(), 'will-attach-webview'),
  mayOpenWindow: (url) => handlers.windowOpen({ url }).action !== 'deny',
  permission: async (name, url) => ({
    checked: handlers.permissionCheck(contents(), name, url, {}),
    requested: await new Promise((answer) =>
      handlers.permissionRequest(contents(), name, answer, { requestingUrl: url }),
    ),
  }),
  chooseFolders(filePaths) {
    folderChoice = { canceled: false, filePaths };
  },
  /** `null` leaves them open. */
  answerDialogs(button) {
    dialogAnswer = button;
  },
  menuBar: () => menuBar.items.map(({ click, submenu, ...item }) => item),
  chooseFromMenu: async (id) => void (await menuBar.getMenuItemById(id).click()),
  /** The labels that are offered. `choice` is then clicked. */
  rightClick(params, choice) {
    handlers.popup = undefined;
    contents().emit('context-menu', {}, { editFlags: {}, ...params });
    handlers.popup?.items.find(({ label }) => choice && label === choice)?.click();
    return handlers.popup?.items.map(({ label, role, type }) => label ?? role ?? type);
  },
  closeWindow: () => BrowserWindow.getFocusedWindow().close(),
  /** Whether the system was asked to wait. */
  shutDown() {
    let waits = false;
    handlers.shutdown?.({ preventDefault: () => (waits = true) });
    return waits;
  },
  endWindowsSession: () => emitCancellable([...windows][0], 'query-session-end'),
  openAgain: () => app.emit('second-instance'),
  quit: () => void setImmediate(app.quit),
};

process.on('message', async ({ id, name, args }) => {
  const result = await controls[name](...args);
  process.send({ id, result });
});
process.on('disconnect', () => process.kill(process.pid));

const { main } = JSON.parse(readFileSync(join(appPath, 'package.json'), 'utf8'));
import(pathToFileURL(join(appPath, main))).then(() => {
  isReady = true;
  app.emit('ready');
});
