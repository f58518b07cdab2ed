import { PNG } from 'pngjs';
import { seededRange } from './random';

const SIDE = 256;
const ROWS = 18;

/** A tiling grey PNG of level dabs. Each is a soft ridge, so that stepping it leaves rounded ends. */
export function paintBrushStrokes(): Buffer {
  const between = seededRange(11);
  const paint = new Float32Array(SIDE * SIDE);

  for (let row = 0; row < ROWS; row++) {
    const start = between(0, SIDE);
    for (let left = start, length; left < start + SIDE; left += length * between(0.8, 0.95)) {
      length = between(45, 110);
      const middle = ((row + between(-0.12, 0.12)) * SIDE) / ROWS;
      const [halfWidth, slant, pressure] = [between(5.5, 7.5), between(-3, 3), between(0.7, 1)];
      for (let x = Math.ceil(left); x < left + length; x++) {
        const along = ((x - left) / length) * 2 - 1;
        for (let y = Math.floor(middle - 12); y < middle + 12; y++) {
          const across = (y - middle - slant * along) / halfWidth;
          const index = ((y + SIDE) % SIDE) * SIDE + (x % SIDE);
          paint[index] = Math.max(paint[index], pressure * (1 - across ** 2 - along ** 4));
        }
      }
    }
  }

  const png = new PNG({ width: SIDE, height: SIDE });
  paint.forEach((value, index) =>
    png.data.fill(Math.round(value * 255), index * 4, index * 4 + 3).fill(255, index * 4 + 3, index * 4 + 4),
  );
  return PNG.sync.write(png, { colorType: 0 });
}
