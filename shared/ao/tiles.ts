import { type OcclusionMap, type Rect, saturate } from './map';
import { BLOCK } from './patch';

const TILE = 512;
/** The context read on each side of a tile, so that neighbouring tiles agree where they meet. */
export const HALO = 16;
export const LARGEST_WINDOW = TILE + 2 * HALO;

/** A tile with its halo. */
export interface TileWindow {
  /** NaN in the gutter, which fails every comparison. */
  values: Float32Array;
  /** 1 on the islands, 0 in the gutter. */
  mask: Uint8Array;
  width: number;
}

const windowValues = new Float32Array(LARGEST_WINDOW ** 2);
const windowMask = new Uint8Array(LARGEST_WINDOW ** 2);

/** Splits a map into tiles that can be cleaned independently, in any order. */
export function planTiles(width: number, height: number, size = TILE): Rect[] {
  const tiles: Rect[] = [];
  for (let top = 0; top < height; top += size) {
    for (let left = 0; left < width; left += size) {
      tiles.push({ left, top, width: Math.min(size, width - left), height: Math.min(size, height - top) });
    }
  }
  return tiles;
}

/** The copy lasts until the next call. Beyond the edge of a map that does not tile, everything is gutter. */
export function readWindow(map: OcclusionMap, tile: Rect): TileWindow {
  const width = BLOCK * Math.ceil(tile.width / BLOCK) + 2 * HALO;
  const height = BLOCK * Math.ceil(tile.height / BLOCK) + 2 * HALO;
  const values = windowValues.subarray(0, width * height).fill(NaN);
  const mask = windowMask.subarray(0, width * height).fill(0);
  const columns = Int32Array.from({ length: width }, (_, x) => locate(tile.left - HALO + x, map.width, map.wrap));
  for (let y = 0; y < height; y++) {
    const row = locate(tile.top - HALO + y, map.height, map.wrap);
    if (row >= 0) readRow(map, row * map.width, columns, y * width);
  }
  return { values, mask, width };
}

function readRow({ values, mask }: OcclusionMap, row: number, columns: Int32Array, to: number): void {
  for (let x = 0; x < columns.length; x++) {
    const column = columns[x];
    if (column < 0 || (mask && !mask[row + column])) continue;
    windowValues[to + x] = saturate(values[row + column]);
    windowMask[to + x] = 1;
  }
}

/** Where a coordinate lands on an axis: wrapped if the map tiles, otherwise -1 when it is outside. */
export function locate(coordinate: number, size: number, wrap: boolean | undefined): number {
  if (coordinate >= 0 && coordinate < size) return coordinate;
  return wrap ? ((coordinate % size) + size) % size : -1;
}
