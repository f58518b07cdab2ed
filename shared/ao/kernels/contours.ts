// Smoothing along contours, which is what straightens the border that a step draws.
// Each texel moves towards the means of pairs of opposite neighbours, so ramps pass through unchanged. A pair counts
// for less the more the structure tensor says it climbs, and the more it bends around the texel.

import { add, div, FLOAT, larger, mul, splat, sub } from './lanes';

/** Taps reach less far than this, and columns nearer than this to the sides are left as they are. */
const MARGIN: usize = 8;
/** For each tap: its offset in bytes, then x², 2xy, y² and 1, each times the root of its weight by distance. */
const TAP: usize = 5 * FLOAT;
const TAPS = memory.data(128 * 5 * 4);

/** Beyond this distance every other tap is left out, and the rest count double. */
const DENSE_RADIUS = 3;

/** The square of how far, in texels, smoothing reaches across a strong contour. */
const ACROSS: f32 = 0.35;
/** The squared climb that counts as flat, over the noise variance. */
const FLAT: f32 = 0.3;
/** Noise adds to the tensor in all directions alike. This share of its smaller eigenvalue is discounted. */
const DISCOUNT: f32 = 0.8;
/** A pair that includes this value bends so much that it has no weight: the gutter is masked for free. */
const FAR_OFF: f32 = 1e9;

/**
 * `variance` is the noise at mid-grey. A pair whose mean is off by the root of `tolerance` × the noise variance has half
 * weight. `radius` is at most 8. The gutter of `source` is copied to `output`, and then destroyed.
 */
export function smoothAlongContours(
  source: usize,
  output: usize,
  coverage: usize,
  variance: usize,
  xx: usize,
  xy: usize,
  yy: usize,
  width: usize,
  height: usize,
  toneFloor: f32,
  radius: f32,
  tolerance: f32,
): void {
  memory.copy(output, source, width * height * FLOAT);
  for (let i: usize = 0; i < width * height; i++) if (!load<u8>(coverage + i)) store<f32>(source + i * FLOAT, FAR_OFF);
  const tapsEnd = listTaps(radius, <i32>width);

  for (let y = MARGIN; y < height - MARGIN; y++) {
    for (let x = MARGIN; x < width - MARGIN; x += 4) {
      if (!load<u32>(coverage + y * width + x)) continue;
      const i = (y * width + x) * FLOAT;
      const centre = v128.load(source + i);
      const noise = mul(v128.load(variance + i), toneFactor(centre, toneFloor));
      const a = v128.load(xx + i);
      const b = v128.load(xy + i);
      const c = v128.load(yy + i);
      const discount = mul(splat(DISCOUNT), smallerEigenvalue(a, b, c));
      const scale = div(splat(1), add(mul(splat(ACROSS), add(a, c)), mul(splat(FLAT), noise)));
      const limit = mul(noise, splat(tolerance * 4));
      const pull = pullOfPairs(
        source + i,
        tapsEnd,
        mul(sub(a, discount), scale),
        mul(b, scale),
        mul(sub(c, discount), scale),
        limit,
      );
      const onIsland = f32x4.lt(centre, splat(FAR_OFF));
      v128.store(output + i, add(v128.load(output + i), v128.and(pull, onIsland)));
    }
  }
}

/** The weighted mean of the texel and its pairs, less the texel. */
function pullOfPairs(at: usize, tapsEnd: usize, xx: v128, xy: v128, yy: v128, limit: v128): v128 {
  const twice = mul(v128.load(at), splat(2));
  let sum = splat(0);
  let total = div(splat(0.5), limit);
  for (let tap = TAPS; tap < tapsEnd; tap += TAP) {
    const climbX = add(mul(xx, v128.load32_splat(tap, 4)), mul(xy, v128.load32_splat(tap, 8)));
    const climb = add(climbX, mul(yy, v128.load32_splat(tap, 12)));
    const aligned = larger(sub(v128.load32_splat(tap, 16), climb), splat(0));
    const offset = load<usize>(tap);
    const bend = sub(add(v128.load(at + offset), v128.load(at - offset)), twice);
    const weight = div(mul(aligned, aligned), add(limit, mul(bend, bend)));
    sum = add(sum, mul(weight, bend));
    total = add(total, weight);
  }
  return div(sum, add(total, total));
}

/** As in ../tone.ts. */
function toneFactor(value: v128, floor: f32): v128 {
  const binomial = mul(splat(4), larger(splat(0), mul(value, sub(splat(1), value))));
  return add(splat(floor), mul(sub(splat(1), splat(floor)), binomial));
}

function smallerEigenvalue(xx: v128, xy: v128, yy: v128): v128 {
  const halfGap = mul(splat(0.5), sub(xx, yy));
  return sub(mul(splat(0.5), add(xx, yy)), f32x4.sqrt(add(mul(halfGap, halfGap), mul(xy, xy))));
}

/** Lists half a disc; each tap stands for itself and its opposite. Returns the end of the list. */
function listTaps(radius: f32, width: i32): usize {
  const reach = <i32>radius;
  let tap = TAPS;
  for (let y = 0; y <= reach; y++) {
    for (let x = y > 0 ? -reach : 1; x <= reach; x++) {
      const squared = x * x + y * y;
      const sparse = squared > DENSE_RADIUS * DENSE_RADIUS;
      if (<f32>squared >= radius * radius || (sparse && (x + y) & 1)) continue;
      const root = <f32>Math.sqrt((sparse ? 2.0 : 1.0) * (1.0 - <f64>squared / (radius * radius)));
      store<i32>(tap, (y * width + x) * 4);
      store<f32>(tap, root * <f32>(x * x), 4);
      store<f32>(tap, root * <f32>(x * y * 2), 8);
      store<f32>(tap, root * <f32>(y * y), 12);
      store<f32>(tap, root, 16);
      tap += TAP;
    }
  }
  return tap;
}
