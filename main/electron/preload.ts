import { contextBridge, webUtils } from 'electron';

// The page reaches the service by fetch. All that it needs of Electron is the path of a dropped file.
contextBridge.exposeInMainWorld('desktop', { pathOf: (file: File) => webUtils.getPathForFile(file) });
