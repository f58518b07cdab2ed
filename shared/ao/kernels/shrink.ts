// Denoising by shrinking the DCT coefficients of overlapping 8×8 blocks and averaging the blocks.
// All blocks of a band of 8 rows share its vertical transform. A band is stored column by column, so that the
// horizontal transform also reads whole vectors.

import { forwardDct, inverseDct } from './dct';
import { add, addTo, div, FLOAT, larger, mul, splat, sumLanes, transpose, VECTOR } from './lanes';

const COLUMN: usize = 8 * FLOAT;
const BLOCK: usize = 8 * COLUMN;

const COEFFICIENTS = memory.data(256, 16);
const GUIDE_COEFFICIENTS = memory.data(256, 16);
const SCRATCH = memory.data(256, 16);

/**
 * With `guide` equal to `noisy`, drops every coefficient whose square is under `noiseScale` × the noise variance.
 * With an earlier estimate as `guide`, applies its Wiener gains. The variance is the larger of `spectrum` (64 floats)
 * and `localVariance`, at mid-grey. `coverage` has a byte for each texel. `weights` and `bands` are scratch planes.
 */
export function shrinkBlocks(
  noisy: usize,
  guide: usize,
  output: usize,
  coverage: usize,
  localVariance: usize,
  spectrum: usize,
  weights: usize,
  bands: usize,
  width: usize,
  height: usize,
  toneFloor: f32,
  noiseScale: f32,
  bandStep: usize,
): void {
  const stride = width * FLOAT;
  const guided = guide !== noisy;
  const noisyBand = bands;
  const sumBand = bands + 8 * stride;
  const guideBand = bands + 16 * stride;
  const weightRow = bands + 24 * stride;
  memory.fill(output, 0, stride * height);
  memory.fill(weights, 0, stride * height);

  for (let y: usize = 0; y + 8 <= height; y += bandStep) {
    const top = y * stride;
    transformBand(noisy + top, stride, noisyBand);
    if (guided) transformBand(guide + top, stride, guideBand);
    memory.fill(sumBand, 0, 8 * stride);
    memory.fill(weightRow, 0, stride);

    // Every other block, staggered from band to band, does nearly as well as all of them.
    for (let x = (y / bandStep) % 2; x + 8 <= width; x += 2) {
      if (!touchesIsland(coverage + y * width + x, width)) continue;
      transformBlock(noisyBand + x * COLUMN, COEFFICIENTS);
      if (guided) transformBlock(guideBand + x * COLUMN, GUIDE_COEFFICIENTS);
      const scale = noiseScale * toneFactor(guided ? GUIDE_COEFFICIENTS : COEFFICIENTS, toneFloor);
      const local = load<f32>(localVariance + top + 4 * stride + (x + 4) * FLOAT);
      const kept = guided ? applyWiener(spectrum, local, scale) : applyThreshold(spectrum, local, scale);
      // A block that needed few coefficients lets little noise through and rings little, so it counts for more.
      addBlock(sumBand + x * COLUMN, weightRow + x * FLOAT, 1 / kept);
    }
    addBand(sumBand, weightRow, output + top, weights + top, stride);
  }
  normalise(output, weights, guide, stride * height);
}

function touchesIsland(coverage: usize, width: usize): bool {
  for (let row: usize = 0; row < 8; row++) if (load<u64>(coverage + row * width)) return true;
  return false;
}

function transformBand(rows: usize, stride: usize, band: usize): void {
  for (let x: usize = 0; x < stride; x += VECTOR) {
    forwardDct(rows + x, stride, SCRATCH, VECTOR);
    transpose(SCRATCH, VECTOR, band + 8 * x, COLUMN);
    transpose(SCRATCH + 4 * VECTOR, VECTOR, band + 8 * x + VECTOR, COLUMN);
  }
}

function transformBlock(columns: usize, coefficients: usize): void {
  forwardDct(columns, COLUMN, coefficients, COLUMN);
  forwardDct(columns + VECTOR, COLUMN, coefficients + VECTOR, COLUMN);
}

/** The block's mean of `toneFactor` (../tone.ts), by Parseval's theorem. */
function toneFactor(coefficients: usize, floor: f32): f32 {
  let energy = splat(0);
  for (let k: usize = 0; k < BLOCK; k += VECTOR) {
    const c = v128.load(coefficients + k);
    energy = add(energy, mul(c, c));
  }
  const binomial: f32 = 4 * (load<f32>(coefficients) / 8 - sumLanes(energy) / 64);
  return floor + (1 - floor) * max<f32>(0, binomial);
}

/** Zeroes the coefficients that noise could explain. Returns how many are left. */
function applyThreshold(spectrum: usize, local: f32, scale: f32): f32 {
  const mean = load<f32>(COEFFICIENTS);
  const one = splat(1);
  let kept = splat(0);
  store<f32>(COEFFICIENTS, 0);
  for (let k: usize = 0; k < BLOCK; k += VECTOR) {
    const c = v128.load(COEFFICIENTS + k);
    const keep = f32x4.gt(mul(c, c), noiseAt(spectrum + k, local, scale));
    v128.store(COEFFICIENTS + k, v128.and(c, keep));
    kept = add(kept, v128.and(one, keep));
  }
  store<f32>(COEFFICIENTS, mean);
  return 1 + sumLanes(kept);
}

/** Scales each coefficient by the share of signal that the guide predicts. Returns the sum of squared gains. */
function applyWiener(spectrum: usize, local: f32, scale: f32): f32 {
  const mean = load<f32>(COEFFICIENTS);
  let kept = splat(0);
  store<f32>(GUIDE_COEFFICIENTS, 0);
  for (let k: usize = 0; k < BLOCK; k += VECTOR) {
    const expected = v128.load(GUIDE_COEFFICIENTS + k);
    const signal = mul(expected, expected);
    const gain = div(signal, add(signal, noiseAt(spectrum + k, local, scale)));
    v128.store(COEFFICIENTS + k, mul(v128.load(COEFFICIENTS + k), gain));
    kept = add(kept, mul(gain, gain));
  }
  store<f32>(COEFFICIENTS, mean);
  return 1 + sumLanes(kept);
}

function noiseAt(spectrum: usize, local: f32, scale: f32): v128 {
  return mul(larger(v128.load(spectrum), splat(local)), splat(scale));
}

function addBlock(columns: usize, weightRow: usize, weight: f32): void {
  inverseDct(COEFFICIENTS, COLUMN, SCRATCH, COLUMN);
  inverseDct(COEFFICIENTS + VECTOR, COLUMN, SCRATCH + VECTOR, COLUMN);
  for (let k: usize = 0; k < BLOCK; k += VECTOR) addTo(columns + k, mul(v128.load(SCRATCH + k), splat(weight)));
  addTo(weightRow, splat(weight));
  addTo(weightRow + VECTOR, splat(weight));
}

function addBand(band: usize, weightRow: usize, output: usize, weights: usize, stride: usize): void {
  for (let x: usize = 0; x < stride; x += VECTOR) {
    transpose(band + 8 * x, COLUMN, SCRATCH, VECTOR);
    transpose(band + 8 * x + VECTOR, COLUMN, SCRATCH + 4 * VECTOR, VECTOR);
    inverseDct(SCRATCH, VECTOR, SCRATCH, VECTOR);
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
