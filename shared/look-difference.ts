import type { DecodedImage } from './portable-image';

/** Rounding, half floats and sRGB conversion leave a channel this many 255ths off. */
const PRECISION = 4;
/** In 255ths: one pixel may flip altogether. */
const STRAY = 300;
/** The sides of the squares that are compared. They overlap, so that any small spot lies well inside one. */
const SIDES = [32, 64, 128, 256];
const OVERLAP = 4;
/** Divided by the root of a square's side: how many pixels its edges may move on average. Long edges even out. */
const EDGE_SHIFT = 3.4;

export interface LookDifference {
  /** The worst difference over what is allowed for it. Above 1, the looks differ. */
  excess: number;
  /** The middle of the square where that is. */
  x: number;
  y: number;
}

type Pixels = Pick<DecodedImage, 'width' | 'height'> & { data: ArrayLike<number> };

/**
 * Tells another look from another GPU. GPUs disagree on how to sample edges and textures, which moves colour between
 * neighbouring pixels but hardly changes its sum. A term that comes or goes does change the sum. So each square may
 * gain or lose only what a slight shift of the edges that both pictures have there would explain.
 * The pictures are 8-bit, and of one size.
 */
export function lookDifference(a: Pixels, b: Pixels): LookDifference {
  const { width, height } = a;
  const colorWeights = weighColors(a, b);
  let worst = { excess: 0, x: 0, y: 0 };
  for (let channel = 0; channel < 4; channel++) {
    const weight = (pixel: number): number => (channel === 3 ? 1 : colorWeights[pixel]);
    const gain = summed(width, height, (pixel) => {
      const gap = (a.data[pixel * 4 + channel] - b.data[pixel * 4 + channel]) * weight(pixel);
      return Math.sign(gap) * Math.max(Math.abs(gap) - PRECISION, 0);
    });
    const edges = [a, b].map(({ data }) => {
      const rise = (from: number, to: number): number =>
        (data[to * 4 + channel] - data[from * 4 + channel]) * Math.max(weight(from), weight(to));
      return summed(width, height, (pixel, x, y) =>
        Math.hypot(x > 0 ? rise(pixel - 1, pixel) : 0, y > 0 ? rise(pixel - width, pixel) : 0),
      );
    });

    for (const side of SIDES) {
      for (let top = 0; top + side <= height; top += side / OVERLAP) {
        for (let left = 0; left + side <= width; left += side / OVERLAP) {
          // An edge just outside a square can move into it.
          const shared = Math.min(...edges.map((sum) => sum(left - 2, top - 2, side + 5)));
          const excess = Math.abs(gain(left, top, side)) / (STRAY + (shared * EDGE_SHIFT) / Math.sqrt(side));
          if (excess > worst.excess) worst = { excess, x: left + side / 2, y: top + side / 2 };
        }
      }
    }
  }
  return worst;
}

/**
 * Colour counts only inside both silhouettes. So the silhouette is an edge of alpha alone, which cannot hide a rim, and
 * it does not matter whether a GPU lets back faces show along it.
 */
function weighColors(a: Pixels, b: Pixels): Float32Array {
  const { width, height } = a;
  return Float32Array.from({ length: width * height }, (_, pixel) => {
    let alpha = 255;
    for (const row of [pixel - width, pixel, pixel + width]) {
      for (let at = (row - 1) * 4 + 3; at < (row + 2) * 4; at += 4)
        alpha = Math.min(alpha, a.data[at] ?? 255, b.data[at] ?? 255);
    }
    return alpha / 255;
  });
}

/** A summed-area table, as a function that adds up any square. */
function summed(
  width: number,
  height: number,
  valueAt: (pixel: number, x: number, y: number) => number,
): (left: number, top: number, side: number) => number {
  const sums = new Float64Array((width + 1) * (height + 1));
  const upTo = (x: number, y: number): number =>
    x <= 0 || y <= 0 ? 0 : sums[Math.min(y, height) * (width + 1) + Math.min(x, width)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      sums[(y + 1) * (width + 1) + x + 1] = valueAt(y * width + x, x, y) + upTo(x + 1, y) + upTo(x, y + 1) - upTo(x, y);
  }
  return (left, top, side) =>
    upTo(left + side, top + side) - upTo(left, top + side) - upTo(left + side, top) + upTo(left, top);
}
