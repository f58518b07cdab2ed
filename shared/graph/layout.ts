import { inputOf, type TypedNode } from './analyse';
import { linksOf, type Graph, type Group } from './graph';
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
