import { strFromU8 } from 'fflate';
import { BUILT_IN_TEXTURE, isGraphFile } from '../file-types';
import { graphPaths } from '../graph/graph-file';
import { NodeLibrary } from '../graph/library';
import { readGraph } from '../graph/read-graph';
import { isUnder } from '../paths';
import { FileError, messageOf } from '../problem';
import { defaultImagesOf } from '../shader/parameter-values';
import type { Bundle } from './bundle';

/**
 * Compiles each of a bundle's graphs from its own files and the installed nodes, and throws a `FileError` unless that
 * works and names nothing else. `Bundle` cannot, because a game has no graph compiler.
 */
export function verifyGraphs(bundle: Bundle, installed: NodeLibrary['options']): void {
  const isInstalled = (path: string): boolean =>
    installed.nodeFiles.includes(path) || isUnder(installed.libraryFolder, path);
  const readText = (path: string): string =>
    isInstalled(path) ? installed.readText(path) : strFromU8(bundle.read(path));

  for (const { file, sources } of bundle.manifest.graphs ?? []) {
    try {
      const library = new NodeLibrary({ ...installed, readText });
      const { problems, parameters, files } = readGraph(bundle.pathOf(file), library);
      const error = problems.find(({ severity }) => severity === 'error');
      if (error) throw new Error(error.message);

      const reached = files.filter((path) => !isInstalled(path));
      const listed = [file, ...sources].map((name) => bundle.pathOf(name));
      const stray = listed.find((path) => !reached.includes(path)) ?? reached.find((path) => !listed.includes(path));
      if (stray) throw new Error(`the manifest is wrong about its use of "${bundle.nameOf(stray)}"`);

      const named = reached.filter(isGraphFile).flatMap((path) => graphPaths(library.graph(path)));
      for (const path of [...defaultImagesOf(parameters), ...named])
        if (!path.startsWith(BUILT_IN_TEXTURE) && !isInstalled(path)) bundle.read(path);
    } catch (error) {
      throw new FileError(bundle.path, `${file}: ${messageOf(error)}`);
    }
  }
}
