import { Box2, Triangle, Vector2, Vector4 } from 'three';
import { DisjointSets } from '../assets/models/disjoint-sets';
import { verticesOf, type Part } from '../assets/models/part';

/** Enough to find a typical patch, and few enough for a few milliseconds. */
const MOST_TRIANGLES = 20_000;

/** The largest connected piece of a part. Seams split vertices, so that is one UV island. */
export interface Patch {
  /** For each UV set: the box around it. */
  uvs: Box2[];
  /** The mean of its vertex colours. */
  color: Vector4;
}

const patches = new WeakMap<Part, Patch>();

export function mainPatchOf(part: Part): Patch {
  if (!patches.has(part)) patches.set(part, measure(part, largestIsland(part)));
  return patches.get(part)!;
}

function largestIsland(part: Part): number[] {
  const ranges = part.ranges
    .slice(0, 16)
    .map(({ start, count }) => ({ start, count: Math.min(count, 3 * MOST_TRIANGLES) }));
  const corners = verticesOf({ ...part, ranges }).subarray(0, 3 * MOST_TRIANGLES);
  const { position } = part.mesh.geometry.attributes;
  const islands = new DisjointSets(position.count);
  corners.forEach((vertex, at) => islands.join(vertex, corners[at - (at % 3)]));

  const [areas, triangle] = [new Map<number, number>(), new Triangle()];
  let largest = { root: -1, area: -1 };
  for (let at = 0; at + 2 < corners.length; at += 3) {
    triangle.setFromAttributeAndIndices(position, corners[at], corners[at + 1], corners[at + 2]);
    const root = islands.leaderOf(corners[at]);
    const area = (areas.get(root) ?? 0) + triangle.getArea();
    areas.set(root, area);
    if (area > largest.area) largest = { root, area };
  }
  return [...new Set(corners)].filter((vertex) => islands.leaderOf(vertex) === largest.root);
}

function measure({ mesh }: Part, vertices: number[]): Patch {
  const { attributes } = mesh.geometry;
  const point = new Vector2();
  const uvs = ['uv', 'uv1', 'uv2', 'uv3'].map((name) => {
    const [box, uv] = [new Box2(), attributes[name]];
    if (uv) for (const vertex of vertices) box.expandByPoint(point.set(uv.getX(vertex), uv.getY(vertex)));
    return box.isEmpty() ? new Box2(new Vector2(0, 0), new Vector2(1, 1)) : box;
  });
  const color = new Vector4(0, 0, 0, 0);
  for (const vertex of vertices) {
    const channel = (at: number): number =>
      at < attributes.color?.itemSize ? attributes.color.getComponent(vertex, at) : 1;
    color.addScaledVector(new Vector4(channel(0), channel(1), channel(2), channel(3)), 1 / vertices.length);
  }
  return { uvs, color };
}
