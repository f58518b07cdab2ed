import { dirname } from '../paths';
import { messageOf } from '../problem';
import { analyse, typeOfLink, type Analysis } from './analyse';
import { Constants } from './constants';
import { flatten, NodeError } from './flatten';
import { movingNodes } from './moving';
import { linksOf, type Graph, type Link } from './graph';
import type { NodeLibrary } from './library';
import { isReserved } from './names';
import type { CodeLine } from './source';
import { SAMPLE_SLOT, writeShader } from './write-shader';

export interface CompileOptions {
  /** Where the GLSL will lie, if not beside the graph. */
  folder?: string;
  /** Outputs to draw in place of the graph's result. */
  inspect?: Link[];
  /** Makes the file a view of the one inspected output. */
  view?: boolean;
}

export interface GraphError {
  node?: string;
  message: string;
}

/** With errors, there are no lines. */
export interface CompiledGraph {
  lines: CodeLine[];
  errors: GraphError[];
  /** Those of `inspect` that can be drawn, in the order of their index. */
  inspected: Link[];
  /** Those of `inspected` that may change with time. */
  moving: Link[];
  /** The same lines with a name for each constant, and the index of the one after the last declaration. */
  named?: { lines: CodeLine[]; firstCodeLine: number; constants: Constants };
}

/** Turns a graph into an ordinary shader file. Positions and previews never reach the text. */
export function compileGraph(
  graph: Graph,
  path: string,
  library: NodeLibrary,
  options: CompileOptions = {},
): CompiledGraph {
  const failed = (errors: GraphError[]): CompiledGraph => ({ lines: [], errors, inspected: [], moving: [] });
  try {
    const own = [...errorsIn(analyse(graph, library)), ...propertyErrors(graph)];
    if (own.length > 0) return failed(own);
    const flat = flatten(graph, path, library);
    const analysis = analyse(flat.graph, library);
    if (errorsIn(analysis).length > 0) return failed(errorsIn(analysis));

    const isComplete = completeNodes(analysis, graph);
    const inspected = options.inspect?.filter(
      (link) => isComplete.has(flat.follow(link).node) && typeOfLink(flat.follow(link), analysis),
    );
    const host = { ...flat.graph, kind: hostKind(graph, analysis) };
    // Alone, a sub-graph has no result. Its outputs still give the GLSL compiler something to check.
    const alone =
      graph.kind === 'subgraph' ? outputsOf(flat.graph).filter(({ node }) => isComplete.has(node)) : undefined;
    const constants = new Constants(flat.keysOf);
    const { head, code } = writeShader(host, analysis, library, constants, inspected?.map(flat.follow) ?? alone, {
      folder: dirname(path),
      ...options,
    });
    const lines = [...head, ...code];
    const moving = inspected && movingNodes(analysis, library);
    return {
      lines: lines.map((line) => ({ ...line, text: constants.bake(line.text) })),
      errors: [],
      inspected: inspected ?? [],
      moving: inspected?.filter((link) => moving!.has(flat.follow(link).node)) ?? [],
      named: { lines, firstCodeLine: head.length, constants },
    };
  } catch (error) {
    return failed([{ node: error instanceof NodeError ? error.node : undefined, message: messageOf(error) }]);
  }
}

function errorsIn(analysis: Analysis): GraphError[] {
  return [...analysis.values()].flatMap(({ node, errors }) => errors.map((message) => ({ node: node.id, message })));
}

function propertyErrors({ properties }: Graph): GraphError[] {
  return properties
    .filter(({ name }) => name !== SAMPLE_SLOT && isReserved(name))
    .map(({ name }) => ({ message: `GLSL or the library already uses the name "${name}". Rename the property` }));
}

export function isNameTaken(name: string, { builtIn }: NodeLibrary): boolean {
  return isReserved(name) || (builtIn.has(name) && !builtIn.get(name)!.expression);
}

/** The nodes that lack no wire, nor read one that does. */
function completeNodes(analysis: Analysis, { kind }: Graph): Set<string> {
  const complete = new Set<string>();
  for (const { node, shape, unwired } of analysis.values()) {
    const hasNoValue = kind === 'subgraph' && node.type === 'input' && shape.inputs.length === 0;
    if (!unwired && !hasNoValue && linksOf(node).every(([, link]) => complete.has(link.node))) complete.add(node.id);
  }
  return complete;
}

function hostKind({ kind }: Graph, analysis: Analysis): 'material' | 'post' {
  if (kind !== 'subgraph') return kind;
  return [...analysis.values()].some(({ shape }) => shape.function?.only === 'post') ? 'post' : 'material';
}

function outputsOf({ nodes }: Graph): Link[] {
  return nodes.filter(({ type }) => type === 'output').flatMap((node) => linksOf(node).map(([, link]) => link));
}
