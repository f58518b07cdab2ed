/** The triangles of one mesh, in the UV set that the occlusion texture uses, with its transform applied. */
export interface UvTriangles {
  /** u, v pairs. (0, 0) is the top left corner of the image, as in glTF. */
  uvs: ArrayLike<number>;
  /** Three for each triangle. Without them, each three vertices in a row are a triangle. */
  indices?: ArrayLike<number>;
}

export interface IslandMask {
  /** 1 on texels that the meshes use, 0 in the gutter. */
  mask: Uint8Array;
  /** Whether a triangle crosses an edge of the image, so that the map has to tile. */
  wrap: boolean;
}

type Point = [x: number, y: number];

/** Exporters round UVs: a triangle may overshoot the image by this many texels without tiling. */
const OVERSHOOT = 0.5;
/** A triangle that spans this many repeats is taken to use every texel, which bounds the time spent on it. */
const MAX_REPEATS = 16;

/** Marks the texels whose centres the triangles cover. UVs outside 0..1 repeat. */
export function rasteriseIslands(meshes: Iterable<UvTriangles>, width: number, height: number): IslandMask {
  const mask = new Uint8Array(width * height);
  const slivers: number[] = [];
  let wrap = false;
  for (const { uvs, indices } of meshes) {
    const count = indices ? indices.length : uvs.length / 2;
    for (let first = 0; first + 3 <= count; first += 3) {
      const corners = [first, first + 1, first + 2].map((corner): Point => {
        const vertex = indices ? indices[corner] : corner;
        return [uvs[2 * vertex] * width, uvs[2 * vertex + 1] * height];
      });
      if (!corners.every(([x, y]) => Number.isFinite(x + y))) continue;
      const across = repeatsSpanned(corners, 0, width);
      const down = repeatsSpanned(corners, 1, height);
      if (Math.max(across, down) > MAX_REPEATS) return { mask: mask.fill(1), wrap: true };
      wrap ||= across > 1 || down > 1;
      const triangle = moveIntoImage(corners, width, height);
      if (!fillTriangle(mask, width, height, triangle)) slivers.push(centralTexel(triangle, width, height));
    }
  }
  // A triangle too thin to hold a texel's centre still shows a texel. Beside an island, filling the gutter serves it,
  // and marking it would only fray the island's edge.
  for (const i of slivers.filter((texel) => !touchesMask(mask, width, texel))) mask[i] = 1;
  return { mask, wrap };
}

function repeatsSpanned([a, b, c]: Point[], axis: 0 | 1, size: number): number {
  const low = Math.min(a[axis], b[axis], c[axis]) + OVERSHOOT;
  const high = Math.max(a[axis], b[axis], c[axis]) - OVERSHOOT;
  return Math.ceil(high / size) - Math.floor(low / size);
}

/** Shifts by whole repeats until the first corner is in the image, so that huge UVs still give countable rows. */
function moveIntoImage(corners: Point[], width: number, height: number): Point[] {
  const [x0, y0] = corners[0];
  const [left, top] = [x0 - (x0 % width), y0 - (y0 % height)];
  return corners.map(([x, y]) => [x - left, y - top]);
}

/** Returns whether the triangle covered any texel's centre. */
function fillTriangle(mask: Uint8Array, width: number, height: number, corners: Point[]): boolean {
  const [top, middle, bottom] = corners.sort((a, b) => a[1] - b[1]);
  let covered = false;
  for (let row = Math.ceil(top[1] - 0.5); row + 0.5 < bottom[1]; row++) {
    const y = row + 0.5;
    const long = crossing(top, bottom, y);
    const short = y < middle[1] ? crossing(top, middle, y) : crossing(middle, bottom, y);
    const from = Math.ceil(Math.min(long, short) - 0.5);
    const length = Math.ceil(Math.max(long, short) - 0.5) - from;
    if (length <= 0) continue;
    fillSpan(mask, modulo(row, height) * width, width, modulo(from, width), Math.min(length, width));
    covered = true;
  }
  return covered;
}

function centralTexel([a, b, c]: Point[], width: number, height: number): number {
  const [x, y] = [0, 1].map((axis) => Math.floor((a[axis] + b[axis] + c[axis]) / 3));
  return modulo(y, height) * width + modulo(x, width);
}

function touchesMask(mask: Uint8Array, width: number, i: number): boolean {
  const x = i % width;
  return Boolean(mask[i - width] || mask[i + width] || (x > 0 && mask[i - 1]) || (x < width - 1 && mask[i + 1]));
}

/** Edges are always taken from the top down, so two triangles that share one agree on it exactly. */
function crossing([x0, y0]: Point, [x1, y1]: Point, y: number): number {
  return x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
}

function fillSpan(mask: Uint8Array, row: number, width: number, from: number, length: number): void {
  mask.fill(1, row + from, row + Math.min(width, from + length));
  if (from + length > width) mask.fill(1, row, row + from + length - width);
}

function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}
