// The structure tensor: the products of the gradient's components, blurred. It says how fast the values change in
// each direction around a texel.

import { add, FLOAT, mul, splat, sub, VECTOR } from './lanes';

export function structureTensor(
  source: usize,
  xx: usize,
  xy: usize,
  yy: usize,
  scratch: usize,
  width: usize,
  height: usize,
): void {
  const stride = width * FLOAT;
  const bytes = stride * height;
  gradientProducts(source, xx, xy, yy, stride, bytes);
  for (let pass = 0; pass < 2; pass++) {
    blur(xx, scratch, stride, bytes);
    blur(xy, scratch, stride, bytes);
    blur(yy, scratch, stride, bytes);
  }
}

/** Scharr's weights keep the direction true on thin diagonal lines, where plain differences lean towards an axis. */
function gradientProducts(source: usize, xx: usize, xy: usize, yy: usize, stride: usize, bytes: usize): void {
  memory.fill(xx, 0, bytes);
  memory.fill(xy, 0, bytes);
  memory.fill(yy, 0, bytes);
  for (let i = stride + VECTOR; i < bytes - stride - VECTOR; i += VECTOR) {
    const dx = scharr(source + i, FLOAT, stride);
    const dy = scharr(source + i, stride, FLOAT);
    v128.store(xx + i, mul(dx, dx));
    v128.store(xy + i, mul(dx, dy));
    v128.store(yy + i, mul(dy, dy));
  }
}

function scharr(at: usize, along: usize, beside: usize): v128 {
  const sides = add(difference(at - beside, along), difference(at + beside, along));
  return add(mul(sides, splat(3.0 / 32)), mul(difference(at, along), splat(10.0 / 32)));
}

function difference(at: usize, along: usize): v128 {
  return sub(v128.load(at + along), v128.load(at - along));
}

function blur(plane: usize, scratch: usize, stride: usize, bytes: usize): void {
  meanOfFive(plane, scratch, FLOAT, VECTOR, bytes);
  meanOfFive(scratch, plane, stride, 2 * stride + VECTOR, bytes);
}

/** Runs on from one row into the next, which only disturbs the margin. */
function meanOfFive(from: usize, to: usize, step: usize, skip: usize, bytes: usize): void {
  for (let i = skip; i < bytes - skip; i += VECTOR) {
    const near = add(v128.load(from + i - step), v128.load(from + i + step));
    const far = add(v128.load(from + i - 2 * step), v128.load(from + i + 2 * step));
    v128.store(to + i, mul(add(add(near, far), v128.load(from + i)), splat(0.2)));
  }
}
