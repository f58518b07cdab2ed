// Denoising by shrinking the DCT coefficients of overlapping 8×8 blocks and averaging the blocks.
// All blocks of a band of 8 rows share its vertical transform. A band is stored column by column, so that the
// horizontal transform also reads whole vectors.

import { forwardDct, inverseDct } from './dct';
import { add, addTo, div, FLOAT, mul, splat, sumLanes, transpose, VECTOR } from './lanes';
import { height, leftOf, mask, rightOf, toneFloor, varianceAt, width } from './patch';

const COLUMN: usize = 8 * FLOAT;
const BLOCK: usize = 8 * COLUMN;
/** Every fourth block of a band does nearly as well as all of them, if the bands start at these columns in turn. */
const SPACING: usize = 4;
const STAGGER = memory.data<u8>([0, 2, 1, 3]);

const COEFFICIENTS = memory.data(256, 16);
const GUIDE_COEFFICIENTS = memory.data(256, 16);
const SCRATCH = memory.data(256, 16);

/**
 * With `guide` equal to `noisy`, drops every coefficient whose square is under `noiseScale` × the noise variance.
 * With an earlier estimate as `guide`, applies its Wiener gains. Bands start `bandStep` rows apart.
 * `scratch` is two planes.
 */
export function shrinkBlocks(
  noisy: usize,
  guide: usize,
  output: usize,
  scratch: usize,
  noiseScale: f32,
  bandStep: usize,
): void {
  const stride = width * FLOAT;
  const guided = guide !== noisy;
  const weights = scratch;
  const noisyBand = weights + stride * height;
  const guideBand = guided ? noisyBand + 8 * stride : noisyBand;
  const sumBand = noisyBand + 16 * stride;
  const weightRow = noisyBand + 24 * stride;
  memory.fill(output, 0, stride * height);
  memory.fill(weights, 0, stride * height);

  for (let y: usize = 0; y + 8 <= height; y += bandStep) {
    const left = leftOf(y + 2, 4) - 8;
    const right = rightOf(y + 2, 4) + 8;
    if (right === 8) continue;
    const top = y * stride;
    transformBand(noisy + top, left, right, noisyBand);
    if (guided) transformBand(guide + top, left, right, guideBand);
    memory.fill(sumBand + left * COLUMN, 0, (right - left) * COLUMN);
    memory.fill(weightRow, 0, stride);

    for (let x = left + load<u8>(STAGGER + ((y / bandStep) % SPACING)); x + 8 <= right; x += SPACING) {
      if (!isCentredOnIsland(mask + y * width + x)) continue;
      const column = x * COLUMN;
      const variance = noiseScale * varianceAt(x + 4, y + 4);
      shrinkBlock(noisyBand + column, guideBand + column, sumBand + column, weightRow + x * FLOAT, variance);
    }
    addBand(sumBand, weightRow, output + top, weights + top, left, right);
  }
  normalise(output, weights, guide, stride * height);
}

/** Whether the middle 4×4 of a block touches the island. Blocks further out would be mostly made-up gutter. */
function isCentredOnIsland(corner: usize): bool {
  for (let row: usize = 2; row < 6; row++) if (load<u32>(corner + row * width, 2)) return true;
  return false;
}

function transformBand(rows: usize, left: usize, right: usize, band: usize): void {
  const stride = width * FLOAT;
  for (let x = left; x < right; x += 4) {
    inline.always(forwardDct(rows + x * FLOAT, stride, SCRATCH, VECTOR));
    inline.always(transpose(SCRATCH, VECTOR, band + x * COLUMN, COLUMN));
    inline.always(transpose(SCRATCH + 4 * VECTOR, VECTOR, band + x * COLUMN + VECTOR, COLUMN));
  }
}

/** Works on the four low vertical frequencies, then on the four high ones unless they hold only noise. */
function shrinkBlock(noisy: usize, guide: usize, sums: usize, weightRow: usize, variance: f32): void {
  const guided = guide !== noisy;
  const highEnergy = inline.always(energyOf(guide + VECTOR));
  const energy = inline.always(energyOf(guide)) + highEnergy;
  const noise = variance * inline.always(meanToneFactor(guide, energy));
  // A guide that faint has gains too small to matter.
  let halves = guided && highEnergy < noise / 2 ? VECTOR : COLUMN;
  let kept: f32 = 0;
  for (let half: usize = 0; half < halves; half += VECTOR) {
    inline.always(forwardDct(noisy + half, COLUMN, COEFFICIENTS + half, COLUMN));
    if (guided) inline.always(forwardDct(guide + half, COLUMN, GUIDE_COEFFICIENTS + half, COLUMN));
    const keptInHalf = guided ? applyWiener(half, splat(noise)) : applyThreshold(half, splat(noise));
    if (half && keptInHalf === 0) halves = VECTOR;
    kept += keptInHalf;
  }
  // A block that needed few coefficients lets little noise through and rings little, so it counts for more.
  const weight = splat(1 / (kept > 1 ? kept : 1));
  for (let half: usize = 0; half < halves; half += VECTOR) {
    inline.always(inverseDct(COEFFICIENTS + half, COLUMN, SCRATCH, COLUMN));
    for (let k: usize = 0; k < BLOCK; k += COLUMN) addTo(sums + half + k, mul(v128.load(SCRATCH + k), weight));
  }
  addTo(weightRow, weight);
  addTo(weightRow + VECTOR, weight);
}

function energyOf(half: usize): f32 {
  let energy = splat(0);
  for (let k: usize = 0; k < BLOCK; k += COLUMN) energy = add(energy, mul(v128.load(half + k), v128.load(half + k)));
  return sumLanes(energy);
}

/** A block's mean of `toneFactor`, by Parseval's theorem. Each column starts with its mean times √8. */
function meanToneFactor(columns: usize, energy: f32): f32 {
  let sum: f32 = 0;
  for (let k: usize = 0; k < BLOCK; k += COLUMN) sum += load<f32>(columns + k);
  const binomial: f32 = 4 * (sum * (Mathf.SQRT1_2 / 16) - energy / 64);
  return toneFloor + (1 - toneFloor) * (binomial > 0 ? binomial : 0);
}

/** The noise of a half's first four coefficients. The block's mean is taken to have none, so that it stays. */
function firstNoise(half: usize, noise: v128): v128 {
  return half ? noise : f32x4.replace_lane(noise, 0, f32.MIN_NORMAL_VALUE);
}

/** Zeroes the coefficients that noise could explain. Returns how many are left. */
function applyThreshold(half: usize, noise: v128): f32 {
  let kept = splat(0);
  for (let k = half, limit = firstNoise(half, noise); k < BLOCK; k += COLUMN, limit = noise) {
    const c = v128.load(COEFFICIENTS + k);
    const keep = f32x4.gt(mul(c, c), limit);
    v128.store(COEFFICIENTS + k, v128.and(c, keep));
    kept = i32x4.sub(kept, keep);
  }
  return sumLanes(f32x4.convert_i32x4_s(kept));
}

/** Scales each coefficient by the share of signal that the guide predicts. Returns the sum of squared gains. */
function applyWiener(half: usize, noise: v128): f32 {
  let kept = splat(0);
  for (let k = half, limit = firstNoise(half, noise); k < BLOCK; k += COLUMN, limit = noise) {
    const expected = v128.load(GUIDE_COEFFICIENTS + k);
    const signal = mul(expected, expected);
    const gain = div(signal, add(signal, limit));
    v128.store(COEFFICIENTS + k, mul(v128.load(COEFFICIENTS + k), gain));
    kept = add(kept, mul(gain, gain));
  }
  return sumLanes(kept);
}

function addBand(band: usize, weightRow: usize, output: usize, weights: usize, left: usize, right: usize): void {
  const stride = width * FLOAT;
  for (let x = left * FLOAT; x < right * FLOAT; x += VECTOR) {
    inline.always(transpose(band + 8 * x, COLUMN, SCRATCH, VECTOR));
    inline.always(transpose(band + 8 * x + VECTOR, COLUMN, SCRATCH + 4 * VECTOR, VECTOR));
    inline.always(inverseDct(SCRATCH, VECTOR, SCRATCH, VECTOR));
    for (let y: usize = 0; y < 8; y++) {
      addTo(output + y * stride + x, v128.load(SCRATCH + y * VECTOR));
      addTo(weights + y * stride + x, v128.load(weightRow + x));
    }
  }
}

/** Texels that no block reached keep the fallback's value. */
function normalise(sums: usize, weights: usize, fallback: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += VECTOR) {
    const weight = v128.load(weights + i);
    const reached = f32x4.gt(weight, splat(0));
    v128.store(sums + i, v128.bitselect(div(v128.load(sums + i), weight), v128.load(fallback + i), reached));
  }
}
