import { findNeighbours } from './neighbours';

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

const COVERED = 1;
const TRACED = 2;

/** Marks the texels whose centres the triangles cover, and those under strips too thin for that. UVs repeat. */
export function rasteriseIslands(meshes: readonly UvTriangles[], width: number, height: number): IslandMask {
  const mask = new Uint8Array(width * height);
  let wrap = false;
  for (const corners of triangles(meshes, width, height)) {
    const repeats = Math.max(repeatsSpanned(corners, 0, width), repeatsSpanned(corners, 1, height));
    if (repeats > MAX_REPEATS) return { mask: mask.fill(COVERED), wrap: true };
    wrap ||= repeats > 1;
    fillTriangle(mask, width, height, corners);
  }
  for (const corners of triangles(meshes, width, height)) traceEdges(mask, width, height, corners);
  for (let i = mask.indexOf(TRACED); i >= 0; i = mask.indexOf(TRACED, i)) mask[i] = COVERED;
  return { mask, wrap };
}

/** In texels. Triangles with a missing or broken UV are left out. */
function* triangles(meshes: readonly UvTriangles[], width: number, height: number): Generator<Point[]> {
  for (const { uvs, indices } of meshes) {
    const count = indices ? indices.length : uvs.length / 2;
    for (let first = 0; first + 3 <= count; first += 3) {
      const corners = [first, first + 1, first + 2].map((corner): Point => {
        const vertex = indices ? indices[corner] : corner;
        return [uvs[2 * vertex] * width, uvs[2 * vertex + 1] * height];
      });
      if (corners.every(([x, y]) => Number.isFinite(x + y))) yield moveIntoImage(corners, width, height);
    }
  }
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

function fillTriangle(mask: Uint8Array, width: number, height: number, corners: Point[]): void {
  const [top, middle, bottom] = corners.sort((a, b) => a[1] - b[1]);
  for (let row = Math.ceil(top[1] - 0.5); row + 0.5 < bottom[1]; row++) {
    const y = row + 0.5;
    const long = crossing(top, bottom, y);
    const short = y < middle[1] ? crossing(top, middle, y) : crossing(middle, bottom, y);
    const from = Math.ceil(Math.min(long, short) - 0.5);
    const length = Math.ceil(Math.max(long, short) - 0.5) - from;
    if (length <= 0) continue;
    fillSpan(mask, modulo(row, height) * width, width, modulo(from, width), Math.min(length, width));
  }
}

/**
 * A strip thinner than a texel misses most centres, yet shows the texels under it, which must not be filled as gutter.
 * Beside a covered texel the fill serves as well, and marking would fray the island or join it to the next.
 */
function traceEdges(mask: Uint8Array, width: number, height: number, corners: Point[]): void {
  const grid = { width, height, wrap: true };
  const neighbours = new Int32Array(8);
  corners.forEach(([x0, y0], corner) => {
    const [x1, y1] = corners[(corner + 1) % 3];
    const steps = Math.ceil(Math.max(1, Math.abs(x1 - x0), Math.abs(y1 - y0)));
    for (let step = 0; step < steps; step++) {
      const x = Math.floor(x0 + ((x1 - x0) * step) / steps);
      const y = Math.floor(y0 + ((y1 - y0) * step) / steps);
      const i = modulo(y, height) * width + modulo(x, width);
      if (mask[i]) continue;
      findNeighbours(grid, i, neighbours);
      if (!neighbours.some((j) => mask[j] === COVERED)) mask[i] = TRACED;
    }
  });
}

/** Edges are always taken from the top down, so two triangles that share one agree on it exactly. */
function crossing([x0, y0]: Point, [x1, y1]: Point, y: number): number {
  return x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
}

function fillSpan(mask: Uint8Array, row: number, width: number, from: number, length: number): void {
  mask.fill(COVERED, row + from, row + Math.min(width, from + length));
  if (from + length > width) mask.fill(COVERED, row, row + from + length - width);
}

function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}
