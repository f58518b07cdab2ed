import type { OcclusionMap } from './map';

export type Grid = Pick<OcclusionMap, 'width' | 'height' | 'wrap'>;

/** How many of the entries that `findNeighbours` writes first share a side with the texel. */
export const SIDES = 4;

/** The next coordinate along an axis. Off the edge of a map that does not tile, a texel is its own neighbour. */
export function adjacent(at: number, step: 1 | -1, size: number, wrap: boolean | undefined): number {
  const next = at + step;
  if (next >= 0 && next < size) return next;
  return wrap ? next - step * size : at;
}

/** Writes the indices of a texel's eight neighbours, anywhere in a map. */
export function findNeighbours({ width, height, wrap }: Grid, i: number, found: Int32Array): void {
  const y = (i / width) | 0;
  const row = y * width;
  const x = i - row;
  const left = adjacent(x, -1, width, wrap);
  const right = adjacent(x, 1, width, wrap);
  const above = adjacent(y, -1, height, wrap) * width;
  const below = adjacent(y, 1, height, wrap) * width;
  found[0] = row + left;
  found[1] = row + right;
  found[2] = above + x;
  found[3] = below + x;
  found[4] = above + left;
  found[5] = above + right;
  found[6] = below + left;
  found[7] = below + right;
}

/** The offsets of a texel's eight neighbours, away from the edges. Entries `k` and `7 - k` are opposite. */
export function neighbourOffsets(width: number): Int32Array {
  return Int32Array.of(-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1);
}
