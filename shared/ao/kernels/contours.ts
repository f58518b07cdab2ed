// Smoothing along contours, which is what straightens the border that a step draws.
// Each texel moves towards the means of pairs of opposite neighbours, so ramps pass through unchanged. A pair counts
// for less the more the structure tensor says it climbs, and the more it bends around the texel.

import { add, addTo, div, FLOAT, mul, splat, sub, sumLanes, VECTOR } from './lanes';
import { height, isGutter, leftOf, MARGIN, mask, rightOf, toneFactor, varianceAt, width } from './patch';
import { chooseTaps, listTaps, offsetOf, weightOf } from './taps';
import { blurRow, gradientProducts } from './tensor';

/** Noise adds to the tensor in all directions alike. This share of its smaller eigenvalue is discounted. */
const DISCOUNT: f32 = 0.85;
/** The squared curvature, over the noise variance, at which a slope stops being an even ramp. */
const RAMP_CURVATURE: f32 = 0.7;
/** Real shading bends no more for being noisy, so the tolerance levels off as the variance nears this. */
const STRONG_NOISE: f32 = 0.007;
/** A pair that includes this value bends so much that it has no weight: the gutter is masked for free. */
const FAR_OFF: f32 = 1e8;

/**
 * The last four arguments are `ContourPass` in ../simd.ts. The gutter of `source` is copied to `output`, and then
 * destroyed. `scratch` is two planes.
 */
export function smoothAlongContours(
  source: usize,
  output: usize,
  scratch: usize,
  tolerance: f32,
  across: f32,
  acrossRamps: f32,
  flat: f32,
): void {
  const stride = width * FLOAT;
  const bytes = stride * height;
  const tensors = scratch + bytes;
  gradientProducts(source, scratch);
  memory.copy(output, source, bytes);
  for (let i: usize = 0; i < bytes; i += VECTOR)
    v128.store(source + i, v128.bitselect(splat(FAR_OFF), v128.load(source + i), inline.always(isGutter(i))));
  listTaps(<i32>width);

  for (let y = MARGIN; y < height - MARGIN; y += 2) {
    const left = leftOf(y, 2);
    const right = rightOf(y, 2);
    blurRow(scratch, y, left, right, tensors);
    for (let x = left; x < right; x += 4) {
      if (!(load<u32>(mask + y * width + x) | load<u32>(mask + (y + 1) * width + x))) continue;
      const i = y * stride + x * FLOAT;
      const tone = toneFactor(mul(splat(0.5), add(v128.load(output + i), v128.load(output + i + stride))));
      const noise = mul(splat(varianceAt(x, y)), tone);
      const taps = tapsAlong(tensors + x * FLOAT, sumLanes(noise) / 4, across, acrossRamps, flat);
      const limit = div(mul(noise, splat(4 * tolerance * STRONG_NOISE)), add(noise, splat(STRONG_NOISE)));
      pullByPairs(source + i, output + i, stride, taps, limit);
    }
  }
}

function tapsAlong(tensor: usize, noise: f32, across: f32, acrossRamps: f32, flat: f32): u64 {
  const xx = load<f32>(tensor);
  const xy = load<f32>(tensor, FLOAT);
  const yy = load<f32>(tensor, 2 * FLOAT);
  const evenness = noise / (noise + load<f32>(tensor, 3 * FLOAT) * (1 / RAMP_CURVATURE));
  const scale: f32 = 1 / ((across + acrossRamps * evenness * evenness) * (xx + yy) + flat * noise);
  const smallerEigenvalue = (xx + yy - sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
  const discount = DISCOUNT * smallerEigenvalue;
  return chooseTaps((xx - discount) * scale, xy * scale, (yy - discount) * scale);
}

/** Moves two rows of four texels to the weighted means of themselves and their pairs. */
function pullByPairs(at: usize, output: usize, stride: usize, taps: u64, limit: v128): void {
  const below = at + stride;
  const twice = mul(v128.load(at), splat(2));
  const twiceBelow = mul(v128.load(below), splat(2));
  let sum = splat(0);
  let sumBelow = sum;
  let total = div(splat(0.5), limit);
  let totalBelow = total;
  for (; taps; taps &= taps - 1) {
    const tap = <usize>ctz(taps);
    const offset = offsetOf(tap);
    const bend = sub(add(v128.load(at + offset), v128.load(at - offset)), twice);
    const bendBelow = sub(add(v128.load(below + offset), v128.load(below - offset)), twiceBelow);
    const weight = div(weightOf(tap), add(limit, mul(bend, bend)));
    const weightBelow = div(weightOf(tap), add(limit, mul(bendBelow, bendBelow)));
    sum = add(sum, mul(weight, bend));
    sumBelow = add(sumBelow, mul(weightBelow, bendBelow));
    total = add(total, weight);
    totalBelow = add(totalBelow, weightBelow);
  }
  addTo(output, v128.and(div(sum, add(total, total)), f32x4.lt(twice, splat(FAR_OFF))));
  addTo(output + stride, v128.and(div(sumBelow, add(totalBelow, totalBelow)), f32x4.lt(twiceBelow, splat(FAR_OFF))));
}
