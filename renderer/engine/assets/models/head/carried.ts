import type { Matrix4, Object3D, SkinnedMesh } from 'three';
import { weightSetsOf } from '../bone-weights';
import { verticesOf, type Part } from '../part';

/** For each vertex, how much of its weight lies on the bones that `counts` accepts. */
export function weightsOn({ skeleton, geometry }: SkinnedMesh, counts: (bone: Object3D) => boolean): Float32Array {
  const sums = new Float32Array(geometry.attributes.position.count);
  const counted = skeleton.bones.map(counts);
  if (!counted.includes(true)) return sums;
  for (const { bones, weights } of weightSetsOf(geometry)) {
    for (let vertex = 0; vertex < sums.length; vertex++)
      for (let slot = 0; slot < 4; slot++)
        if (counted[bones.getComponent(vertex, slot)]) sums[vertex] += weights.getComponent(vertex, slot);
  }
  return sums;
}

/** The corners of those triangles of a part whose vertices all pass. */
export function trianglesWhere(part: Part, passes: (vertex: number) => boolean): Uint32Array {
  const corners = verticesOf(part);
  const kept = (at: number): boolean => passes(corners[at]) && passes(corners[at + 1]) && passes(corners[at + 2]);
  return corners.filter((_, at) => kept(at - (at % 3)));
}

/** From a skinned mesh's own space to that of one of its bones, whatever the pose. */
export function toBone({ skeleton, bindMatrix }: SkinnedMesh, bone: Object3D): Matrix4 | undefined {
  return skeleton.boneInverses[(skeleton.bones as Object3D[]).indexOf(bone)]?.clone().multiply(bindMatrix);
}

/** The bone that has most of the weight of the vertices that pass. */
export function mainBoneOf({ skeleton, geometry }: SkinnedMesh, passes: (vertex: number) => boolean): Object3D {
  const sums = skeleton.bones.map(() => 0);
  for (const { bones, weights } of weightSetsOf(geometry)) {
    for (let vertex = 0; vertex < bones.count; vertex++) {
      if (!passes(vertex)) continue;
      for (let slot = 0; slot < 4; slot++) sums[bones.getComponent(vertex, slot)] += weights.getComponent(vertex, slot);
    }
  }
  return skeleton.bones.reduce((best, bone, at) => (sums[at] > sums[skeleton.bones.indexOf(best)] ? bone : best));
}
