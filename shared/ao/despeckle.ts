import { CLEAN_RANGES } from './map';
import { neighbourOffsets } from './neighbours';
import { blockOf, type Patch, type Run } from './patch';

/** A spot is real when it stands out by this many standard deviations of the noise, and by `LEAST_CONTRAST` more. */
const REAL_SIGMAS = 1;
const LEAST_CONTRAST = 0.03;

/** In a patch's mask, a texel that the running flood has reached. */
const REACHED = 2;

/** 1 for peaks, and -1 for pits, which are the peaks of the negative. */
type Sign = 1 | -1;

/** The texels of the running flood's region, then those next to it, and their heights. */
const reached = new Int32Array(8 * CLEAN_RANGES.smallestSpeck.max);
const heights = new Float32Array(reached.length);

/**
 * Levels the peaks and pits that would step into a spot of fewer than `area` texels, at every threshold at once: an
 * area opening, then a closing. One that stands far out of the noise is real detail, and stays. `variances` has the
 * noise of each block.
 */
export function removeSpecks(patch: Patch, variances: Float32Array, area: number): void {
  if (area <= 1) return;
  levelPeaks(patch, 1, variances, Math.ceil(area));
  levelPeaks(patch, -1, variances, Math.ceil(area));
}

/** Peaks are few once the noise is gone, so flooding each is much cheaper than sorting all texels. */
function levelPeaks(patch: Patch, sign: Sign, variances: Float32Array, area: number): void {
  const { runs, width } = patch;
  const offsets = neighbourOffsets(width);
  const peaks: number[] = [];
  for (let run = 0; run < runs.length; run++) findPeaks(patch, runs[run], sign, peaks);
  for (let k = 0; k < peaks.length; k++) {
    const deepest = LEAST_CONTRAST + REAL_SIGMAS * Math.sqrt(variances[blockOf(peaks[k], width)]);
    levelPeak(patch, offsets, peaks[k], sign, area, deepest);
  }
}

/** Ties go to the first texel in reading order, so that a plateau is not flooded from each of its texels. */
function findPeaks({ values, mask, width }: Patch, { start, end }: Run, sign: Sign, found: number[]): void {
  let wasRising = true;
  for (let i = start; i < end; i++) {
    const height = sign * values[i];
    const isRising: boolean = sign * values[i + 1] > height && i + 1 < end;
    let isPeak = wasRising && !isRising;
    wasRising = isRising;
    for (let j = i - 1; isPeak && j <= i + 1; j++) {
      isPeak =
        (sign * values[j - width] < height || !mask[j - width]) &&
        (sign * values[j + width] <= height || !mask[j + width]);
    }
    if (isPeak) found.push(i);
  }
}

/**
 * Grows a region from a peak, highest neighbour first. The lowest texel it needs to reach the area sets the level.
 * Leaves the peak alone if it would have to sink by more than `deepest`.
 */
function levelPeak(
  { values, mask }: Patch,
  offsets: Int32Array,
  peak: number,
  sign: Sign,
  area: number,
  deepest: number,
): void {
  let level = sign * values[peak];
  const floor = level - deepest;
  let aboveLevel = 0;
  let size = 1;
  let count = 1;
  reached[0] = peak;
  mask[peak] = REACHED;

  for (; size < area; size++) {
    const last = reached[size - 1];
    for (let k = 0; k < 8; k++) {
      const j = last + offsets[k];
      const height = sign * values[j];
      // Written in any case and kept by counting, since a branch here would be guessed wrong half of the time.
      const isNew = Number(mask[j] === 1) & Number(height >= floor);
      mask[j] += isNew;
      reached[count] = j;
      heights[count] = height;
      count += isNew;
    }
    if (count === size) break;
    const height = takeHighest(size, count);
    if (height < level) {
      level = height;
      aboveLevel = size;
    }
  }
  for (let k = 0; k < count; k++) mask[reached[k]] = 1;
  if (size === area) for (let k = 0; k < aboveLevel; k++) values[reached[k]] = sign * level;
}

/** Moves the highest texel between two places of `reached` to the first of them, and returns its height. */
function takeHighest(first: number, end: number): number {
  let highest = first;
  let height = heights[first];
  for (let k = first + 1; k < end; k++) {
    if (heights[k] <= height) continue;
    highest = k;
    height = heights[k];
  }
  const texel = reached[highest];
  reached[highest] = reached[first];
  heights[highest] = heights[first];
  reached[first] = texel;
  return height;
}
