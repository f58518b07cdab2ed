// The orthonormal 8-point DCT-II and its inverse, on four signals at once, split into even and odd halves.
// The strides are the bytes from one sample to the next.

import { add, FLOAT, mul, sub } from './lanes';

const COSINES = memory.data(8 * 4);
for (let k: usize = 0; k < 8; k++) store<f32>(COSINES + k * FLOAT, <f32>(Math.cos((<f64>k * Math.PI) / 16) / 2));

export function forwardDct(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  const x0 = v128.load(from);
  const x1 = v128.load(from + fromStride);
  const x2 = v128.load(from + 2 * fromStride);
  const x3 = v128.load(from + 3 * fromStride);
  const x4 = v128.load(from + 4 * fromStride);
  const x5 = v128.load(from + 5 * fromStride);
  const x6 = v128.load(from + 6 * fromStride);
  const x7 = v128.load(from + 7 * fromStride);

  const s0 = add(x0, x7);
  const s1 = add(x1, x6);
  const s2 = add(x2, x5);
  const s3 = add(x3, x4);
  const d0 = sub(x0, x7);
  const d1 = sub(x1, x6);
  const d2 = sub(x2, x5);
  const d3 = sub(x3, x4);

  v128.store(to, cos(4, add(add(s0, s3), add(s1, s2))));
  v128.store(to + 4 * toStride, cos(4, sub(add(s0, s3), add(s1, s2))));
  v128.store(to + 2 * toStride, add(cos(2, sub(s0, s3)), cos(6, sub(s1, s2))));
  v128.store(to + 6 * toStride, sub(cos(6, sub(s0, s3)), cos(2, sub(s1, s2))));

  v128.store(to + toStride, add(add(cos(1, d0), cos(3, d1)), add(cos(5, d2), cos(7, d3))));
  v128.store(to + 3 * toStride, sub(sub(cos(3, d0), cos(7, d1)), add(cos(1, d2), cos(5, d3))));
  v128.store(to + 5 * toStride, add(sub(cos(5, d0), cos(1, d1)), add(cos(7, d2), cos(3, d3))));
  v128.store(to + 7 * toStride, add(sub(cos(7, d0), cos(5, d1)), sub(cos(3, d2), cos(1, d3))));
}

export function inverseDct(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  const c0 = v128.load(from);
  const c2 = v128.load(from + 2 * fromStride);
  const c4 = v128.load(from + 4 * fromStride);
  const c6 = v128.load(from + 6 * fromStride);
  const outer = cos(4, add(c0, c4));
  const inner = cos(4, sub(c0, c4));
  const outerSlope = add(cos(2, c2), cos(6, c6));
  const innerSlope = sub(cos(6, c2), cos(2, c6));

  const c1 = v128.load(from + fromStride);
  const c3 = v128.load(from + 3 * fromStride);
  const c5 = v128.load(from + 5 * fromStride);
  const c7 = v128.load(from + 7 * fromStride);
  const d0 = add(add(cos(1, c1), cos(3, c3)), add(cos(5, c5), cos(7, c7)));
  const d1 = sub(sub(cos(3, c1), cos(7, c3)), add(cos(1, c5), cos(5, c7)));
  const d2 = add(sub(cos(5, c1), cos(1, c3)), add(cos(7, c5), cos(3, c7)));
  const d3 = add(sub(cos(7, c1), cos(5, c3)), sub(cos(3, c5), cos(1, c7)));

  storeMirrored(to, to + 7 * toStride, add(outer, outerSlope), d0);
  storeMirrored(to + toStride, to + 6 * toStride, add(inner, innerSlope), d1);
  storeMirrored(to + 2 * toStride, to + 5 * toStride, sub(inner, innerSlope), d2);
  storeMirrored(to + 3 * toStride, to + 4 * toStride, sub(outer, outerSlope), d3);
}

/** value × cos(kπ/16) / 2. */
function cos(k: usize, value: v128): v128 {
  return mul(value, v128.load32_splat(COSINES + k * FLOAT));
}

function storeMirrored(near: usize, far: usize, even: v128, odd: v128): void {
  v128.store(near, add(even, odd));
  v128.store(far, sub(even, odd));
}
