import { PNG } from 'pngjs';
import { DoubleSide, Ray } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { joined, polar, TURN, vec, type Shape } from '../kit/shapes';
import { seededRandom } from '../random';
import { LAWN_SPAN } from './ground';

const SIDE = 512;
/** Few on purpose: the grain of a quick bake is what the occlusion cleaner is for. */
const RAYS = 24;
const REACH = 0.8;

/** A grey PNG of how much sky each point of the lawn sees, by casting rays at what stands on it. */
export function bakeLawnOcclusion(occluders: Shape[]): Buffer {
  const tree = new MeshBVH(joined(occluders));
  const random = seededRandom(7);
  const png = new PNG({ width: SIDE, height: SIDE });
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const [u, v] = [((texel % SIDE) + 0.5) / SIDE, (Math.floor(texel / SIDE) + 0.5) / SIDE];
    const origin = vec((u - 0.5) * LAWN_SPAN, 0.004, (v - 0.5) * LAWN_SPAN);
    let open = 0;
    for (let ray = 0; ray < RAYS; ray++) {
      // Cosine-weighted, with each ray in its own slice of the circle.
      const spread = random();
      const direction = polar(((ray + random()) / RAYS) * TURN, Math.sqrt(spread), Math.sqrt(1 - spread));
      if (!tree.raycastFirst(new Ray(origin, direction), DoubleSide, 0, REACH)) open++;
    }
    png.data.fill(Math.round((open / RAYS) * 255), texel * 4, texel * 4 + 3);
    png.data[texel * 4 + 3] = 255;
  }
  return PNG.sync.write(png, { colorType: 0, deflateStrategy: 0 });
}
