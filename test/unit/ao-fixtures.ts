import type { OcclusionMap } from '#shared/ao/map';

export type Painter = (x: number, y: number) => number;

/** Seeded numbers in [0, 1) (mulberry32). */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function paintMap(width: number, height: number, valueAt: Painter, isCovered?: Painter): OcclusionMap {
  const at = (painter: Painter) => (_: unknown, i: number) => painter(i % width, Math.floor(i / width));
  const length = width * height;
  return {
    values: Float32Array.from({ length }, at(valueAt)),
    mask: isCovered && Uint8Array.from({ length }, at(isCovered)),
    width,
    height,
  };
}

/** A bake of `open` with so many random rays. Its variance is open × (1 - open) / rays. */
export function baked(open: Painter, rays: number, seed = 1): Painter {
  const random = seededRandom(seed);
  return (x, y) => {
    const chance = open(x, y);
    let escaped = 0;
    for (let ray = 0; ray < rays; ray++) if (random() < chance) escaped++;
    return escaped / rays;
  };
}

/** Soft folds between 0.2 and 0.8, which repeat every 64 texels. */
export const folds: Painter = (x, y) => 0.5 + 0.3 * Math.sin((Math.PI * x) / 32 + Math.sin((Math.PI * y) / 32));

/** A 64-ray bake of any size, with a mask of diamond-shaped islands about 90 texels wide. */
export function noisyAtlas(size: number): OcclusionMap {
  const period = 512;
  const bake = paintMap(period, period, baked(folds, 64)).values;
  return paintMap(
    size,
    size,
    (x, y) => bake[(y % period) * period + (x % period)],
    (x, y) => Number((x + y) % 140 > 12 && (x - y + size) % 140 > 12),
  );
}

export function rmsError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < expected.length; i++) sum += (actual[i] - expected[i]) ** 2;
  return Math.sqrt(sum / expected.length);
}

export function largestError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < expected.length; i++) largest = Math.max(largest, Math.abs(actual[i] - expected[i]));
  return largest;
}
