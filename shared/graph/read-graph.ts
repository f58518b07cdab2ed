import { graphName } from '../file-types';
import { toProblem, type Problem } from '../problem';
import type { Origin, ShaderDefinition } from '../shader/definition';
import { toLabel } from '../shader/parameters';
import { readShader } from '../shader/reflect';
import { compileGraph, type CompiledGraph, type CompileOptions } from './compile';
import { withBakedConstants } from './constants';
import { nodeLines } from './graph-file';
import type { NodeLibrary } from './library';
import { codeText } from './source';

/** Reads a graph file as the shader that it compiles to. Never throws: what is wrong ends up in `problems`. */
export function readGraph(path: string, library: NodeLibrary, options?: CompileOptions): ShaderDefinition {
  try {
    const compiled = compileGraph(library.graph(path), path, library, options);
    return toShader(compiled, path, library, nodeLines(library.options.readText(path)));
  } catch (error) {
    return {
      ...toShader({ lines: [], errors: [], inspected: [], moving: [] }, path, library),
      problems: [toProblem(error, path)],
    };
  }
}

/** Each generated line is traced to its node, and to the line of the graph file that holds the node. */
export function toShader(
  { lines, errors, named }: CompiledGraph,
  path: string,
  library: NodeLibrary,
  fileLines = new Map<string, number>(),
): ShaderDefinition {
  const { libraryFolder, readText } = library.options;
  const read = readShader(path, {
    libraryFolder,
    readText: (file) => (file === path ? codeText(named?.lines ?? lines) : readText(file)),
  });
  const shader = named ? withBakedConstants(read, named.constants, named.firstCodeLine) : read;
  const originOf = (node?: string): Origin => ({
    file: path,
    line: fileLines.get(node?.split('/')[0] ?? '') ?? 1,
    node,
  });
  const trace = <Place extends Origin | Problem>(place: Place): Place =>
    place.file === path ? { ...place, ...originOf(lines[(place.line ?? 0) - 1]?.node) } : place;

  const problems = errors.map(({ node, message }): Problem => ({ severity: 'error', ...originOf(node), message }));
  return {
    ...shader,
    label: shader.kind === 'view' ? shader.label : toLabel(graphName(path)),
    files: [...new Set([...shader.files, ...library.files])],
    generated: codeText(lines),
    origins: shader.origins.map(trace),
    problems: problems.length > 0 ? problems : shader.problems.map(trace),
  };
}
