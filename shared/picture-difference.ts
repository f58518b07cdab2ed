import type { Picture } from './ipc';
import type { DecodedImage } from './portable-image';

export interface Drift {
  /** In 255ths. A pixel differs when any channel is further off than this. */
  tolerance: number;
  /** The percentage of pixels that may differ. */
  allow: number;
}

/** Loose enough for the edge pixels in which two GPUs disagree. */
export const DRIFT_DEFAULTS: Drift = { tolerance: 5, allow: 0.1 };

export interface Difference {
  percent: number;
  largest: number;
  /** The first picture dimmed, with the differing pixels in red. */
  picture: Picture;
}

/** Colours are weighted by alpha, so that what is invisible cannot differ. The sizes must be equal. */
export function differenceOf(a: DecodedImage, b: DecodedImage, tolerance: number): Difference {
  const rgba = new Uint8Array(a.data.length);
  let [differing, largest] = [0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    let gap = 0;
    for (let channel = 0; channel < 4; channel++)
      gap = Math.max(gap, Math.abs(visible(a, at, channel) - visible(b, at, channel)));
    largest = Math.max(largest, gap);
    if (gap > tolerance) differing++;
    rgba.fill(gap > tolerance ? 0 : visible(a, at, 1) * 0.3, at, at + 3);
    if (gap > tolerance) rgba[at] = Math.min(150 + gap * 2, 255);
    rgba[at + 3] = 255;
  }
  return { percent: (400 * differing) / rgba.length, largest, picture: { width: a.width, height: a.height, rgba } };
}

function visible({ data }: DecodedImage, at: number, channel: number): number {
  const full = data instanceof Uint8Array ? 255 : data instanceof Uint16Array ? 65_535 : 1;
  return Math.round((data[at + channel] / full) * (channel < 3 ? data[at + 3] / full : 1) * 255);
}
