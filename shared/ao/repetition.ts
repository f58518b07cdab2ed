/** The side of the squares in which paint is told from noise. */
export const CELL = 16;
const LONGEST_SHIFT = 8;
/** The square of texels that a cell is compared with. One of its rows fits in 32 bits. */
export const SURROUND = { margin: LONGEST_SHIFT, side: CELL + 2 * LONGEST_SHIFT };
/** Added to each count, so that a few texels cannot agree by chance. */
const DOUBT = 24;
const MOST_MADE_UP = 1.3;
/** Every other pair of rows is compared first. A shift that earns less than this share of a match there is dropped. */
const LEAST_IN_HALF = 0.25;

/** Each row of a cell's surround, as the bits of its positive texels, its negative ones, and all on an island. */
export type Signs = Record<'positive' | 'negative' | 'known', Int32Array>;

// Each word holds 16 texels of one row and of the next.
const [signs, nonZero] = [new Int32Array(SURROUND.side), new Int32Array(SURROUND.side)];
const [ownSigns, ownNonZero] = [new Int32Array(SURROUND.side), new Int32Array(SURROUND.side)];

/**
 * Whether a cell's pattern of signs matches itself, or its negative, by `share` at some shift. Hatching and checks come
 * near 1, and noise stays under a quarter. Signs alone count, so one deep crease cannot outweigh the noise around it.
 */
export function repeats(rows: Signs, leastShift: number, share: number): boolean {
  pack(rows, 0, ownSigns, ownNonZero);
  let count = DOUBT;
  for (let y = 0; y < CELL; y += 2) count += countBits(ownNonZero[y]);

  const [area, enough] = [overlapOf(rows.known, 0, 0), share * count];
  for (let dx = -LONGEST_SHIFT; dx <= LONGEST_SHIFT; dx++) {
    pack(rows, dx, signs, nonZero);
    for (let dy = Math.abs(dx) < leastShift ? leastShift : 0; dy <= LONGEST_SHIFT; dy++) {
      const half = agreementAt(dy, 0);
      if (Math.abs(half) < LEAST_IN_HALF * enough) continue;
      const agreement = Math.abs(half + agreementAt(dy, 2));
      // What the shift moves off the island could not agree, and is made up for.
      if (MOST_MADE_UP * agreement >= enough && agreement * (area / (overlapOf(rows.known, dx, dy) || 1)) >= enough)
        return true;
    }
  }
  return false;
}

function pack({ positive, negative }: Signs, dx: number, toSigns: Int32Array, toNonZero: Int32Array): void {
  const x = SURROUND.margin + dx;
  for (let y = 0, row = SURROUND.margin; row + 1 < SURROUND.side; y++, row++) {
    toSigns[y] = ((positive[row] >>> x) & 0xffff) | ((positive[row + 1] >>> x) << 16);
    toNonZero[y] = toSigns[y] | ((negative[row] >>> x) & 0xffff) | ((negative[row + 1] >>> x) << 16);
  }
}

/** The texels whose signs agree, less those whose signs differ, in every other pair of rows. */
function agreementAt(dy: number, firstRow: number): number {
  let agreement = 0;
  for (let y = firstRow; y < CELL; y += 4) {
    const both = ownNonZero[y] & nonZero[y + dy];
    agreement += countBits(both) - 2 * countBits(both & (ownSigns[y] ^ signs[y + dy]));
  }
  return agreement;
}

function overlapOf(known: Int32Array, dx: number, dy: number): number {
  const { margin } = SURROUND;
  let count = 0;
  for (let y = margin; y < margin + CELL; y++)
    count += countBits((known[y] >>> margin) & (known[y + dy] >>> (margin + dx)) & 0xffff);
  return count;
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
