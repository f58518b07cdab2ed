import { neighbourOffsets } from './neighbours';
import { blockOf, type Patch, type Run } from './patch';

/** A failed texel is black or white to within this. */
const EXTREME = 0.02;
/** It differs from its neighbours by this many standard deviations of the noise, and at least by `LEAST_JUMP`. */
const JUMP_SIGMAS = 5;
const LEAST_JUMP = 0.1;

/**
 * Replaces lone black or white texels, as left by rays that start inside geometry or miss it. A texel with two similar
 * neighbours is part of a line, and stays. `variances` has the noise of each block. Returns whether any was replaced.
 */
export function repairBadTexels({ values, runs, width }: Patch, variances: Float32Array): boolean {
  const offsets = neighbourOffsets(width);
  const extremes: number[] = [];
  for (let run = 0; run < runs.length; run++) findExtremes(values, runs[run], extremes);
  // Applied last, or each repair would expose the next texel of a line as lone.
  const repairs = new Map<number, number>();
  for (const i of extremes) {
    const tolerance = Math.max(LEAST_JUMP, JUMP_SIGMAS * Math.sqrt(variances[blockOf(i, width)]));
    let similar = 0;
    for (let k = 0; k < 8 && similar < 2; k++) if (Math.abs(values[i + offsets[k]] - values[i]) < tolerance) similar++;
    if (similar < 2 && !hasSoftRim(values, i, width, tolerance))
      repairs.set(i, interpolate(values, i, offsets, tolerance));
  }
  for (const [i, value] of repairs) values[i] = value;
  return repairs.size > 0;
}

/** Passes over those inside a stretch of equals, as wide open parts are. */
function findExtremes(values: Float32Array, { start, end }: Run, found: number[]): void {
  for (let i = start; i < end; i++) {
    const value = values[i];
    if ((value <= EXTREME || value >= 1 - EXTREME) && (values[i - 1] !== value || values[i + 1] !== value))
      found.push(i);
  }
}

/** A real hole, however small, also shades the texels around it. A failed texel does not. */
function hasSoftRim(values: Float32Array, i: number, width: number, tolerance: number): boolean {
  const outwards = values[i] < 0.5 ? 1 : -1;
  const slopes = [1, -1, width, -width].map((step) => outwards * (values[i + 2 * step] - values[i + step]));
  return slopes.filter((slope) => slope > tolerance / 2).length >= 3;
}

/** The mean of two opposite neighbours that agree. A pair unlike the rest is a crease, which must stay whole. */
function interpolate(values: Float32Array, i: number, offsets: Int32Array, tolerance: number): number {
  const surroundings = offsets.reduce((sum, offset) => sum + values[i + offset], 0) / 8;
  let best = values[i];
  let leastCost = Infinity;
  for (let k = 0; k < 4; k++) {
    const before = values[i + offsets[k]];
    const after = values[i - offsets[k]];
    const mean = (before + after) / 2;
    const cost = Math.abs(before - after) - Math.abs(mean - surroundings) / 2;
    if (cost < leastCost && Math.abs(mean - values[i]) > tolerance / 2) {
      leastCost = cost;
      best = mean;
    }
  }
  return best;
}
