import { locate, type OcclusionMap } from './map';

const EMPTY = 0;
const FILLED = 1;
const QUEUED = 2;

/**
 * Grows the islands into the gutter, in place, so that filtering and mipmaps find plausible values there. Each ring of
 * texels takes the mean of its filled neighbours. By default it goes on until the gutter is full.
 */
export function fillGutter(map: OcclusionMap, rings = Infinity): void {
  const { values, width, height, mask, wrap } = map;
  if (!mask?.includes(0)) return;
  const states = new Uint8Array(mask.length);
  for (let i = 0; i < mask.length; i++) if (mask[i]) states[i] = FILLED;

  let ring = firstRing(states, width, height, wrap);
  for (let done = 0; done < rings && ring.length > 0; done++) {
    const next: number[] = [];
    for (const i of ring) {
      const y = (i / width) | 0;
      const x = i - y * width;
      let sum = 0;
      let count = 0;
      for (let dy = -1; dy <= 1; dy++) {
        const row = locate(y + dy, height, wrap);
        for (let dx = -1; dx <= 1 && row >= 0; dx++) {
          const column = locate(x + dx, width, wrap);
          if (column < 0) continue;
          const j = row * width + column;
          if (states[j] === FILLED) {
            sum += values[j];
            count++;
          } else if (states[j] === EMPTY && (dx === 0 || dy === 0)) {
            states[j] = QUEUED;
            next.push(j);
          }
        }
      }
      values[i] = sum / count;
    }
    for (const i of ring) states[i] = FILLED;
    ring = next;
  }
}

/** Queues the gutter texels that share a side with an island. */
function firstRing(states: Uint8Array, width: number, height: number, wrap: boolean | undefined): number[] {
  // Off the edge of the map, a texel looks at itself.
  const beside = (at: number, step: number, size: number): number => {
    const found = locate(at + step, size, wrap);
    return found < 0 ? at : found;
  };
  const ring: number[] = [];
  for (let y = 0; y < height; y++) {
    const [above, row, below] = [beside(y, -1, height) * width, y * width, beside(y, 1, height) * width];
    for (let x = 0; x < width; x++) {
      if (states[row + x] !== EMPTY) continue;
      const sides = states[row + beside(x, -1, width)] | states[row + beside(x, 1, width)];
      if (((sides | states[above + x] | states[below + x]) & FILLED) === 0) continue;
      states[row + x] = QUEUED;
      ring.push(row + x);
    }
  }
  return ring;
}
