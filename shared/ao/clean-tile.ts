import { cleanPatch, type CleanPlan } from './clean-patch';
import { findIslands, type Island } from './islands';
import { type OcclusionMap, type Rect, saturate } from './map';
import { BLOCK, type Patch, type Run } from './patch';
import type { Simd } from './simd';
import { HALO, planTiles, readWindow, type TileWindow } from './tiles';

/** Long thin islands make patches that are mostly empty. A tile whose patches cover it this often is cut smaller. */
const MOST_OVERLAP = 4;
const SMALL_TILE = 128;

/** Cleans one tile, island by island, into the same texels of `output`. The gutter is only copied. */
export function cleanTile(simd: Simd, map: OcclusionMap, tile: Rect, plan: CleanPlan, output: Float32Array): void {
  const window = readWindow(map, tile);
  const core = { ...tile, left: HALO, top: HALO };
  const islands = findIslands(window.mask, window.width).filter(({ bounds }) => overlap(bounds, core));
  const patchArea = islands.reduce((sum, { bounds }) => sum + bounds.width * bounds.height, 0);
  if (patchArea > MOST_OVERLAP * window.mask.length && Math.max(tile.width, tile.height) > SMALL_TILE) {
    for (const part of planTiles(tile.width, tile.height, SMALL_TILE))
      cleanTile(simd, map, { ...part, left: tile.left + part.left, top: tile.top + part.top }, plan, output);
    return;
  }

  if (plan.settings.strength > 0) for (const island of islands) cleanIsland(simd, window, island, plan);
  for (let y = 0; y < tile.height; y++)
    writeRow(window, (HALO + y) * window.width + HALO, map, output, (tile.top + y) * map.width + tile.left, tile.width);
}

/** In place in the window. */
function cleanIsland(simd: Simd, window: TileWindow, { runs, bounds }: Island, plan: CleanPlan): void {
  const frame = growToBlocks(bounds);
  const patch = simd.begin(frame.width, frame.height);
  for (let run = 0; run < runs.length; run++) addRun(window, runs[run], frame, patch);
  cleanPatch(simd, patch, plan);
  for (let run = 0; run < runs.length; run++) copyRun(patch.values, patch.runs[run], window.values, runs[run].start);
}

function addRun({ values, width }: TileWindow, run: Run, frame: Rect, patch: Patch): void {
  // Whole numbers by type too, which the loops over runs need to be fast.
  const start = ((Math.floor(run.start / width) - frame.top) * frame.width + (run.start % width) - frame.left) | 0;
  const end = start + run.end - run.start;
  copyRun(values, run, patch.values, start);
  patch.mask.fill(1, start, end);
  patch.runs.push({ start, end });
}

function copyRun(from: Float32Array, { start, end }: Run, to: Float32Array, at: number): void {
  for (let i = start; i < end; i++) to[at++] = from[i];
}

function writeRow(
  { values, mask }: TileWindow,
  from: number,
  map: OcclusionMap,
  output: Float32Array,
  to: number,
  length: number,
): void {
  for (let x = 0; x < length; x++) output[to + x] = saturate(mask[from + x] ? values[from + x] : map.values[to + x]);
}

/** Adds a block all round and snaps outwards, so that every tile lays its blocks on the same grid. */
function growToBlocks(rect: Rect): Rect {
  const left = BLOCK * (Math.floor(rect.left / BLOCK) - 1);
  const top = BLOCK * (Math.floor(rect.top / BLOCK) - 1);
  const right = BLOCK * (Math.ceil((rect.left + rect.width) / BLOCK) + 1);
  const bottom = BLOCK * (Math.ceil((rect.top + rect.height) / BLOCK) + 1);
  return { left, top, width: right - left, height: bottom - top };
}

function overlap(a: Rect, b: Rect): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}
