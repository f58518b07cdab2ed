/** The gutter around a patch's island, and the side of the blocks that noise is measured in. */
export const BLOCK = 8;

/** Texels side by side in one row: the index of the first, and the one after the last. */
export interface Run {
  start: number;
  end: number;
}

/**
 * The part of one island that a tile sees, alone in a rectangle of whole blocks, with at least a block of gutter all
 * round. Every filtering stage works on one patch, which is why nothing can pass from one island to another.
 */
export interface Patch {
  values: Float32Array;
  /** 1 on the island, 0 around it. */
  mask: Uint8Array;
  /** The island again, in reading order. Most of a patch is gutter, which these pass over. */
  runs: Run[];
  width: number;
  height: number;
}

/** Where a texel's block is, in an array with an entry for each block of a patch. */
export function blockOf(i: number, width: number): number {
  return Math.floor(i / width / BLOCK) * (width / BLOCK) + Math.floor((i % width) / BLOCK);
}
