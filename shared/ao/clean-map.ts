import { cleanTile } from './clean-tile';
import { fillGutter } from './gutter';
import { checkMap, type CleanSettings, type OcclusionMap, resolveSettings } from './map';
import { measureNoiseSpectrum } from './noise-spectrum';
import type { Simd } from './simd';
import { planTiles } from './tiles';

/** The whole filter on the calling thread. Returns new values, with the gutter filled. */
export function cleanMap(simd: Simd, map: OcclusionMap, settings: Partial<CleanSettings> = {}): Float32Array {
  checkMap(map);
  const plan = { settings: resolveSettings(settings), noise: measureNoiseSpectrum(map) };
  const values = new Float32Array(map.values.length);
  for (const tile of planTiles(map.width, map.height)) cleanTile(simd, map, tile, plan, values);
  fillGutter({ ...map, values });
  return values;
}
