/** A repeatable stream of numbers from 0 up to 1, so that the generated files never change by chance. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

export type Between = (low: number, high: number) => number;

/** A repeatable stream of numbers, each within the bounds that it is asked for. */
export function seededRange(seed: number): Between {
  const random = seededRandom(seed);
  return (low, high) => low + (high - low) * random();
}
