import { cleanTile } from '#shared/ao/clean-tile';
import { fillGutter } from '#shared/ao/gutter';
import { checkMap, type CleanSettings, type OcclusionMap, resolveSettings, saturate } from '#shared/ao/map';
import { measureMapNoise } from '#shared/ao/map-noise';
import { planWork } from '#shared/ao/painted';
import type { Simd } from '#shared/ao/simd';
import { countCells, surveyTile } from '#shared/ao/survey';
import { planTiles } from '#shared/ao/tiles';

/** The whole filter on the calling thread: what the workers must match. Returns new values. */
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
