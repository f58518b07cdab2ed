import { Vector3 } from 'three';
import { srgbToLinear } from '#shared/color';
import type { ImageContents } from '../assets/textures/image';
import { scaledBitmap } from '../assets/textures/scale-bitmap';

/** Light from all around, to first order: for each of red, green and blue, its mean and its mean times direction. */
export type Moments = { mean: number; pull: Vector3 }[];

const MAX_SAMPLES = 512 * 256;
export const EVEN_WHITE: Moments = [0, 1, 2].map(() => ({ mean: 1, pull: new Vector3() }));

export function momentsOf(contents: ImageContents): Moments {
  const { width, height, data } =
    contents instanceof ImageBitmap ? scaledBitmap(contents, { width: 128, height: 64 }, 'smooth') : contents;
  const scale = data instanceof Uint16Array ? 65_535 : 255;
  const linear = (value: number): number => (data instanceof Float32Array ? value || 0 : srgbToLinear(value / scale));

  const moments: Moments = [0, 1, 2].map(() => ({ mean: 0, pull: new Vector3() }));
  const step = Math.ceil(Math.sqrt((width * height) / MAX_SAMPLES));
  const direction = new Vector3();
  let area = 0;
  for (let y = 0; y < height; y += step) {
    const down = ((y + 0.5) / height) * Math.PI;
    for (let x = 0; x < width; x += step) {
      // The panorama's middle lies towards −Z.
      direction.setFromSphericalCoords(1, down, (-(x + 0.5) / width) * 2 * Math.PI);
      area += Math.sin(down);
      for (const [channel, moment] of moments.entries()) {
        const light = linear(data[(y * width + x) * 4 + channel]) * Math.sin(down);
        moment.mean += light;
        moment.pull.addScaledVector(direction, light);
      }
    }
  }
  return moments.map(({ mean, pull }) => ({ mean: mean / area, pull: pull.divideScalar(area) }));
}
