import type { Rect } from './map';
import type { Run } from './patch';

export interface Island {
  /** In reading order. */
  runs: Run[];
  bounds: Rect;
}

/** Splits a mask of zeros and ones into islands: texels joined by their sides. */
export function findIslands(mask: Uint8Array, width: number): Island[] {
  const runs: Run[] = [];
  // Each run points to an earlier one of its island, and the first to itself.
  const parents: number[] = [];
  for (let row = 0, above = 0; row < mask.length; row += width) {
    const first = runs.length;
    findRuns(mask, row, row + width, runs);
    joinToRowAbove(runs, parents, above, first, width);
    above = first;
  }
  const islands = new Map<number, Run[]>();
  for (let run = 0; run < runs.length; run++) {
    if (parents[run] === run) islands.set(run, [runs[run]]);
    else islands.get(firstOf(parents, run))?.push(runs[run]);
  }
  return Array.from(islands.values(), (own) => ({ runs: own, bounds: boundsOf(own, width) }));
}

function findRuns(mask: Uint8Array, from: number, to: number, found: Run[]): void {
  for (let i = from; i < to; i++) {
    if (!mask[i]) continue;
    const start = i;
    while (i < to && mask[i]) i++;
    found.push({ start, end: i });
  }
}

/** The last row's runs start at `first`, and those of the row above at `above`. */
function joinToRowAbove(runs: Run[], parents: number[], above: number, first: number, width: number): void {
  for (let run = first; run < runs.length; run++) {
    parents.push(run);
    while (runs[above].end <= runs[run].start - width) above++;
    for (let other = above; runs[other].start < runs[run].end - width; other++) {
      const own = firstOf(parents, run);
      const theirs = firstOf(parents, other);
      parents[Math.max(own, theirs)] = Math.min(own, theirs);
    }
  }
}

function firstOf(parents: number[], run: number): number {
  while (parents[run] !== run) run = parents[run] = parents[parents[run]];
  return run;
}

function boundsOf(runs: Run[], width: number): Rect {
  let left = width;
  let right = 0;
  for (let run = 0; run < runs.length; run++) {
    const { start, end } = runs[run];
    left = Math.min(left, start % width);
    right = Math.max(right, (start % width) + end - start);
  }
  const top = Math.floor(runs[0].start / width);
  return { left, top, width: right - left, height: Math.floor(runs[runs.length - 1].start / width) + 1 - top };
}
