import dagre from '@dagrejs/dagre';
import { inputOf, type Analysis, type TypedNode } from './analyse';
import { linksOf, type Graph, type GraphNode, type Group, type Point } from './graph';
import type { OutputPort } from './shapes';

/** The editor draws nodes at exactly these sizes, so that a layout needs no window. */
export const SIZES = {
  width: 168,
  header: 26,
  row: 22,
  foot: 6,
  preview: 120,
  reroute: 24,
  margin: 22,
  title: 36,
  noteLine: 19,
};
const NOTE_CHARACTER = 7.2;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `node port` for each output that a wire leaves. */
export function wiredOutputs({ nodes }: Graph): Set<string> {
  return new Set(nodes.flatMap(linksOf).map(([, { node, port }]) => `${node} ${port}`));
}

/** A lone output sits in the node's header, and so takes no row. */
export function outputRows({ node, shape: { outputs } }: TypedNode, wired: Set<string>): OutputPort[] {
  if (outputs.length === 1 && node.type !== 'custom' && node.type !== 'subgraph') return [];
  const used = outputs.filter(({ name }) => wired.has(`${node.id} ${name}`));
  return node.compact && used.length > 0 ? used : outputs;
}

export function nodeBox(typed: TypedNode, wired: Set<string>): Box {
  const { node, shape } = typed;
  const [x, y] = node.position;
  if (node.type === 'reroute') return { x, y, width: SIZES.reroute, height: SIZES.reroute };
  const rows = shape.inputs.length + outputRows(typed, wired).length;
  const height = SIZES.header + (rows && rows * SIZES.row + SIZES.foot) + (node.preview ? SIZES.preview : 0);
  const hasVector = shape.inputs.some((port) => Array.isArray(inputOf(node, port.name) ?? port.default));
  return { x, y, width: SIZES.width + (hasVector ? 32 : 0), height };
}

/** Around its nodes, with room for the title and the note. */
export function groupBox({ note }: Group, members: Box[]): Box {
  const { x, y, width, height } = enclosing(members);
  const inner = Math.max(width, note ? 320 : 0);
  const head = SIZES.title + Math.ceil((note.length * NOTE_CHARACTER) / inner) * SIZES.noteLine + 8;
  return { x: x - SIZES.margin, y: y - head, width: inner + 2 * SIZES.margin, height: height + head + SIZES.margin };
}

export function enclosing(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** New positions, flowing left to right: first inside each group, then of the groups as wholes. */
export function tidyPositions(graph: Graph, analysis: Analysis): Map<string, Point> {
  const wired = wiredOutputs(graph);
  const boxes = new Map(graph.nodes.map(({ id }) => [id, nodeBox(analysis.get(id)!, wired)]));
  const groups = new Map(graph.groups.map((group) => [group.id, group]));
  const blockOf = ({ id, group }: GraphNode): string => (groups.has(group ?? '') ? `group ${group}` : id);
  const wires = graph.nodes.flatMap((node) =>
    analysis
      .get(node.id)!
      .shape.inputs.flatMap(({ name }) =>
        linksOf(node).flatMap(([port, link]) => (port === name && boxes.has(link.node) ? [[link.node, node.id]] : [])),
      ),
  );

  const blocks = new Map<string, Box>();
  for (const block of new Set(graph.nodes.map(blockOf))) {
    const nodes = graph.nodes.filter((node) => blockOf(node) === block);
    const own = new Map(nodes.map(({ id }) => [id, boxes.get(id)!]));
    arrange(own, wires, 14, 44);
    const group = groups.get(nodes[0].group ?? '');
    blocks.set(block, group ? groupBox(group, [...own.values()]) : enclosing([...own.values()]));
  }
  const before = copyOf(blocks);
  arrange(
    blocks,
    wires.map((ends) => ends.map((id) => blockOf(analysis.get(id)!.node))),
    30,
    70,
  );

  return new Map(
    graph.nodes.map((node) => {
      const [box, from, to] = [boxes.get(node.id)!, before.get(blockOf(node))!, blocks.get(blockOf(node))!];
      return [node.id, [Math.round(box.x + to.x - from.x), Math.round(box.y + to.y - from.y)]];
    }),
  );
}

function copyOf(boxes: Map<string, Box>): Map<string, Box> {
  return new Map([...boxes].map(([id, box]) => [id, { ...box }]));
}

/** Moves the boxes. Wires that leave the set are ignored. */
function arrange(boxes: Map<string, Box>, wires: string[][], nodesep: number, ranksep: number): void {
  const layout = new dagre.graphlib.Graph().setGraph({ rankdir: 'LR', nodesep, ranksep, edgesep: 4 });
  for (const [id, { width, height }] of boxes) layout.setNode(id, { width, height });
  for (const [from, to] of wires) if (from !== to && boxes.has(from) && boxes.has(to)) layout.setEdge(from, to, {});
  dagre.layout(layout);
  for (const [id, box] of boxes) {
    const { x, y } = layout.node(id);
    Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
  }
}
