import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { channels, type DesktopBridge } from '../core/contract/desktop.ts';

const bridge: DesktopBridge = {
  platform: process.platform,
  // The event stays here: it would hand the page all of ipcRenderer.
  onCommand: (listener) => void ipcRenderer.on(channels.command, (_event, id) => listener(id)),
  offerCommands: (ids) => ipcRenderer.send(channels.offer, ids),
  showWindow: () => ipcRenderer.send(channels.show),
  pathOf: (file) => webUtils.getPathForFile(file),
};
contextBridge.exposeInMainWorld('riffDesktop', bridge);

// A port cannot cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === channels.connect)
    ipcRenderer.postMessage(channels.connect, null, [...ports]);
});
