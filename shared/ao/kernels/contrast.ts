// Denoising takes contrast with it, the more so the more noise there was, and most of all from thin valleys.
// This gives it back.

import { add, FLOAT, larger, mul, smaller, splat, sub } from './lanes';
import { height, leftOf, rightOf, varianceAt, width } from './patch';

/** The estimate still errs towards its guide, so it moves away by this share of their difference. */
const OVERSHOOT: f32 = 0.6;
/** Any valley is deepened by this share of its depth, and by at most so many standard deviations of the noise. */
const VALLEY_SHARE: f32 = 0.7;
const VALLEY_SIGMAS: f32 = 0.11;
/** One deeper than this is a crease, which must not break up. The same again applies to the rest of its depth. */
const CREASE_DEPTH: f32 = 0.04;
const CREASE_SHARE: f32 = 0.2;
const CREASE_SIGMAS: f32 = 0.4;

/** Writes only the island's extents. */
export function restoreContrast(estimate: usize, guide: usize, output: usize): void {
  const stride = width * FLOAT;
  for (let y: usize = 0; y < height; y++) {
    for (let x = leftOf(y, 1), right = rightOf(y, 1); x < right; x += 4) {
      const i = y * stride + x * FLOAT;
      const value = v128.load(estimate + i);
      const depth = sub(inline.always(larger(lowerBank(estimate + i, FLOAT), lowerBank(estimate + i, stride))), value);
      const sigma = sqrt(varianceAt(x, y));
      const valley = shareOf(depth, VALLEY_SHARE, VALLEY_SIGMAS * sigma);
      const crease = shareOf(sub(depth, splat(CREASE_DEPTH)), CREASE_SHARE, CREASE_SIGMAS * sigma);
      const difference = inline.always(sub(sumOfFive(estimate + i, stride), sumOfFive(guide + i, stride)));
      v128.store(output + i, add(sub(value, add(valley, crease)), mul(difference, splat(OVERSHOOT / 5))));
    }
  }
}

function shareOf(depth: v128, share: f32, most: f32): v128 {
  return smaller(mul(splat(share), larger(depth, splat(0))), splat(most));
}

/** A texel and those at its corners. */
function sumOfFive(at: usize, stride: usize): v128 {
  const above = add(v128.load(at - stride - FLOAT), v128.load(at - stride + FLOAT));
  const below = add(v128.load(at + stride - FLOAT), v128.load(at + stride + FLOAT));
  return add(v128.load(at), add(above, below));
}

function lowerBank(at: usize, step: usize): v128 {
  const before = larger(v128.load(at - step), v128.load(at - 2 * step));
  return smaller(before, larger(v128.load(at + step), v128.load(at + 2 * step)));
}
