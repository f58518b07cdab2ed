import type { Patch } from './patch';
import { quantile } from './quantile';
import { toneFactor } from './tone';

const CELL = 4;
const UNMEASURED = -1;
/** Each 2×2 cells are judged together with this many more on every side: 24×24 texels. */
const REACH = 2;
const QUIET_SHARE = 0.4;
/** On an island with fewer cells than this, detail cannot be told from noise. */
const MIN_CELLS = 6;

/**
 * Writes, for every texel, the variance that white noise around it would have at mid-grey. Edges raise the fine detail
 * of a few cells and noise raises it in all of them, so a low quantile over the cells nearby sees only the noise.
 */
export function measureLocalNoise(patch: Patch, variances: Float32Array): void {
  const { width, height } = patch;
  const cells = measureCells(patch);
  const [columns, rows] = [width / CELL, height / CELL];
  const nearby = new Float32Array((2 * REACH + 2) ** 2);

  for (let row = 0; row < rows; row += 2) {
    const start = row * CELL * width;
    for (let column = 0; column < columns; column += 2) {
      let count = 0;
      for (let y = Math.max(0, row - REACH); y < Math.min(rows, row + 2 + REACH); y++) {
        for (let x = Math.max(0, column - REACH); x < Math.min(columns, column + 2 + REACH); x++) {
          if (cells[y * columns + x] !== UNMEASURED) nearby[count++] = cells[y * columns + x];
        }
      }
      const variance = count >= MIN_CELLS ? quantile(nearby, count, QUIET_SHARE) : 0;
      for (let x = 0; x < 2 * CELL; x++) variances[start + column * CELL + x] = variance;
    }
    for (let y = 1; y < 2 * CELL; y++) variances.copyWithin(start + y * width, start, start + width);
  }
}

/** Each cell's mean square of the second difference in both axes, which ramps and upright edges do not excite. */
function measureCells({ values, mask, width, height }: Patch): Float32Array {
  const columns = width / CELL;
  const cells = new Float32Array(columns * (height / CELL)).fill(UNMEASURED);
  for (let top = CELL; top < height - CELL; top += CELL) {
    for (let left = CELL; left < width - CELL; left += CELL) {
      let energy = 0;
      let tone = 0;
      let count = 0;
      for (let y = top; y < top + CELL; y++) {
        const start = y * width + left;
        let before = values[start - 1 - width] - 2 * values[start - 1] + values[start - 1 + width];
        let here = values[start - width] - 2 * values[start] + values[start + width];
        for (let i = start; i < start + CELL; i++) {
          const after = values[i + 1 - width] - 2 * values[i + 1] + values[i + 1 + width];
          if (mask[i]) {
            const detail = before - 2 * here + after;
            energy += detail * detail;
            tone += toneFactor(values[i]);
            count++;
          }
          before = here;
          here = after;
        }
      }
      // The squares of the filter's weights sum to 36.
      if (count >= 0.75 * CELL * CELL) cells[(top / CELL) * columns + left / CELL] = energy / (36 * tone);
    }
  }
  return cells;
}
