import { clamp } from '../../controls/drag';
import type { MapPixels } from './occlusion-analysis.worker';

export interface MapView {
  /** The texel at the middle of the picture, and pixels for each texel. */
  x: number;
  y: number;
  zoom: number;
  /** Raw lies left of this share of the width, and clean right of it. */
  wipe: number;
  /** Absent for the soft map. */
  threshold?: number;
  showsIslands: boolean;
}

const [DARK, LIGHT] = [40, 228];
const GUTTER = [22, 52, 44];

/** Filters first and steps afterwards, as a shader does. */
export function paintOcclusion(target: ImageData, { width, height, raw, clean, mask }: MapPixels, view: MapView): void {
  const { data } = target;
  for (let row = 0, at = 0; row < target.height; row++) {
    const y = view.y + (row + 0.5 - target.height / 2) / view.zoom;
    for (let column = 0; column < target.width; column++, at += 4) {
      const x = view.x + (column + 0.5 - target.width / 2) / view.zoom;
      if (x < 0 || y < 0 || x >= width || y >= height) continue;

      const value = bilinear(
        clean && column >= view.wipe * target.width ? clean : raw,
        width,
        height,
        x - 0.5,
        y - 0.5,
      );
      const grey = view.threshold === undefined ? value : value < view.threshold * 255 ? DARK : LIGHT;
      const isGutter = view.showsIslands && mask?.[Math.floor(y) * width + Math.floor(x)] === 0;
      for (let channel = 0; channel < 3; channel++)
        data[at + channel] = isGutter ? GUTTER[channel] + grey * 0.12 : grey;
      data[at + 3] = 255;
    }
  }
}

function bilinear(values: Uint8ClampedArray, width: number, height: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [column, nextColumn] = [Math.max(left, 0), Math.min(left + 1, width - 1)];
  const along = (line: number): number => {
    const start = clamp(line, 0, height - 1) * width;
    return values[start + column] + (values[start + nextColumn] - values[start + column]) * (x - left);
  };
  return along(top) + (along(top + 1) - along(top)) * (y - top);
}
