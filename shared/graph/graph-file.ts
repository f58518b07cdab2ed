import { produce } from 'immer';
import { pathsSeenBy, resolvedFrom } from '../document/project-paths';
import { isTextureValue, withSortedKeys } from '../document/values';
import { parseVersioned } from '../document/versioned-file';
import { BUILT_IN_TEXTURE as BUILT_IN } from '../file-types';
import { dirname, relative, resolve } from '../paths';
import { FileError } from '../problem';
import { graphSchema, type Graph } from './graph';

export const GRAPH_FILE = { noun: 'graph', format: 'celadon-graph', version: 2, schema: graphSchema };
const MAX_GRAPH_CHARACTERS = 4_000_000;

/** Reads the text of a `*.graph.json` file. `celadon:` names a graph in `builtInFolder`. Throws a `FileError`. */
export function parseGraph(text: string, path: string, builtInFolder: string): Graph {
  assertSize(text, path);
  return mapGraphPaths(parseVersioned(text, path, GRAPH_FILE), (reference) =>
    reference.startsWith(BUILT_IN)
      ? resolve(builtInFolder, reference.slice(BUILT_IN.length))
      : resolvedFrom(path)(reference),
  );
}

/** The same graph always gives the same text. Each node has one line, which problems point at. */
export function serializeGraph(graph: Graph, path: string, builtInFolder: string): string {
  const portable = mapGraphPaths(graph, (file) =>
    dirname(file) === builtInFolder ? BUILT_IN + relative(builtInFolder, file) : relative(dirname(path), file),
  );
  const { format, version } = GRAPH_FILE;
  // Reading it back puts the keys in the schema's order, and refuses what could not be opened again.
  const contents = {
    format,
    version,
    ...parseVersioned(JSON.stringify({ format, version, ...portable }), path, GRAPH_FILE),
  };
  const fields = Object.entries(contents).map(([key, value]) => {
    if (!Array.isArray(value) || value.length === 0) return `  "${key}": ${JSON.stringify(value)}`;
    return `  "${key}": [\n${value.map((item) => `    ${JSON.stringify(item, sortInputs)}`).join(',\n')}\n  ]`;
  });
  const text = `{\n${fields.join(',\n')}\n}\n`;
  assertSize(text, path);
  return text;
}

/** Built-in images keep their names. */
export function mapGraphPaths(graph: Graph, map: (path: string) => string): Graph {
  return produce(graph, (draft) => {
    draft.libraries = draft.libraries.map((file) => map(file));
    for (const node of draft.nodes) if (node.file) node.file = map(node.file);
    for (const value of draft.properties.flatMap((property) => [property.default, property.backgroundDefault])) {
      if (isTextureValue(value) && value.file && !value.file.startsWith(BUILT_IN)) value.file = map(value.file);
    }
  });
}

export function graphPaths(graph: Graph): string[] {
  return pathsSeenBy((map) => mapGraphPaths(graph, map));
}

/** The line of the file on which each node is written. */
export function nodeLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [index, line] of text.split('\n').entries()) {
    for (const [, id] of line.matchAll(/"id"\s*:\s*"([\w-]+)"/g)) lines.set(id, index + 1);
  }
  return lines;
}

function assertSize(text: string, path: string): void {
  if (text.length > MAX_GRAPH_CHARACTERS)
    throw new FileError(path, `a graph file holds at most ${MAX_GRAPH_CHARACTERS / 1e6} million characters`);
}

function sortInputs(key: string, value: unknown): unknown {
  if (key !== 'inputs' || Array.isArray(value) || typeof value !== 'object') return value;
  return withSortedKeys(value!);
}
