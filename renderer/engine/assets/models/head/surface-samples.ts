import { Triangle, Vector3 } from 'three';
import type { VertexPlacer } from '../vertex-placer';
import type { Sample } from './fit-skull';

/** Triangles by their corners' vertices, and where a vertex lies. */
export interface Triangles {
  corners: Uint32Array;
  place: VertexPlacer;
}

const SAMPLES = 4000;
const MOST_TRIANGLES = 20_000;
/** Steps of the R2 sequence, which covers a square evenly. */
const [STEP_U, STEP_V] = [0.7548776662, 0.569840291];

/** Points spread evenly by area, so that dense eyes and teeth count no more than the skull's large faces. */
export function surfaceSamples(surfaces: Triangles[]): Sample[] {
  const count = surfaces.reduce((sum, { corners }) => sum + corners.length / 3, 0);
  // An odd stride meets both triangles of quads.
  const stride = 3 * (Math.ceil(count / MOST_TRIANGLES) | 1);
  const triangles: Triangle[] = [];
  for (const { corners, place } of surfaces) {
    for (let at = 0; at + 2 < corners.length; at += stride)
      triangles.push(new Triangle(...[0, 1, 2].map((corner) => place(corners[at + corner], new Vector3()))));
  }
  const area = triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0) / SAMPLES;
  if (!(area > 0)) return triangles.map(({ a }) => ({ point: a, area: 1 }));
  const samples: Sample[] = [];
  let owed = 0.5;
  for (const triangle of triangles) {
    const { a, b, c } = triangle;
    for (owed += triangle.getArea() / area; owed >= 1; owed--) {
      let [u, v] = [(samples.length * STEP_U) % 1, (samples.length * STEP_V) % 1];
      if (u + v > 1) [u, v] = [1 - u, 1 - v];
      const point = a.clone().multiplyScalar(1 - u - v);
      samples.push({ point: point.addScaledVector(b, u).addScaledVector(c, v), area });
    }
  }
  return samples;
}
