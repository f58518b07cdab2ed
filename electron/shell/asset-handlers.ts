import { isBuiltInShader } from '#shared/file-types';
import type { ModelReferences } from '#shared/ipc';
import { blenderHandlers } from '../blender/handlers';
import { derivedHandlers } from '../derived/handlers';
import { describeNodeLibrary } from '../files/graphs';
import { LostFiles } from '../files/lost-files';
import { findModelReferences } from '../files/model-references';
import { filesOfShader, listBuiltInShaders, readShaderFile, shaderPath } from '../files/shaders';
import { runImageTask } from '../images/image-service';
import { LIBRARY_FOLDER } from '../locations';
import { gpuWatchdog } from './gpu-watchdog';
import type { Handlers, Page } from './page';

/** What any page with an engine needs: shaders, models and images, and word of their changes. */
export function assetHandlers(page: Page): Handlers {
  const { access } = page;
  const tell = (path: string): void => page.send('file:changed', { path, at: Date.now() });
  const lost = new LostFiles(tell);
  const watcher = page.watcher((path) => {
    lost.noteChange(path);
    tell(path);
  });
  page.window.on('closed', () => lost.stop());

  function noteReferences(model: string, references: ModelReferences): void {
    access.noteNeeds(model, Object.values(references));
    lost.noteModel(model, Object.values(references));
  }

  return {
    ...blenderHandlers(page, noteReferences),
    ...gpuWatchdog(page),
    ...derivedHandlers(page),
    'shader:list': listBuiltInShaders,
    'graph:library': describeNodeLibrary,
    'shader:libraryFolder': () => LIBRARY_FOLDER,
    'shader:read'({ kind, reference }) {
      const path = isBuiltInShader(reference) ? shaderPath(kind, reference) : access.require(reference);
      const shader = readShaderFile(path);
      access.noteNeeds(path, filesOfShader(shader));
      return shader;
    },
    async 'model:references'(model) {
      const references = await findModelReferences(access.require(model));
      noteReferences(model, references);
      return references;
    },
    'image:to-srgb': (image) => runImageTask('decodeToSrgb', image),
    'image:decode': (bytes) => runImageTask('decodeImage', bytes),
    'files:watch'(paths) {
      watcher.watchOnly(paths.filter((path) => access.knows(path)));
      lost.keepOnly((model) => access.isHeld(model));
    },
  };
}
