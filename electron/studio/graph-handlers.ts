import { graphName, isGraphFile } from '#shared/file-types';
import { compileGraph } from '#shared/graph/compile';
import { graphPaths, mapGraphPaths, parseGraph, serializeGraph } from '#shared/graph/graph-file';
import { readGraph } from '#shared/graph/read-graph';
import { NODE_VIEW, type FileTexts } from '#shared/graph/requests';
import { codeText } from '#shared/graph/source';
import { basename, dirname, isUnder } from '#shared/paths';
import { FileError, messageOf, MOVED_FILE } from '#shared/problem';
import { expandIncludes } from '#shared/shader/includes';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/atomic-write';
import { exists, readText } from '../files/disk';
import { GRAPH_FOLDER, graphLocations, openNodeLibrary, relocatedGraphText } from '../files/graphs';
import { identityOf } from '../files/identity';
import { findRenamed, movedAlong } from '../files/moved';
import { refuseBuiltIn, refuseNewerVersion, refuseSource, writeOutput } from '../files/output';
import { filesOfShader } from '../files/shaders';
import { ASSETS_FOLDER } from '../locations';
import type { Handlers, Page } from '../shell/page';
import { refuseUnconfirmed, type Dialogs } from './dialogs';

/** Reading and writing for the graph editor. */
export function graphHandlers(page: Page, dialogs: Dialogs): Handlers {
  const { access } = page;
  const watcher = page.watcher((path) => page.send('file:changed', { path, at: Date.now() }));
  /** As last read or written, to find a graph again after it is renamed. */
  const identities = new Map<string, string>();
  const remember = (path: string): unknown => exists(path) && identities.set(path, identityOf(path));

  /** Gives the texts, and every file that they name. */
  function load(paths: string[]): { texts: FileTexts; files: string[] } {
    const texts: FileTexts = {};
    const named: string[] = [];
    const { libraryFolder } = graphLocations();
    function read(path: string): string {
      try {
        return (texts[path] = readText(path));
      } catch (error) {
        texts[path] = { failure: messageOf(error) };
        throw error;
      }
    }
    // An open graph outlives the project that led to it.
    const pending = new Set(paths.map((path) => (access.knows(path) ? path : access.require(path))));
    for (const path of pending) {
      if (!isGraphFile(path)) expandIncludes(path, { libraryFolder, readText: read });
      const graph = isGraphFile(path) ? attempt(() => parseGraph(read(path), path, GRAPH_FOLDER)) : undefined;
      if (!graph) continue;
      remember(path);
      named.push(...graphPaths(graph));
      for (const file of [...graph.libraries, ...graph.nodes.map((node) => node.file)]) if (file) pending.add(file);
    }
    return { texts, files: [...Object.keys(texts), ...named] };
  }

  return {
    'graph:load'(paths) {
      const { texts, files } = load(paths);
      access.hold('graph', files);
      watcher.watchOnly(Object.keys(texts).filter((path) => !isUnder(ASSETS_FOLDER, path)));
      return texts;
    },
    async 'graph:write'({ path, text, replacing }) {
      if (!isGraphFile(access.require(path))) throw new FileError(path, 'not a graph file');
      parseGraph(text, path, GRAPH_FOLDER);
      if (!exists(replacing === undefined ? dirname(path) : path)) throw new FileError(path, MOVED_FILE);
      if (replacing !== undefined && readText(path) !== replacing)
        throw new FileError(path, 'another program has changed this file');
      refuseBuiltIn(path);
      refuseNewerGraph(path);
      await writeAtomically(path, text);
      remember(path);
    },
    async 'graph:create'({ title, from, text }) {
      const graph = parseGraph(text, from, GRAPH_FOLDER);
      const isLost = identities.has(from) && !exists(from);
      const renamedTo = isLost ? findRenamed(from, identities.get(from)!) : undefined;
      if (renamedTo) dialogs.workBeside(renamedTo);
      const path = await askWhereToSaveGraph(dialogs, title, basename(renamedTo ?? from));
      if (!path) return undefined;

      const moves = new Map(movedAlong(graphPaths(graph), from, renamedTo ? [renamedTo, path] : [path]));
      const moved = mapGraphPaths(graph, (file) => moves.get(file) ?? file);
      refuseNewerGraph(path);
      // A lost graph may go back to its own file, wherever that is now.
      if (!isLost || ![from, renamedTo].includes(path)) refuseSource(path, access);
      await writeAtomically(path, serializeGraph(moved, path, GRAPH_FOLDER));
      return access.choose(path);
    },
    async 'graph:convert'(source) {
      const library = openNodeLibrary();
      const graph = library.graph(access.require(source));
      const [error] = compileGraph(graph, source, library).errors;
      if (error) throw new FileError(source, `cannot be converted: ${error.message}`);
      const path = await dialogs.askWhereToSave('Convert to shader file', `${graphName(source)}.glsl`);
      if (!path) return undefined;
      await writeOutput(path, codeText(compileGraph(graph, source, library, { folder: dirname(path) }).lines), access);
      return access.choose(path);
    },
    'graph:view'(reference) {
      const [node, port, ...rest] = reference.slice(NODE_VIEW.length).split(' ');
      const path = access.require(rest.join(' '));
      const shader = readGraph(path, openNodeLibrary(), { inspect: [{ node, port }], view: true });
      access.noteNeeds(path, filesOfShader(shader));
      return shader;
    },
  };
}

export async function copyGraph(source: string, dialogs: Dialogs, access: FileAccess): Promise<string | undefined> {
  const path = await askWhereToSaveGraph(dialogs, 'Copy graph', `my-${basename(source)}`);
  if (!path) return undefined;
  refuseNewerGraph(path);
  await writeOutput(path, relocatedGraphText(source, path), access);
  return access.choose(path);
}

/** Dialogs only know the last extension, so `.graph` is added where it was left out. */
async function askWhereToSaveGraph(dialogs: Dialogs, title: string, name: string): Promise<string | undefined> {
  const chosen = await dialogs.askWhereToSave(title, name);
  if (!chosen || isGraphFile(chosen)) return chosen;
  const path = chosen.replace(/\.json$/i, '.graph.json');
  refuseUnconfirmed(path);
  return path;
}

function refuseNewerGraph(path: string): void {
  refuseNewerVersion(path, (text) => parseGraph(text, path, GRAPH_FOLDER));
}

/** The compiler reports a file that cannot be read or parsed, on the node that names it. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
