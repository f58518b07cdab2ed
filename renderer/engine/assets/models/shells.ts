import type { BufferGeometry } from 'three';
import { DisjointSets } from './disjoint-sets';

/** A piece of surface that wraps around something, as a closed or half-closed shape does. */
export interface Shell {
  area: number;
  /** About the middle of its surface. Negative where it faces inwards. */
  volume: number;
}

export interface Shells {
  /** For each triangle, its piece's index. */
  pieceOf: Uint32Array;
  /** For each triangle. */
  areas: Float32Array;
  /** By piece. Sheets that wrap nothing, such as leaves and floors, are left out. */
  shells: Map<number, Shell>;
}

/** The length of the mean normal: 0 for a closed shape, 0.5 for a half sphere, and 1 for a plane. */
const MOST_OPEN = 0.8;
/** Of volume to area^1.5, which is 0.094 for a sphere. Below it lie sheets with a face on either side. */
const LEAST_PLUMP = 2e-4;
/** For each piece: area, volume about the origin, area times centre, and area times normal. */
const SUMS = 8;

/** `corners` has three vertices for each triangle. Every model passes through here, hence the bare arrays. */
export function findShells(geometry: BufferGeometry, corners: Uint32Array): Shells {
  const points = plainPositions(geometry);
  const { pieceOf, count } = connectedPieces(points, corners);
  const areas = new Float32Array(pieceOf.length);
  const sums = new Float64Array((count + 1) * SUMS);
  for (let triangle = 0; triangle < pieceOf.length; triangle++) {
    const a = 3 * corners[3 * triangle];
    const b = 3 * corners[3 * triangle + 1];
    const c = 3 * corners[3 * triangle + 2];
    const at = pieceOf[triangle] * SUMS;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = axis === 2 ? 0 : axis + 1;
      const v = axis === 0 ? 2 : axis - 1;
      const normal =
        ((points[b + u] - points[a + u]) * (points[c + v] - points[a + v]) -
          (points[b + v] - points[a + v]) * (points[c + u] - points[a + u])) /
        2;
      squared += normal * normal;
      sums[at + 1] += (normal * points[a + axis]) / 3;
      sums[at + 5 + axis] += normal;
    }
    const area = Math.sqrt(squared);
    areas[triangle] = area;
    sums[at] += area;
    for (let axis = 0; axis < 3; axis++)
      sums[at + 2 + axis] += (area * (points[a + axis] + points[b + axis] + points[c + axis])) / 3;
  }

  // Sheets may be the faces of one shape that has come apart at its hard edges, so they count as one more piece.
  const shells = new Map<number, Shell>();
  const kept = new Uint32Array(count + 1).fill(count);
  for (let piece = 0; piece <= count; piece++) {
    const shell = shellOf(sums, piece * SUMS);
    if (shell) shells.set((kept[piece] = piece), shell);
    else if (piece < count) for (let sum = 0; sum < SUMS; sum++) sums[count * SUMS + sum] += sums[piece * SUMS + sum];
  }
  for (let triangle = 0; triangle < pieceOf.length; triangle++) pieceOf[triangle] = kept[pieceOf[triangle]];
  return { pieceOf, areas, shells };
}

function shellOf(sums: Float64Array, at: number): Shell | undefined {
  const area = sums[at];
  if (!(Math.hypot(sums[at + 5], sums[at + 6], sums[at + 7]) < MOST_OPEN * area)) return undefined;
  let volume = sums[at + 1];
  for (let axis = 0; axis < 3; axis++) volume -= (sums[at + 2 + axis] * sums[at + 5 + axis]) / area / 3;
  return Math.abs(volume) > LEAST_PLUMP * area ** 1.5 ? { area, volume } : undefined;
}

const copies = new WeakMap<object, Float32Array>();

/** Three floats for each vertex, however they are interleaved or quantised. */
function plainPositions({ attributes: { position } }: BufferGeometry): Float32Array {
  if (position.array instanceof Float32Array && position.array.length === position.count * 3) return position.array;
  if (!copies.has(position)) {
    const points = new Float32Array(position.count * 3);
    for (let vertex = 0; vertex < position.count; vertex++)
      for (let axis = 0; axis < 3; axis++) points[3 * vertex + axis] = position.getComponent(vertex, axis);
    copies.set(position, points);
  }
  return copies.get(position)!;
}

/** Triangles that touch at a position are one piece, although hard edges and seams give each its own vertices. */
function connectedPieces(points: Float32Array, corners: Uint32Array): { pieceOf: Uint32Array; count: number } {
  const firsts = weld(points, corners);
  const sets = new DisjointSets(firsts.length);
  const pieceOf = new Uint32Array(Math.floor(corners.length / 3));
  for (let first = 0; first + 2 < corners.length; first += 3) {
    sets.join(firsts[corners[first]], firsts[corners[first + 1]]);
    sets.join(firsts[corners[first]], firsts[corners[first + 2]]);
  }
  const numbers = new Uint32Array(firsts.length);
  let count = 0;
  for (let triangle = 0; triangle < pieceOf.length; triangle++)
    pieceOf[triangle] = (numbers[sets.leaderOf(firsts[corners[3 * triangle]])] ||= ++count) - 1;
  return { pieceOf, count };
}

/** For each vertex in use, the first one at the very same position. */
function weld(points: Float32Array, corners: Uint32Array): Int32Array {
  const bits = new Int32Array(points.buffer, points.byteOffset, points.length);
  const firsts = new Int32Array(points.length / 3).fill(-1);
  const shift = Math.clz32(Math.min(firsts.length, corners.length)) - 1;
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = corners[corner];
    if (firsts[vertex] !== -1) continue;
    const at = 3 * vertex;
    let hash = 0;
    // 0 and −0 differ in their bits.
    for (let axis = 0; axis < 3; axis++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (points[at + axis] === 0 ? 0 : bits[at + axis]), 0x9e3779b1);
    for (let slot = hash >>> shift; firsts[vertex] === -1; slot = (slot + 1) & (table.length - 1)) {
      const other = 3 * table[slot];
      if (other < 0) firsts[vertex] = table[slot] = vertex;
      else if (
        points[other] === points[at] &&
        points[other + 1] === points[at + 1] &&
        points[other + 2] === points[at + 2]
      )
        firsts[vertex] = table[slot];
    }
  }
  return firsts;
}
