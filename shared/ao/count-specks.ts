import { checkMap, CLEAN_DEFAULTS, locate, type OcclusionMap } from './map';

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
  for (let i = 0; i < values.length; i++) if (!mask || mask[i]) pending[i] = values[i] < threshold ? DARK : LIGHT;

  let specks = 0;
  for (let i = 0; i < pending.length; i++) {
    if (pending[i] === DONE) continue;
    const { area, bordered } = floodSpot(map, threshold, pending, i);
    if (area < smallestSpeck && bordered) specks++;
  }
  return specks;
}

/** Marks one spot as done, ring by ring so that memory follows its outline. `bordered`: it meets the other tone. */
function floodSpot(
  { values, width, height, mask, wrap }: OcclusionMap,
  threshold: number,
  pending: Uint8Array,
  start: number,
): { area: number; bordered: boolean } {
  const tone = pending[start];
  let area = 0;
  let bordered = false;
  pending[start] = DONE;
  for (let ring = [start]; ring.length > 0;) {
    const next: number[] = [];
    for (const i of ring) {
      const y = (i / width) | 0;
      for (let dy = -1; dy <= 1; dy++) {
        const row = locate(y + dy, height, wrap);
        for (let dx = -1; dx <= 1 && row >= 0; dx++) {
          const column = locate(i - y * width + dx, width, wrap);
          if (column < 0) continue;
          const j = row * width + column;
          if (pending[j] === tone) {
            pending[j] = DONE;
            next.push(j);
          } else if (!bordered && (!mask || mask[j])) {
            bordered = values[j] < threshold !== (tone === DARK);
          }
        }
      }
    }
    area += ring.length;
    ring = next;
  }
  return { area, bordered };
}
