import { contextBridge, ipcRenderer } from 'electron';
import { CONNECT_CHANNEL } from './connect-channel.ts';

contextBridge.exposeInMainWorld('riffDesktop', true);

// A port cannot cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === CONNECT_CHANNEL)
    ipcRenderer.postMessage(CONNECT_CHANNEL, null, [...ports]);
});
