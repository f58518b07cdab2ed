import { app, dialog, type BrowserWindow } from 'electron';
import { EXTENSIONS, extensionOf, FOREIGN_SHADER_EXTENSIONS } from '#shared/file-types';
import type { Request } from '#shared/ipc';
import { basename, dirname, isUnder } from '#shared/paths';
import { FileError } from '#shared/problem';
import { exists } from '../files/disk';
import { givenPath } from '../files/shares';
import { ASSETS_FOLDER } from '../locations';
import { dialogPath } from './dialog-path';

const FILTERS = {
  scene: { name: 'Projects and models', extensions: [...EXTENSIONS.project, ...EXTENSIONS.model] },
  model: { name: 'Models', extensions: EXTENSIONS.model },
  animation: { name: 'VRM animations', extensions: EXTENSIONS.animation },
  image: { name: 'Images', extensions: EXTENSIONS.image },
  bundle: { name: 'Bundles', extensions: EXTENSIONS.bundle },
  style: { name: 'Styles', extensions: ['json'] },
  shader: { name: 'Shaders and graphs', extensions: ['glsl', 'json', ...FOREIGN_SHADER_EXTENSIONS] },
};

/** Native dialogs that start in the folder last worked in. */
export class Dialogs {
  /** Where the next one starts. */
  folder = givenPath(app.getPath('home'));

  constructor(private readonly window: BrowserWindow) {}

  workBeside(path: string): void {
    if (!isUnder(ASSETS_FOLDER, path)) this.folder = dirname(path);
  }

  async pick(type: Request<'files:pick'>, title?: string): Promise<string | undefined> {
    const { name, extensions } = FILTERS[type];
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: dialogPath(this.folder, ''),
      // GTK matches extensions by case.
      filters: [{ name, extensions: extensions.flatMap((extension) => [extension, extension.toUpperCase()]) }],
      properties: ['openFile'],
    });
    if (filePaths.length === 0) return undefined;
    const path = givenPath(filePaths[0]);
    this.workBeside(path);
    return path;
  }

  /** A program has no extension on most systems. */
  async pickProgram(title: string): Promise<string | undefined> {
    const { filePaths } = await dialog.showOpenDialog(this.window, { title, properties: ['openFile'] });
    return filePaths.map((path) => givenPath(path))[0];
  }

  async askForFolder(title: string): Promise<string | undefined> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: dialogPath(this.folder, ''),
      properties: ['openDirectory', 'createDirectory'],
    });
    return filePaths.map((path) => givenPath(path))[0];
  }

  /** The result always has the extension of `suggestedName`. */
  async askWhereToSave(title: string, suggestedName: string): Promise<string | undefined> {
    const extension = extensionOf(suggestedName);
    const { filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: dialogPath(this.folder, suggestedName),
      filters: [{ name: `.${extension}`, extensions: [extension] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (!filePath) return undefined;
    const path = givenPath(extensionOf(filePath) === extension ? filePath : `${filePath}.${extension}`);
    if (path !== givenPath(filePath)) refuseUnconfirmed(path);
    this.workBeside(path);
    return path;
  }

  async ask(question: Request<'dialog:ask'>): Promise<string> {
    const { buttons } = question;
    const { response } = await dialog.showMessageBox(this.window, {
      ...question,
      type: 'question',
      defaultId: 0,
      cancelId: buttons.length - 1,
    });
    return buttons[response] ?? buttons.at(-1);
  }
}

/** For a name that Celadon has completed. The dialog only confirmed replacing it as it was typed. */
export function refuseUnconfirmed(path: string): void {
  if (exists(path)) throw new FileError(path, `this file exists. Type "${basename(path)}" in full to replace it`);
}
