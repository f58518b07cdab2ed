import { inputOf, type Analysis } from './analyse';
import { isLink, type Graph, type Point } from './graph';
import { enclosing, groupBox, nodeBox, outputRows, SIZES, wiredOutputs, type Box } from './layout';

const NODE_GAP: Point = [46, 14];
const GROUP_GAP: Point = [90, 50];
/** The width over the height that a page of groups aims for. */
const PAGE_ASPECT = 2;

/** Each end is a box, and how far below its top the wire meets it. */
interface Wire {
  from: string;
  fromY: number;
  to: string;
  toY: number;
}

/** New positions, flowing left to right: first inside each group, then of the groups as wholes. */
export function tidyPositions(graph: Graph, analysis: Analysis): Map<string, Point> {
  const wired = wiredOutputs(graph);
  const boxes = new Map([...analysis].map(([id, typed]) => [id, nodeBox(typed, wired)]));
  const wires = wiresOf(analysis, wired);
  const blockOf = new Map(graph.nodes.map(({ id }) => [id, id]));

  const blocks = new Map<string, Box>();
  for (const group of graph.groups) {
    const members = new Map([...boxes].filter(([id]) => analysis.get(id)!.node.group === group.id));
    if (members.size === 0) continue;
    arrangeFlow(members, wires, NODE_GAP);
    blocks.set(`group ${group.id}`, groupBox(group, [...members.values()]));
    for (const id of members.keys()) blockOf.set(id, `group ${group.id}`);
  }
  const groupCount = blocks.size;
  for (const [id, box] of boxes) if (blockOf.get(id) === id) blocks.set(id, { ...box });

  const offsetOf = (id: string): Point => [
    boxes.get(id)!.x - blocks.get(blockOf.get(id)!)!.x,
    boxes.get(id)!.y - blocks.get(blockOf.get(id)!)!.y,
  ];
  const offsets = new Map([...boxes.keys()].map((id) => [id, offsetOf(id)]));
  const between = wires.map(({ from, fromY, to, toY }) => ({
    from: blockOf.get(from)!,
    fromY: fromY + offsets.get(from)![1],
    to: blockOf.get(to)!,
    toY: toY + offsets.get(to)![1],
  }));
  if (groupCount > 2 && groupCount === blocks.size) arrangePage([...blocks.values()]);
  else arrangeFlow(blocks, between, groupCount > 0 ? GROUP_GAP : NODE_GAP);

  const corner = enclosing([...blocks.values()]);
  return new Map(
    [...offsets].map(([id, [across, down]]) => {
      const { x, y } = blocks.get(blockOf.get(id)!)!;
      return [id, [Math.round(x + across - corner.x), Math.round(y + down - corner.y)]];
    }),
  );
}

function wiresOf(analysis: Analysis, wired: Set<string>): Wire[] {
  const heightOf = (row: number): number =>
    row < 0 ? SIZES.header / 2 : SIZES.header + SIZES.foot / 2 + (row + 0.5) * SIZES.row;
  return [...analysis].flatMap(([to, typed]) =>
    typed.shape.inputs.flatMap(({ name }, index) => {
      const link = inputOf(typed.node, name);
      if (!isLink(link) || !analysis.has(link.node)) return [];
      const fromRow = outputRows(analysis.get(link.node)!, wired).findIndex((port) => port.name === link.port);
      const toRow = typed.node.type === 'reroute' ? -1 : outputRows(typed, wired).length + index;
      return [{ from: link.node, fromY: heightOf(fromRow), to, toY: heightOf(toRow) }];
    }),
  );
}

/** From the right: each box goes in the column before its first reader, as level with that port as there is room for. */
function arrangeFlow(boxes: Map<string, Box>, allWires: Wire[], [across, down]: Point): void {
  const leaving = new Map([...boxes.keys()].map((id): [string, Wire[]] => [id, []]));
  for (const wire of allWires) if (wire.from !== wire.to && boxes.has(wire.to)) leaving.get(wire.from)?.push(wire);

  const columnOf = new Map<string, number>();
  function findColumn(id: string): number {
    // Set first, so that a cycle ends here.
    if (!columnOf.has(id))
      columnOf.set(id, 0).set(id, Math.max(0, ...leaving.get(id)!.map(({ to }) => findColumn(to) + 1)));
    return columnOf.get(id)!;
  }
  const columns: string[][] = [];
  for (const id of [...boxes.keys()].reverse()) (columns[findColumn(id)] ??= []).unshift(id);

  let right = 0;
  for (const column of columns.filter(Boolean)) {
    const wishes = column.map((id) => {
      const readers = leaving.get(id)!.filter(({ to }) => columnOf.get(to) === columnOf.get(id)! - 1);
      const mean = (level: (wire: Wire) => number): number =>
        readers.reduce((sum, wire) => sum + level(wire), 0) / (readers.length || 1);
      const port = mean(({ to, toY }) => boxes.get(to)!.y + toY);
      return { box: boxes.get(id)!, port, top: port - mean(({ fromY }) => fromY) };
    });
    stack(
      wishes.sort((a, b) => a.port - b.port),
      down,
    );
    for (const { box } of wishes) box.x = right - box.width;
    right -= Math.max(...wishes.map(({ box }) => box.width)) + across;
  }
}

/** Boxes that would overlap join into a run, which sits at the mean of their wishes. */
function stack(wishes: { box: Box; top: number }[], gap: number): void {
  const runs: { boxes: Box[]; top: number; height: number }[] = [];
  for (const { box, top } of wishes) {
    let run = { boxes: [box], top, height: box.height + gap };
    while (runs.length > 0 && runs.at(-1)!.top + runs.at(-1)!.height > run.top) {
      const above = runs.pop()!;
      const boxes = [...above.boxes, ...run.boxes];
      const sum = above.top * above.boxes.length + (run.top - above.height) * run.boxes.length;
      run = { boxes, top: sum / boxes.length, height: above.height + run.height };
    }
    runs.push(run);
  }
  for (const { boxes, top } of runs) boxes.reduce((y, box) => (box.y = y) + box.height + gap, top);
}

/** Groups in their own order, down each column like the paragraphs of a page. */
function arrangePage(boxes: Box[]): void {
  const [across, down] = GROUP_GAP;
  const area = boxes.reduce((sum, { width, height }) => sum + (width + across) * (height + down), 0);
  let [x, y, right] = [0, 0, 0];
  for (const box of boxes) {
    if (y > 0 && y + box.height / 2 > Math.sqrt(area / PAGE_ASPECT) * 1.1) [x, y] = [right + across, 0];
    Object.assign(box, { x, y });
    [y, right] = [y + box.height + down, Math.max(right, x + box.width)];
  }
}
