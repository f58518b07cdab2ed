import type { Rect } from './map';

export interface Islands {
  /** 0 in the gutter, otherwise one more than the island's index in `bounds`. */
  labels: Int32Array;
  bounds: Rect[];
}

/** Splits a mask into islands: texels joined by their sides. */
export function labelIslands(mask: Uint8Array, width: number, height: number): Islands {
  const labels = new Int32Array(mask.length);
  const bounds: Rect[] = [];
  for (let start = 0; start < mask.length; start++) {
    if (mask[start] && !labels[start]) bounds.push(floodIsland(mask, labels, width, height, start, bounds.length + 1));
  }
  return { labels, bounds };
}

/** A scanline flood fill. */
function floodIsland(
  mask: Uint8Array,
  labels: Int32Array,
  width: number,
  height: number,
  start: number,
  label: number,
): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  const seeds = [start];
  const seedRuns = (from: number, to: number): void => {
    for (let i = from; i < to; i++) if (mask[i] && (i === from || !mask[i - 1]) && !labels[i]) seeds.push(i);
  };

  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (labels[seed]) continue;
    const y = Math.floor(seed / width);
    const row = y * width;
    let from = seed;
    let to = seed + 1;
    while (from > row && mask[from - 1]) from--;
    while (to < row + width && mask[to]) to++;
    labels.fill(label, from, to);
    if (y > 0) seedRuns(from - width, to - width);
    if (y < height - 1) seedRuns(from + width, to + width);
    left = Math.min(left, from - row);
    right = Math.max(right, to - row);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + 1);
  }
  return { left, top, width: right - left, height: bottom - top };
}
