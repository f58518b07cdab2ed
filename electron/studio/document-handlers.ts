import { shell } from 'electron';
import { basename, extname } from 'pathe';
import { referencedPaths } from '#shared/document/project-paths';
import { fileTypeOf, isBuiltInShader, isGraphFile } from '#shared/file-types';
import { FileError } from '#shared/problem';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/disk';
import { readScene, writeProject } from '../files/projects';
import { relocatedShaderText, shaderPath, templatePath } from '../files/shaders';
import { runImageTask } from '../images/image-service';
import { DEMO_PROJECT } from '../locations';
import type { Handlers } from '../shell/page';
import type { Dialogs } from './dialogs';
import { copyGraph } from './graph-handlers';

const UNTITLED = 'Untitled';

/** Opening and saving. Every path that gets written comes from a dialog or is the open project's own. */
export function documentHandlers(access: FileAccess, dialogs: Dialogs, onUsed: (path: string) => void): Handlers {
  let opened = UNTITLED;
  const stem = (): string => basename(opened, extname(opened));

  function adopt(path: string): void {
    opened = path;
    dialogs.workBeside(path);
    if (path !== DEMO_PROJECT) onUsed(path);
  }

  async function savePng(title: string, name: string, encode: () => Promise<Uint8Array>): Promise<string | undefined> {
    const path = await dialogs.askWhereToSave(title, name);
    if (!path) return undefined;
    if (access.wasGranted(path)) throw new FileError(path, 'the project uses this file. Choose another name');
    await writeAtomically(path, await encode());
    return path;
  }

  return {
    'project:read'(path) {
      access.require(path);
      access.beginOpening();
      return readScene(path, access);
    },
    'project:adopt'(path) {
      if (path) adopt(access.require(path));
      else {
        opened = UNTITLED;
        access.beginOpening();
      }
      access.finishOpening();
    },
    async 'project:save'({ project, askWhere }) {
      for (const file of referencedPaths(project)) access.require(file);
      const hasOwnFile = fileTypeOf(opened) === 'project' && opened !== DEMO_PROJECT;
      const title = opened === DEMO_PROJECT ? 'Save a copy of the demo' : 'Save project';
      const path = hasOwnFile && !askWhere ? opened : await dialogs.askWhereToSave(title, `${stem()}.celadon`);
      if (!path) return undefined;
      const saved = await writeProject(project, path, access);
      adopt(access.grant(path));
      return { path, project: saved, hasMovedFiles: saved !== project };
    },
    'project:confirmDiscard': () => dialogs.confirmDiscard(basename(opened)),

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

    'picture:encode': (picture) => runImageTask('encodePng', picture),
    'picture:save': (picture) =>
      savePng('Save picture', `${stem()}-render.png`, () => runImageTask('encodePng', picture)),
    'ao:save': ({ name, png }) =>
      savePng('Save cleaned map', `${basename(name, extname(name))}-clean.png`, async () => png),

    async 'files:pick'(type) {
      const path = await dialogs.pick(type);
      return path && access.grant(path);
    },
    async 'files:edit'(path) {
      // Opening anything else could run a program.
      const editable = ['shader', 'image'].includes(fileTypeOf(path) ?? '');
      if (!editable || (await shell.openPath(access.require(path)))) shell.showItemInFolder(access.require(path));
    },
  };
}
