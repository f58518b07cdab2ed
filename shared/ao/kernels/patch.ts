// The patch that the kernels work on (../patch.ts). A plane is the address of width × height floats.

import { add, FLOAT, larger, mul, splat, sub, VECTOR } from './lanes';

/** The least gutter around the island, and the side of the blocks that noise is given for. */
export const MARGIN: usize = 8;
const MOST_ROWS = 1024;
/** For each row, the first column and the one after the last that the island has, both snapped outwards to fours. */
const EXTENTS = memory.data(MOST_ROWS * 8);

export let width: usize = 0;
export let height: usize = 0;
/** A byte for each texel. */
export let mask: usize = 0;
/** `TONE_FLOOR` of ../tone.ts. */
export let toneFloor: f32 = 0;
/** A float for each block. */
let variances: usize = 0;

export function setPatch(columns: usize, rows: usize, maskAt: usize, variancesAt: usize, floor: f32): void {
  width = columns;
  height = rows;
  mask = maskAt;
  variances = variancesAt;
  toneFloor = floor;
}

/** Call once the mask is drawn. Most of a patch is gutter, which the extents let the kernels pass over. */
export function findExtents(): void {
  for (let y: usize = 0; y < height; y++) {
    let left: usize = 0;
    let right = width;
    while (left < width && !load<u32>(mask + y * width + left)) left += 4;
    while (right > 0 && !load<u32>(mask + y * width + right - 4)) right -= 4;
    store<usize>(EXTENTS + 8 * y, left);
    store<usize>(EXTENTS + 8 * y, right, 4);
  }
}

/** Where the island starts in so many rows from `top`: `width` if it is not there. */
export function leftOf(top: usize, rows: usize): usize {
  let left = width;
  for (let y = top; y < top + rows; y++) left = min(left, load<usize>(EXTENTS + 8 * y));
  return left;
}

/** Where the island ends in so many rows from `top`: 0 if it is not there. */
export function rightOf(top: usize, rows: usize): usize {
  let right: usize = 0;
  for (let y = top; y < top + rows; y++) right = max(right, load<usize>(EXTENTS + 8 * y, 4));
  return right;
}

/** The noise at a texel, as it would be at mid-grey. */
export function varianceAt(x: usize, y: usize): f32 {
  return load<f32>(variances + ((y / MARGIN) * (width / MARGIN) + x / MARGIN) * FLOAT);
}

/** All bits set in the lanes that are gutter, for the four texels at this byte offset of a plane. */
export function isGutter(i: usize): v128 {
  const bytes = v128.load32_zero(mask + i / FLOAT);
  return i32x4.eq(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes)), i32x4.splat(0));
}

export function copyGutter(from: usize, to: usize): void {
  for (let i: usize = 0, end = width * height * FLOAT; i < end; i += VECTOR)
    v128.store(to + i, v128.bitselect(v128.load(from + i), v128.load(to + i), isGutter(i)));
}

/** As in ../tone.ts. */
export function toneFactor(value: v128): v128 {
  const binomial = larger(splat(0), mul(value, sub(splat(1), value)));
  return add(splat(toneFloor), mul(splat(4 * (1 - toneFloor)), binomial));
}
