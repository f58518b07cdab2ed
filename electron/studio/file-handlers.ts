import { existsSync } from 'node:fs';
import { shell } from 'electron';
import { basename, dirname, extname, resolve } from 'pathe';
import { fileTypeOf, isBuiltInShader, isGraphFile, toFileName } from '#shared/file-types';
import { FileError } from '#shared/problem';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/atomic-write';
import { relocatedShaderText, shaderPath, templatePath } from '../files/shaders';
import { runImageTask } from '../images/image-service';
import type { Handlers } from '../shell/page';
import type { Dialogs } from './dialogs';
import { copyGraph } from './graph-handlers';
import type { OpenDocument } from './open-document';

/** Choosing, writing and handing over the files around a project. Every path written comes from a dialog. */
export function fileHandlers(access: FileAccess, document: OpenDocument, dialogs: Dialogs): Handlers {
  async function savePng(title: string, name: string, encode: () => Promise<Uint8Array>): Promise<string | undefined> {
    const path = await dialogs.askWhereToSave(title, toFileName(name));
    if (!path) return undefined;
    if (access.wasGranted(path)) throw new FileError(path, 'the project uses this file. Choose another name');
    await writeAtomically(path, await encode());
    return path;
  }

  return {
    'dialog:ask': (question) => dialogs.ask(question),
    async 'shader:create'({ kind, copyOf }) {
      const source = !copyOf
        ? templatePath(kind)
        : isBuiltInShader(copyOf)
          ? shaderPath(kind, copyOf)
          : access.require(copyOf);
      if (isGraphFile(source)) return copyGraph(source, dialogs, access);
      const path = await dialogs.askWhereToSave(copyOf ? 'Copy shader' : 'New shader', `my-${basename(source)}`);
      if (!path) return undefined;
      await writeAtomically(path, relocatedShaderText(source, path));
      return access.grant(path);
    },

    'picture:save': (picture) =>
      savePng('Save picture', `${document.stem}-render.png`, () => runImageTask('encodePng', picture)),
    'ao:save': ({ name, png }) =>
      savePng('Save cleaned map', `${basename(name, extname(name))}-clean.png`, async () => png),

    async 'files:pick'(type) {
      const path = await dialogs.pick(type);
      return path && access.grant(path);
    },
    async 'files:relink'([missing, ...others]) {
      const type = fileTypeOf(missing);
      const found = await dialogs.pick(
        type === 'model' || type === 'shader' ? type : 'image',
        `Find ${basename(missing)}`,
      );
      if (!found) return [];
      // Files tend to move together.
      const nearby = others.map((path): [string, string] => [
        path,
        resolve(dirname(found), basename(access.require(path))),
      ]);
      const moves: [string, string][] = [[missing, found], ...nearby.filter(([, to]) => existsSync(to))];
      for (const [, to] of moves) access.grant(to);
      return moves;
    },
    async 'files:edit'(path) {
      // Opening anything else could run a program.
      const editable = ['shader', 'image'].includes(fileTypeOf(path) ?? '');
      if (!editable || (await shell.openPath(access.require(path)))) shell.showItemInFolder(access.require(path));
    },
  };
}
