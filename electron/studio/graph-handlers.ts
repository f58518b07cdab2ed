import { existsSync } from 'node:fs';
import { basename, dirname } from 'pathe';
import { NewerVersionError } from '#shared/document/versioned-file';
import { graphName, isGraphFile } from '#shared/file-types';
import { codeText, compileGraph } from '#shared/graph/compile';
import type { Graph } from '#shared/graph/graph';
import { graphPaths, parseGraph, serializeGraph } from '#shared/graph/graph-file';
import { readGraph } from '#shared/graph/read-graph';
import { NODE_VIEW, type FileTexts } from '#shared/graph/requests';
import { FileError, messageOf } from '#shared/problem';
import { expandIncludes } from '#shared/shader/includes';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/atomic-write';
import { readText } from '../files/disk';
import { exampleGraphs, GRAPH_FOLDER, graphLocations, openNodeLibrary, relocatedGraphText } from '../files/graphs';
import { FileWatcher } from '../files/watcher';
import { ASSETS_FOLDER, isInside } from '../locations';
import type { Handlers, Page } from '../shell/page';
import type { Dialogs } from './dialogs';

/** Reading and writing for the graph editor. */
export function graphHandlers(page: Page, dialogs: Dialogs): Handlers {
  const { access } = page;
  const watcher = new FileWatcher(
    (path) => page.send('file:changed', { path, at: Date.now() }),
    () => undefined, // An outside edit that goes unseen is still caught at the next write.
  );
  page.window.on('closed', () => watcher.watchOnly([]));

  // An open graph outlives the project that led to it.
  const known = new Set<string>();
  const learn = (path: string): string => (known.add(path), access.grant(path));
  const allow = (path: string): string => learn(known.has(path) ? path : access.require(path));

  function load(paths: string[]): FileTexts {
    const texts: FileTexts = {};
    const { libraryFolder } = graphLocations();
    function read(path: string): string {
      try {
        return (texts[learn(path)] = readText(path));
      } catch (error) {
        texts[path] = { failure: messageOf(error) };
        throw error;
      }
    }
    const pending = new Set(paths.map(allow));
    for (const path of pending) {
      if (!isGraphFile(path)) expandIncludes(path, { libraryFolder, readText: read });
      const graph = isGraphFile(path) ? attempt(() => parseGraph(read(path), path, GRAPH_FOLDER)) : undefined;
      if (!graph) continue;
      graphPaths(graph).forEach(learn);
      for (const file of [...graph.libraries, ...graph.nodes.map((node) => node.file)]) if (file) pending.add(file);
    }
    return texts;
  }

  function checked(text: string, path: string): Graph {
    const graph = parseGraph(text, path, GRAPH_FOLDER);
    graphPaths(graph).forEach(allow);
    return graph;
  }

  return {
    'graph:library'() {
      const locations = graphLocations();
      const texts = Object.fromEntries(locations.nodeFiles.map((file) => [file, readText(file)]));
      return { locations, texts, examples: exampleGraphs() };
    },
    'graph:load'(paths) {
      const texts = load(paths);
      watcher.watchOnly(Object.keys(texts).filter((path) => !isInside(ASSETS_FOLDER, path)));
      return texts;
    },
    async 'graph:write'({ path, text, replacing }) {
      if (!isGraphFile(allow(path))) throw new FileError(path, 'not a graph file');
      checked(text, path);
      if (replacing !== undefined && existsSync(path) && readText(path) !== replacing)
        throw new FileError(path, 'another program has changed this file');
      await writeGraph(path, text);
    },
    async 'graph:create'({ title, from, text, keep }) {
      const graph = checked(text, from);
      const path = await askWhereToSaveGraph(dialogs, title, basename(from));
      if (!path) return undefined;
      if (keep.includes(path)) throw new FileError(path, 'the open graph uses this file. Choose another name');
      await writeGraph(path, serializeGraph(graph, path, GRAPH_FOLDER));
      return learn(path);
    },
    async 'graph:convert'(source) {
      const library = openNodeLibrary();
      const graph = library.graph(allow(source));
      const [error] = compileGraph(graph, source, library).errors;
      if (error) throw new FileError(source, `cannot be converted: ${error.message}`);
      const path = await dialogs.askWhereToSave('Convert to shader file', `${graphName(source)}.glsl`);
      if (!path) return undefined;
      if (path in load([source])) throw new FileError(path, 'the graph uses this file. Choose another name');
      refuseBuiltIn(path);
      await writeAtomically(path, codeText(compileGraph(graph, source, library, { folder: dirname(path) }).lines));
      return access.grant(path);
    },
    'graph:view'(reference) {
      const [node, port, ...rest] = reference.slice(NODE_VIEW.length).split(' ');
      const shader = readGraph(allow(rest.join(' ')), openNodeLibrary(), { inspect: [{ node, port }], view: true });
      shader.files.forEach(learn);
      return shader;
    },
  };
}

export async function copyGraph(source: string, dialogs: Dialogs, access: FileAccess): Promise<string | undefined> {
  const path = await askWhereToSaveGraph(dialogs, 'Copy graph', `my-${basename(source)}`);
  if (path) await writeGraph(path, relocatedGraphText(source, path));
  return path && access.grant(path);
}

/** Dialogs only know the last extension, so `.graph` is added where it was left out. */
async function askWhereToSaveGraph(dialogs: Dialogs, title: string, name: string): Promise<string | undefined> {
  const chosen = await dialogs.askWhereToSave(title, name);
  if (!chosen || isGraphFile(chosen)) return chosen;
  const path = chosen.replace(/\.json$/i, '.graph.json');
  if (existsSync(path)) throw new FileError(path, `this file exists. Type "${basename(path)}" in full to replace it`);
  return path;
}

async function writeGraph(path: string, text: string): Promise<void> {
  refuseBuiltIn(path);
  try {
    parseGraph(readText(path), path, GRAPH_FOLDER);
  } catch (error) {
    if (error instanceof NewerVersionError)
      throw new FileError(path, 'a newer Celadon saved this file. Use another name');
  }
  await writeAtomically(path, text);
}

function refuseBuiltIn(path: string): void {
  if (isInside(ASSETS_FOLDER, path))
    throw new FileError(path, "Celadon's own files are never changed. Save a copy elsewhere");
}

/** The compiler reports a file that cannot be read or parsed, on the node that names it. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
