import { basename } from '../paths';
import { inputOf } from './analyse';
import { constantKey } from './constants';
import { defaultConstant, impliedInput } from './defaults';
import { isLink, type Graph, type GraphNode, type Link } from './graph';
import type { NodeLibrary } from './library';
import { portNodes, RESULT, shapeOf } from './shapes';

const MAX_EXPANDED_NODES = 10_000;

/** An error that belongs on a node. Inside a sub-graph, the id is a path such as `rim/dot`. */
export class NodeError extends Error {
  constructor(
    readonly node: string,
    message: string,
  ) {
    super(message);
  }
}

export interface FlatGraph {
  graph: Graph;
  /** Where an output of a sub-graph node, or of a repeated input node, has gone. */
  follow(link: Link): Link;
  /** Where a port's constant is stored, or would be once it is set. The first that holds one counts. */
  keysOf(node: string, port: string): string[];
}

/** Replaces each sub-graph by its nodes, so that a keyword around it or inside it can leave any of them out. */
export function flatten(graph: Graph, path: string, library: NodeLibrary): FlatGraph {
  const nodes: GraphNode[] = [];
  const movedPorts = new Map<string, Link>();
  const movedNodes = new Map<string, string>();
  const sources = new Map<string, string>();
  const files = new Map<string, string>();
  const inputKeys = new Map<string, string[]>();
  const keyOf = (id: string, port: string): string => constantKey(files.get(id)!, id.split('/').at(-1)!, port);

  function add(node: GraphNode, chain: string[]): void {
    if (nodes.length >= MAX_EXPANDED_NODES || movedNodes.size + movedPorts.size > 4 * MAX_EXPANDED_NODES)
      throw new NodeError(node.id, `more than ${MAX_EXPANDED_NODES} nodes with the sub-graphs expanded`);
    files.set(node.id, chain.at(-1)!);
    if (node.type === 'subgraph') return expand(node, chain);
    // Copies of "Main light" keep wires short, and must not each look the shadow up.
    if (node.type === 'function' && !node.label && Object.keys(node.inputs).length === 0 && !hasConstants(node)) {
      const key = `${node.name} ${node.file} ${node.overload}`;
      if (sources.has(key)) return void movedNodes.set(node.id, sources.get(key)!);
      sources.set(key, node.id);
    }
    nodes.push(node);
  }

  /** Such a node keeps constants of its own, which can be dragged apart from a copy's. */
  function hasConstants(node: GraphNode): boolean {
    try {
      const { inputs } = shapeOf(node, graph, library);
      return inputs.some((port) => defaultConstant(port) !== undefined && !impliedInput(node, port, graph.kind));
    } catch {
      // The analysis reports it.
      return true;
    }
  }

  function expand(user: GraphNode, chain: string[]): void {
    const file = user.file ?? '';
    if (chain.includes(file))
      throw new NodeError(user.id, `sub-graph cycle: ${[...chain, file].map((one) => basename(one)).join(' → ')}`);
    const inner = readInner(user, library);
    const inside = (id: string): string => `${user.id}/${id}`;
    movedNodes.set(user.id, user.id);
    for (const { id, name } of portNodes(inner, 'output'))
      movedPorts.set(`${user.id} ${name}`, { node: inside(id), port: RESULT });

    for (const node of inner.nodes) {
      const moved = {
        ...mapLinks(node, (link) => ({ ...link, node: inside(link.node) })),
        id: inside(node.id),
        group: user.group,
      };
      if (node.type === 'input') {
        const given = inputOf(user, node.name ?? '') ?? moved.inputs.default;
        moved.inputs = given === undefined ? {} : { in: given };
        const isGiven = inputOf(user, node.name ?? '') !== undefined;
        const fallback = isGiven ? [] : [constantKey(file, node.id, 'default')];
        inputKeys.set(moved.id, [keyOf(user.id, node.name ?? ''), ...fallback]);
      }
      const isPort = node.type === 'input' || node.type === 'output';
      add(isPort ? { ...moved, type: 'reroute', valueType: node.valueType ?? 'float' } : moved, [...chain, file]);
    }
  }

  function follow(link: Link): Link {
    return movedPorts.get(`${link.node} ${link.port}`) ?? { ...link, node: movedNodes.get(link.node) ?? link.node };
  }

  for (const node of graph.nodes) add(node, [path]);
  const keysOf: FlatGraph['keysOf'] = (node, port) => inputKeys.get(node) ?? [keyOf(node, port)];
  return { graph: { ...graph, nodes: nodes.map((node) => mapLinks(node, follow)) }, follow, keysOf };
}

export function mapLinks(node: GraphNode, map: (link: Link) => Link | undefined): GraphNode {
  const entries = Object.entries(node.inputs).map(([port, input]) => [port, isLink(input) ? map(input) : input]);
  return { ...node, inputs: Object.fromEntries(entries.filter(([, input]) => input !== undefined)) };
}

function readInner({ id, file = '' }: GraphNode, library: NodeLibrary): Graph {
  try {
    return library.graph(file);
  } catch (error) {
    throw new NodeError(id, `${basename(file)}: ${(error as Error).message}`);
  }
}
