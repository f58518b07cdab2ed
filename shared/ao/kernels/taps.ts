// The texels that smoothing along contours reads. A list covers half a disc: each tap stands for its opposite too.

import { add, FLOAT, mul, splat, sub, VECTOR } from './lanes';

/** In texels, and less than a patch's margin. */
const RADIUS: f32 = 7.5;

// A list is five arrays: x², 2xy, y² and 1, each times the root of the tap's weight by distance, and offsets in bytes.
const ARRAY: usize = 64 * FLOAT;
const XX: usize = 0;
const XY: usize = ARRAY;
const YY: usize = 2 * ARRAY;
const ROOT: usize = 3 * ARRAY;
const OFFSET: usize = 4 * ARRAY;

/** Taps in enough directions to follow a thin line. */
const DENSE = memory.data(5 * 256, 16);
/** Half as many, which do as well where smoothing spreads widely. */
const SPARSE = memory.data(5 * 256, 16);
/** Smoothing that spreads over more of the dense taps than this takes the sparse ones. */
const MOST_DENSE: u64 = 28;
const WEIGHTS = memory.data(256, 16);

let denseBytes: usize = 0;
let sparseBytes: usize = 0;
let chosen: usize = 0;

export function listTaps(width: i32): void {
  denseBytes = fillList(DENSE, width, 3, RADIUS);
  sparseBytes = fillList(SPARSE, width, 1.5, 3);
}

/** Half of the taps are left out beyond `halvedAt`, and half again beyond `quarteredAt`. The rest count for them. */
function fillList(list: usize, width: i32, halvedAt: f32, quarteredAt: f32): usize {
  const reach = <i32>RADIUS;
  let tap = list;
  for (let y = 0; y <= reach; y++) {
    for (let x = y > 0 ? -reach : 1; x <= reach; x++) {
      const distance = sqrt(<f32>(x * x + y * y));
      const share: f32 = distance > quarteredAt ? 4 : distance > halvedAt ? 2 : 1;
      if (distance >= RADIUS || (share > 1 && (x + y) & 1) || (share > 2 && x & 1)) continue;
      const root = sqrt(share * sqrt<f32>(1 - (distance * distance) / (RADIUS * RADIUS)));
      store<f32>(tap, root * <f32>(x * x), XX);
      store<f32>(tap, root * <f32>(x * y * 2), XY);
      store<f32>(tap, root * <f32>(y * y), YY);
      store<f32>(tap, root, ROOT);
      store<i32>(tap, (y * width + x) * 4, OFFSET);
      tap += FLOAT;
    }
  }
  return tap - list;
}

/** Weighs each tap by how little it climbs under a tensor, to none at 1. Returns a bit for each that has weight. */
export function chooseTaps(xx: f32, xy: f32, yy: f32): u64 {
  const dense = weighList(DENSE, denseBytes, splat(xx), splat(xy), splat(yy));
  return popcnt(dense) <= MOST_DENSE ? dense : weighList(SPARSE, sparseBytes, splat(xx), splat(xy), splat(yy));
}

function weighList(list: usize, bytes: usize, xx: v128, xy: v128, yy: v128): u64 {
  let taps: u64 = 0;
  for (let k: usize = 0; k < bytes; k += VECTOR) {
    const climbX = add(mul(xx, v128.load(list + k, XX)), mul(xy, v128.load(list + k, XY)));
    const aligned = sub(v128.load(list + k, ROOT), add(climbX, mul(yy, v128.load(list + k, YY))));
    v128.store(WEIGHTS + k, mul(aligned, aligned));
    taps |= (<u64>i32x4.bitmask(f32x4.gt(aligned, splat(0)))) << (k / FLOAT);
  }
  chosen = list;
  return taps;
}

/** Of a tap that was last chosen, by the number of its bit. */
export function weightOf(tap: usize): v128 {
  return v128.load32_splat(tap * FLOAT, WEIGHTS);
}

export function offsetOf(tap: usize): usize {
  return load<usize>(chosen + tap * FLOAT, OFFSET);
}
