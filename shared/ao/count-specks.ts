import { checkMap, CLEAN_DEFAULTS, type OcclusionMap } from './map';
import { findNeighbours } from './neighbours';

const DONE = 0;
const DARK = 1;
const LIGHT = 2;

/**
 * Counts the dark and light spots of fewer than `smallestSpeck` texels that a step at `threshold` draws on the islands.
 * Texels join by sides and corners. An island too small to hold anything else is not a speck.
 */
export function countSpecks(
  map: OcclusionMap,
  threshold: number,
  smallestSpeck = CLEAN_DEFAULTS.smallestSpeck,
): number {
  checkMap(map);
  const { values, mask } = map;
  const pending = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) if (!mask || mask[i]) pending[i] = toneOf(values[i], threshold);

  let specks = 0;
  for (let i = 0; i < pending.length; i++) {
    if (pending[i] === DONE) continue;
    const { area, bordered } = floodSpot(map, threshold, pending, i);
    if (area < smallestSpeck && bordered) specks++;
  }
  return specks;
}

function toneOf(value: number, threshold: number): number {
  return value < threshold ? DARK : LIGHT;
}

/** Marks one spot as done, ring by ring so that memory follows its outline. `bordered`: it meets the other tone. */
function floodSpot(
  map: OcclusionMap,
  threshold: number,
  pending: Uint8Array,
  start: number,
): { area: number; bordered: boolean } {
  const { values, mask } = map;
  const neighbours = new Int32Array(8);
  const tone = pending[start];
  let area = 0;
  let bordered = false;
  pending[start] = DONE;
  for (let ring = [start]; ring.length > 0;) {
    const next: number[] = [];
    for (const i of ring) {
      findNeighbours(map, i, neighbours);
      for (let k = 0; k < 8; k++) {
        const j = neighbours[k];
        if (pending[j] === tone) {
          pending[j] = DONE;
          next.push(j);
        } else if (!bordered && (!mask || mask[j])) {
          bordered = toneOf(values[j], threshold) !== tone;
        }
      }
    }
    area += ring.length;
    ring = next;
  }
  return { area, bordered };
}
