// The window's only way to the core: a message port in the desktop app, a WebSocket in a browser.
import { connectToDesktop, desktop } from './desktop.ts';
import { connectToServer } from './web-socket.ts';

export { api } from './api.ts';
export { follow } from './follow.ts';
export { useConnection } from './store.ts';

if (desktop) connectToDesktop();
else void connectToServer();
