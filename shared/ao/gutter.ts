import type { OcclusionMap } from './map';
import { adjacent, findNeighbours, type Grid, SIDES } from './neighbours';

const EMPTY = 0;
const FILLED = 1;
const QUEUED = 2;
const FOUR_FILLED = 0x01010101;
/** The share of the islands' outline that a blank gutter shows in the picture. */
const BLANK_OUTLINE = 0.9;

const neighbours = new Int32Array(8);

/** Whether the gutter is one value that stops at the islands, as a baker leaves it. Paper runs on under them. */
export function hasBlankGutter({ values, mask, width }: OcclusionMap): boolean {
  if (!mask?.includes(0)) return false;
  const blank = values[mask.indexOf(0)];
  let [outline, visible] = [0, 0];
  for (let i = 0; i < mask.length; i++) {
    if (mask[i]) continue;
    if (values[i] !== blank) return false;
    for (const j of [i - 1, i + 1, i - width, i + width]) {
      if (!mask[j]) continue;
      outline++;
      if (values[j] !== blank) visible++;
    }
  }
  return visible >= BLANK_OUTLINE * outline;
}

/**
 * Grows the islands into the gutter, in place, so that filtering and mipmaps find plausible values there. Each ring of
 * texels takes the mean of its filled neighbours. By default it goes on until the gutter is full.
 */
export function fillGutter(map: OcclusionMap, rings = Infinity): void {
  const { values, mask, width, height, wrap = false } = map;
  if (!mask?.includes(0)) return;
  // Of one shape for maps and patches, or V8 would compile the loops again for each.
  const grid = { width, height, wrap };
  const states = statesOf(mask);
  const fours = new DataView(states.buffer);
  let ring: number[] = [];
  for (let y = 0; y < height; y++) queueRim(grid, states, fours, y, ring);
  for (let done = 0; done < rings && ring.length > 0; done++) ring = fillRing(grid, values, states, ring);
}

/** Returns the next ring. */
function fillRing(grid: Grid, values: Float32Array, states: Uint8Array, ring: number[]): number[] {
  const next: number[] = [];
  for (let at = 0; at < ring.length; at++) {
    findNeighbours(grid, ring[at], neighbours);
    let sum = 0;
    let count = 0;
    for (let k = 0; k < 8; k++) {
      const j = neighbours[k];
      const state = states[j];
      if (state === FILLED) {
        sum += values[j];
        count++;
      } else if (k < SIDES && state === EMPTY) {
        states[j] = QUEUED;
        next.push(j);
      }
    }
    values[ring[at]] = sum / count;
  }
  for (let at = 0; at < ring.length; at++) states[ring[at]] = FILLED;
  return next;
}

function statesOf(mask: Uint8Array): Uint8Array {
  const states = new Uint8Array(4 * Math.ceil(mask.length / 4));
  states.set(mask);
  markFilled(new Int32Array(states.buffer));
  return states;
}

/** Turns each byte that is not zero into 1, four at a time. */
function markFilled(words: Int32Array): void {
  for (let i = 0; i < words.length; i++)
    words[i] = ((words[i] | ((words[i] & 0x7f7f7f7f) + 0x7f7f7f7f)) >>> 7) & FOUR_FILLED;
}

/** Queues the gutter texels of a row that share a side with an island. */
function queueRim({ width, height, wrap }: Grid, states: Uint8Array, fours: DataView, y: number, ring: number[]): void {
  const row = y * width;
  const above = adjacent(y, -1, height, wrap) * width;
  const below = adjacent(y, 1, height, wrap) * width;
  for (let x = 0; x < width; x++) {
    // Most texels are deep in an island or far from any, and those are passed over four at a time.
    if (x > 0 && x + 4 < width) {
      const around =
        fours.getInt32(row + x - 1, true) |
        fours.getInt32(row + x + 1, true) |
        fours.getInt32(above + x, true) |
        fours.getInt32(below + x, true);
      if ((around & ~fours.getInt32(row + x, true) & FOUR_FILLED) === 0) {
        x += 3;
        continue;
      }
    }
    if (states[row + x] !== EMPTY) continue;
    const beside = states[row + adjacent(x, -1, width, wrap)] | states[row + adjacent(x, 1, width, wrap)];
    if (((beside | states[above + x] | states[below + x]) & FILLED) === 0) continue;
    states[row + x] = QUEUED;
    ring.push(row + x);
  }
}
