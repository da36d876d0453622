import { join } from 'node:path';
import { BrowserWindow, dialog, shell } from 'electron';
import type { FileRequest } from '../../shared/api/service.ts';
import { InputError } from '../../shared/input-error.ts';
import type { Desktop } from '../service/session.ts';

const parent = () => BrowserWindow.getAllWindows()[0];

/** Linux matches an extension in its exact letter case, and CAD programs often write capitals. */
function filtersOf({ extensions }: FileRequest): Electron.FileFilter[] {
  const capitals = process.platform === 'linux' ? extensions.map((extension) => extension.toUpperCase()) : [];
  return [{ name: extensions.join(', '), extensions: [...extensions, ...capitals] }];
}

export const dialogs: Desktop = {
  async chooseFiles(request, folder) {
    const { filePaths } = await dialog.showOpenDialog(parent(), {
      title: request.title,
      defaultPath: folder,
      filters: [...filtersOf(request), { name: '*', extensions: ['*'] }],
      properties: request.multiple ? ['openFile', 'multiSelections'] : ['openFile'],
    });
    return filePaths;
  },

  async chooseSavePath(request, folder) {
    const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
      title: request.title,
      defaultPath: join(folder, request.name ?? ''),
      filters: filtersOf(request),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? null : filePath;
  },

  async openFile(path) {
    const fault = await shell.openPath(path);
    if (fault) throw new InputError(path, { en: fault, zh: fault });
  },
};
