/** The share of the noise variance that remains at black and white: rounding and compression do not follow tone. */
export const TONE_FLOOR = 0.1;

/**
 * How noise variance depends on tone, relative to mid-grey. The share of random rays that escape is binomial, so it is
 * noisiest at one half.
 */
export function toneFactor(value: number): number {
  return TONE_FLOOR + (1 - TONE_FLOOR) * 4 * value * (1 - value);
}
