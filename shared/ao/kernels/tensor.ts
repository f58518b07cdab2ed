// The structure tensor: the products of the gradient's components, blurred. It says how fast the values change in
// each direction around a texel. It is smooth, so one is kept for each 4×2 texels, as a vector: xx, xy, yy and, beside
// them, the squared curvature.

import { add, FLOAT, mul, splat, sub, VECTOR } from './lanes';
import { height, leftOf, rightOf, width } from './patch';

/** The blur reaches this many texels. */
const REACH: usize = 4;

/** Fills the plane `products` with a tensor for each 2×2 texels, as far around the island as the blur reaches. */
export function gradientProducts(source: usize, products: usize): void {
  const stride = width * FLOAT;
  for (let y = REACH; y < height - REACH; y += 2) {
    const right = rightOf(y - REACH, 2 * REACH + 2) + REACH;
    for (let x = leftOf(y - REACH, 2 * REACH + 2) - REACH; x < right; x += 4)
      inline.always(storeProducts(source + y * stride + x * FLOAT, stride, products + y * stride + 2 * x * FLOAT));
  }
}

/** Sums 4×2 texels into two tensors. */
function storeProducts(at: usize, stride: usize, to: usize): void {
  const dx = scharr(at, FLOAT, stride);
  const dy = scharr(at, stride, FLOAT);
  const dxBelow = scharr(at + stride, FLOAT, stride);
  const dyBelow = scharr(at + stride, stride, FLOAT);
  const xx = add(mul(dx, dx), mul(dxBelow, dxBelow));
  const xy = add(mul(dx, dy), mul(dxBelow, dyBelow));
  const yy = add(mul(dy, dy), mul(dyBelow, dyBelow));
  const firsts = sumPairs(xx, xy);
  const lasts = sumPairs(yy, add(squaredCurvature(at, stride), squaredCurvature(at + stride, stride)));
  v128.store(to, v128.shuffle<f32>(firsts, lasts, 0, 2, 4, 6));
  v128.store(to + VECTOR, v128.shuffle<f32>(firsts, lasts, 1, 3, 5, 7));
}

/** Writes the tensors of rows `y` and `y + 1`, between two columns, into `row`. */
export function blurRow(products: usize, y: usize, left: usize, right: usize, row: usize): void {
  const stride = width * FLOAT;
  const columns = row + stride;
  for (let x = left - REACH; x < right + REACH; x += 2) {
    const at = products + y * stride + 2 * x * FLOAT;
    const sum = add(mul(pairAt(at, 2 * stride, 2 * stride), splat(4)), pairAt(at, 4 * stride, 4 * stride));
    v128.store(columns + 2 * x * FLOAT, add(sum, mul(v128.load(at), splat(6))));
  }
  for (let x = left; x < right; x += 4) {
    const at = columns + 2 * x * FLOAT;
    const sum = add(mul(pairAt(at, 0, VECTOR), splat(2)), pairAt(at, VECTOR, 2 * VECTOR));
    v128.store(row + x * FLOAT, mul(sum, splat(1.0 / (4 * 16 * 6))));
  }
}

function pairAt(at: usize, before: usize, after: usize): v128 {
  return add(v128.load(at - before), v128.load(at + after));
}

/** Scharr's weights keep the direction true on thin diagonal lines, where plain differences lean towards an axis. */
function scharr(at: usize, along: usize, beside: usize): v128 {
  const sides = add(difference(at - beside, along), difference(at + beside, along));
  return add(mul(sides, splat(3.0 / 32)), mul(difference(at, along), splat(10.0 / 32)));
}

function difference(at: usize, along: usize): v128 {
  return sub(v128.load(at + along), v128.load(at - along));
}

function squaredCurvature(at: usize, stride: usize): v128 {
  const around = add(pairAt(at, 2 * FLOAT, 2 * FLOAT), pairAt(at, 2 * stride, 2 * stride));
  const laplacian = sub(around, mul(splat(4), v128.load(at)));
  return mul(laplacian, laplacian);
}

function sumPairs(a: v128, b: v128): v128 {
  return add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}
