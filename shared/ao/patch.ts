/**
 * The part of one island that a tile sees, alone in a rectangle whose sides are multiples of 8. Every filtering stage
 * works on one patch, which is why nothing can pass from one island to another.
 */
export interface Patch {
  values: Float32Array;
  /** 1 on the island, 0 around it. */
  mask: Uint8Array;
  width: number;
  height: number;
}
