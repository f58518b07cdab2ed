import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '#shared/ipc';
import { DROP_CHANNEL, EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/ipc-channels';

const bridge: Bridge = {
  request: (channel, payload) => ipcRenderer.invoke(REQUEST_CHANNEL, channel, payload),
  listen(event, listener) {
    ipcRenderer.on(EVENT_CHANNEL, (_, name, payload) => {
      if (name === event) listener(payload);
    });
  },
  admitDropped: (file) => ipcRenderer.invoke(DROP_CHANNEL, webUtils.getPathForFile(file as File)),
};

contextBridge.exposeInMainWorld('celadon', bridge);
