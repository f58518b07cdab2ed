import { Vector3 } from 'three';
import { fromFront, type Face } from '#shared/face-shadow/starting-masks';
import { islandUvs, type UvLayout } from '../assets/derived/island-uvs';
import { verticesOf } from '../assets/models/part';
import { placer } from '../assets/models/vertex-placer';
import type { Batch } from '../shading/batch';

/** In radii from the head's centre: masks take in the neck, and no more of a material that covers a whole figure. */
const FACE_REACH = 2.2;
/** Nothing behind this shows from the front, except through the eyes and the mouth. */
const BEHIND_EARS = -0.15;

/** The triangles of some materials that lie on a head: in their own UVs, or without a layout as seen from the front. */
export function faceTriangles(batches: Batch[], layoutOf?: (batch: Batch) => UvLayout): Face {
  const [uvs, places]: number[][] = [[], []];
  let landmarks: number[] = [];
  const corners = [new Vector3(), new Vector3(), new Vector3()];
  for (const { part, batch } of batches.flatMap((batch) => batch.setup.allParts.map((part) => ({ part, batch })))) {
    const own = layoutOf && islandUvs([{ parts: [part], layout: layoutOf(batch) }]);
    if (layoutOf && !own) continue;
    const { head, toHead } = batch.setup.headInMesh(part);
    const [place, vertices] = [placer(part.mesh, toHead), verticesOf(part)];
    for (let at = 0; at + 2 < vertices.length; at += 3) {
      corners.forEach((corner, index) => place(vertices[at + index], corner));
      if (corners.every((corner) => corner.length() > FACE_REACH)) continue;
      const seen = own?.subarray(2 * at, 2 * at + 6) ?? corners.flatMap(({ x, y }) => fromFront(x, y));
      const isOutside = [0, 1].some((axis) => Math.floor((seen[axis] + seen[axis + 2] + seen[axis + 4]) / 3) !== 0);
      if (!own && (isOutside || corners.every(({ z }) => z < BEHIND_EARS))) continue;
      uvs.push(...seen);
      places.push(...corners.flatMap((corner) => corner.toArray()));
      landmarks = head.landmarks;
    }
  }
  return { uvs: new Float32Array(uvs), places: new Float32Array(places), landmarks };
}
