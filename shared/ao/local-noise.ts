import { BLOCK, type Patch, type Run } from './patch';
import { quantile } from './quantile';
import { toneFactor } from './tone';

const CELL = BLOCK / 2;
const UNMEASURED = -1;
/** A block is judged together with this many cells on every side: 24×24 texels. */
const REACH = 2;
const QUIET_SHARE = 0.4;
/** So low a quantile understates the noise. Only what exceeds the map-wide level is made up for. */
const EXCESS_GAIN = 1.4;
/** On an island with fewer cells than this, detail cannot be told from noise. */
const MIN_CELLS = 6;

const nearby = new Float32Array((2 * REACH + 2) ** 2);

/**
 * Writes, for each block, the variance that white noise around it would have at mid-grey, or `least` if that is more.
 * Edges raise the fine detail of a few cells and noise raises it in all of them, so a low quantile sees only the noise.
 */
export function measureLocalNoise(patch: Patch, least: number, variances: Float32Array): void {
  const { runs, width, height } = patch;
  const columns = width / CELL;
  const cells = new Float32Array(columns * (height / CELL)).fill(UNMEASURED);
  for (let run = 0; run < runs.length; run++) measureCells(patch, runs[run], cells);
  variances.fill(least);
  for (let row = REACH; row < height / CELL - REACH; row += 2) judgeRow(cells, row, columns, least, variances);
}

/** Measures the cells whose middle row the run is in. */
function measureCells(patch: Patch, { start, end }: Run, cells: Float32Array): void {
  const { width } = patch;
  const y = Math.floor(start / width);
  if (y % CELL !== CELL / 2) return;
  const top = y - CELL / 2;
  for (let x = (start % width) & -CELL; y * width + x < end; x += CELL)
    cells[((top / CELL) * width + x) / CELL] = measureCell(patch, top * width + x);
}

function judgeRow(cells: Float32Array, row: number, columns: number, least: number, variances: Float32Array): void {
  for (let column = REACH; column < columns - REACH; column += 2) {
    let count = 0;
    let quiet = 0;
    for (let y = row - REACH; y < row + 2 + REACH; y++) {
      for (let i = y * columns + column - REACH, end = i + 2 * REACH + 2; i < end; i++) {
        const cell = cells[i];
        if (cell === UNMEASURED) continue;
        nearby[count++] = cell;
        quiet += Number(cell <= least);
      }
    }
    // In an evenly noisy map, counting nearly always shows that the quantile is not needed.
    if (count >= MIN_CELLS && quiet <= count * QUIET_SHARE)
      variances[(row * columns) / 4 + column / 2] =
        least + EXCESS_GAIN * (quantile(nearby, count, QUIET_SHARE) - least);
  }
}

/** The mean square of the second difference in both axes, which ramps and upright edges do not excite. */
function measureCell({ values, mask, width }: Patch, corner: number): number {
  let energy = 0;
  let tone = 0;
  let count = 0;
  for (let start = corner; start < corner + CELL * width; start += width) {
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
  return count >= 0.75 * CELL * CELL ? energy / (36 * tone) : UNMEASURED;
}
