import { cleanTile } from './clean-tile';
import { fillGutter } from './gutter';
import { checkMap, type CleanSettings, type OcclusionMap, resolveSettings, saturate } from './map';
import { measureMapNoise } from './map-noise';
import { planWork } from './painted';
import type { Simd } from './simd';
import { countCells, surveyTile } from './survey';
import { planTiles } from './tiles';

/** The whole filter on the calling thread. Returns new values. */
export function cleanMap(simd: Simd, map: OcclusionMap, settings: Partial<CleanSettings> = {}): Float32Array {
  checkMap(map);
  const resolved = resolveSettings(settings);
  const tiles = planTiles(map.width, map.height);
  const traits = new Uint8Array(countCells(map.width) * countCells(map.height));
  for (const tile of tiles) surveyTile(map, tile, traits);
  const { noisy, fillsGutter } = planWork(map, resolved, traits);

  const values = map.values.map(saturate);
  if (noisy) {
    const plan = { settings: resolved, noise: measureMapNoise(noisy) };
    for (const tile of tiles) cleanTile(simd, noisy, tile, plan, values);
  }
  if (fillsGutter) fillGutter({ ...map, values });
  return values;
}
