import { PNG } from 'pngjs';
import { Color } from 'three';

/** A colour PNG from a function of u to the right and v downwards, averaged over a grid of samples in each pixel. */
export function paintImage(
  width: number,
  height: number,
  samples: number,
  at: (u: number, v: number) => Color,
): Buffer {
  const png = new PNG({ width, height });
  const sum = new Color();
  for (let pixel = 0; pixel < width * height; pixel++) {
    sum.setRGB(0, 0, 0);
    for (let sample = 0; sample < samples ** 2; sample++) {
      const x = (pixel % width) + ((sample % samples) + 0.5) / samples;
      const y = Math.floor(pixel / width) + (Math.floor(sample / samples) + 0.5) / samples;
      sum.add(at(x / width, y / height));
    }
    png.data.writeUInt32BE(sum.multiplyScalar(1 / samples ** 2).getHex() * 256 + 255, pixel * 4);
  }
  return PNG.sync.write(png, { colorType: 2, deflateStrategy: 0 });
}
