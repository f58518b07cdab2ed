import type { OcclusionMap, Rect } from './map';
import { quantile } from './quantile';
import { CELL, repeats, SURROUND, type Signs } from './repetition';
import { HALO, readWindow, type TileWindow } from './tiles';

/** What a cell of a map shows, as bits. */
export const TRAITS = {
  /** Little of it is plain, be that for noise or for dense strokes. */
  busy: 1,
  /** It varies at random. */
  grainy: 2,
  /** It has a peak or a pit, which may be a failed texel or a stray ray. */
  speckled: 4,
  /** It has sharp edges. */
  drawn: 8,
  /** It is full of strokes that repeat. */
  hatched: 16,
} as const;

/** Nothing else matters about a grainy cell. */
const NOISE = TRAITS.grainy | TRAITS.busy;
/** The row and the column, of each 2×2 cells, that each round of the survey takes. */
const ROUNDS = [
  [0, 0],
  [1, 1],
  [0, 1],
  [1, 0],
];

/** Noise can be judged from so many texels that are on an island and darker than white. */
const LEAST_TEXELS = 48;
/** A twist up to this may be only 8-bit rounding. */
const ROUNDING = 1.5 / 255;
/** A texel whose four neighbours differ from it by `contrast` in all is on an edge. The others count such texels. */
const EDGES = { contrast: 0.16, drawn: 16, hatched: 100 };
/** The 30th percentile of the twists over the 85th is 0.27 for Gaussian noise, and near 0 or 1 for strokes. */
const SPREAD = { low: 0.3, high: 0.85, least: 0.14, most: 0.55 };
/** Noise bulges up as often as down, to within this share. Dots of one ink do not. */
const MOST_LEAN = 0.15;
/** Faint noise has this share of peaks, and of pits, none taller than `tallest`. White noise has a ninth of each. */
const FAINT_GRAIN = { share: 0.01, tallest: 4 / 255 };
const BUSY_SHARE = 0.5;
const HATCHING_REPETITION = 0.5;

/** A size of grain to look for. */
interface Grain {
  /** The distance between the texels that are compared. */
  step: number;
  /** Such noise resembles itself only at shifts below this. */
  leastShift: number;
  mostRepetition: number;
}
const FINE: Grain = { step: 1, leastShift: 2, mostRepetition: 0.25 };
/** Left by enlarging, blurring or compressing a bake. */
const COARSE: Grain = { step: 2, leastShift: 5, mostRepetition: 0.3 };

const twists = new Float32Array(CELL * CELL);
const signs: Signs = {
  positive: new Int32Array(SURROUND.side),
  negative: new Int32Array(SURROUND.side),
  known: new Int32Array(SURROUND.side),
};

export function countCells(texels: number): number {
  return Math.ceil(texels / CELL);
}

/** Writes the traits of each cell of a tile into `traits`, which covers the map row by row. */
export function surveyTile(map: OcclusionMap, tile: Rect, traits: Uint8Array): void {
  const window = readWindow(map, tile);
  const columns = countCells(map.width);
  const isGrainy = (cell: number, step: number): number => traits[cell - step] & traits[cell + step] & TRAITS.grainy;
  // Every other cell of every other row goes first. A cell between grainy ones then needs no look, and in a bake that
  // is three in four. Hatching that is large enough to count still meets one of the first.
  for (const [firstRow, firstColumn] of ROUNDS) {
    for (let y = firstRow * CELL; y < tile.height; y += 2 * CELL) {
      for (let x = firstColumn * CELL; x < tile.width; x += 2 * CELL) {
        const cell = ((tile.top + y) / CELL) * columns + (tile.left + x) / CELL;
        const isEnclosed =
          firstRow + firstColumn > 0 &&
          Math.min(x, y, tile.width - x - CELL, tile.height - y - CELL) > 0 &&
          (firstRow === firstColumn
            ? isGrainy(cell, columns - 1) & isGrainy(cell, columns + 1)
            : isGrainy(cell, 1) & isGrainy(cell, columns));
        traits[cell] = isEnclosed ? NOISE : surveyCell(window, (HALO + y) * window.width + HALO + x);
      }
    }
  }
}

function surveyCell(window: TileWindow, corner: number): number {
  const isUnrepeated = (grain: Grain): boolean => !repeatsAt(window, corner, grain, grain.mostRepetition);
  const isTwisted = hasRandomTwists(window, corner, FINE);
  if (isTwisted && isUnrepeated(FINE)) return NOISE;

  const { shaded, curved, edges, extremes, faintPeaks, faintPits } = countTexels(window, corner);
  const isFaint = Math.min(faintPeaks, faintPits) >= Math.max(2, FAINT_GRAIN.share * shaded);
  if (shaded >= LEAST_TEXELS && !isTwisted && isFaint && isUnrepeated(FINE)) return NOISE;
  if (shaded >= LEAST_TEXELS && hasRandomTwists(window, corner, COARSE) && isUnrepeated(COARSE)) return NOISE;

  let traits = 0;
  if (shaded >= LEAST_TEXELS && curved > BUSY_SHARE * shaded) traits |= TRAITS.busy;
  if (extremes > 0) traits |= TRAITS.speckled;
  if (edges >= EDGES.drawn) traits |= TRAITS.drawn;
  if (edges >= EDGES.hatched && repeatsAt(window, corner, COARSE, HATCHING_REPETITION)) traits |= TRAITS.hatched;
  return traits;
}

function countTexels(
  { values, width }: TileWindow,
  corner: number,
): Record<'shaded' | 'curved' | 'edges' | 'extremes' | 'faintPeaks' | 'faintPits', number> {
  const counts = { shaded: 0, curved: 0, edges: 0, extremes: 0, faintPeaks: 0, faintPits: 0 };
  for (let y = 0; y < CELL; y++) {
    for (let i = corner + y * width, end = i + CELL; i < end; i++) {
      const value = values[i];
      const left = value - values[i - 1];
      const right = value - values[i + 1];
      const above = value - values[i - width];
      const below = value - values[i + width];
      counts.shaded += Number(value < 1);
      counts.curved += Number(Math.abs(left + right) + Math.abs(above + below) > ROUNDING);
      counts.edges += Number(Math.abs(left) + Math.abs(right) + Math.abs(above) + Math.abs(below) > EDGES.contrast);
      if (!(Number(left * right > 0) & Number(above * below > 0) & Number(left * above > 0))) continue;

      const sign = Math.sign(left);
      let height = Math.min(sign * left, sign * right, sign * above, sign * below);
      for (let j = i - 1; j <= i + 1; j += 2)
        height = Math.min(height, sign * (value - values[j - width]), sign * (value - values[j + width]));
      if (!(height > 0)) continue;
      counts.extremes++;
      if (Math.max(sign * left, sign * right, sign * above, sign * below) > FAINT_GRAIN.tallest) continue;
      if (sign > 0) counts.faintPeaks++;
      else counts.faintPits++;
    }
  }
  return counts;
}

/** The mixed second difference of a square's corners, which is zero on flats, ramps and upright edges. */
function twistAt(values: Float32Array, i: number, width: number, step: number): number {
  return values[i] - values[i + step] - values[i + step * width] + values[i + step * width + step];
}

/** Leaves white out: where every ray escapes, a bake has no noise. */
function hasRandomTwists({ values, width }: TileWindow, corner: number, { step }: Grain): boolean {
  let count = 0;
  let lean = 0;
  for (let y = 0; y < CELL; y++) {
    for (let i = corner + y * width, end = i + CELL; i < end; i++) {
      const below = i + step * width;
      if (!(values[i] < 1 && values[i + step] < 1 && values[below] < 1 && values[below + step] < 1)) continue;
      twists[count++] = Math.abs(twistAt(values, i, width, step));
      const bulge = 4 * values[i] - values[i - step] - values[i + step] - values[i - step * width] - values[below];
      lean += Number(bulge > 0) - Number(bulge < 0);
    }
  }
  if (count < LEAST_TEXELS || Math.abs(lean) > MOST_LEAN * count) return false;
  const high = quantile(twists, count, SPREAD.high);
  // Counting tells on which side of a value the low quantile lies, in less time than finding it.
  let tooLow = 0;
  let lowEnough = 0;
  for (let k = 0; k < count; k++) {
    tooLow += Number(twists[k] <= SPREAD.least * high);
    lowEnough += Number(twists[k] < SPREAD.most * high);
  }
  const rank = Math.floor(count * SPREAD.low);
  return high > 2 * ROUNDING && tooLow <= rank && lowEnough > rank;
}

function repeatsAt({ values, width }: TileWindow, corner: number, { step, leastShift }: Grain, share: number): boolean {
  const { margin, side } = SURROUND;
  for (let y = margin; y < side; y++) {
    const start = corner + (y - margin) * width - margin;
    let above = 0;
    let below = 0;
    let inside = 0;
    for (let x = 0; x < side; x++) {
      const twist = twistAt(values, start + x, width, step);
      above |= Number(twist > ROUNDING) << x;
      below |= Number(twist < -ROUNDING) << x;
      inside |= Number(!Number.isNaN(twist)) << x;
    }
    signs.known[y] = inside;
    signs.positive[y] = above;
    signs.negative[y] = below;
  }
  return repeats(signs, leastShift, share);
}
