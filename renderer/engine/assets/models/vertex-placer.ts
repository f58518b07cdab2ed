import { Matrix4, Mesh, SkinnedMesh, Vector3 } from 'three';
import { weightSetsOf } from './bone-weights';

/** Puts a vertex's place into `target`. */
export type VertexPlacer = (vertex: number, target: Vector3) => Vector3;

/** Before any skinning. */
export function morphedPosition(mesh: Mesh, vertex: number, target: Vector3): Vector3 {
  return Mesh.prototype.getVertexAttribute.call(mesh, 'position', vertex, target) as Vector3;
}

/** In the world, as morphed and skinned. */
export function vertexPlacer(mesh: Mesh): VertexPlacer {
  if (!(mesh instanceof SkinnedMesh))
    return (vertex, target) => mesh.getVertexPosition(vertex, target).applyMatrix4(mesh.matrixWorld);
  const { skeleton, geometry, bindMatrix, bindMatrixInverse, matrixWorld } = mesh;
  const outer = matrixWorld.clone().multiply(bindMatrixInverse);
  // A small part follows few of its skeleton's bones.
  const known = new Map<number, Matrix4>();
  function toWorld(bone: number): Matrix4 {
    if (!known.has(bone)) {
      const moved = outer.clone().multiply(skeleton.bones[bone].matrixWorld);
      known.set(bone, moved.multiply(skeleton.boneInverses[bone]).multiply(bindMatrix));
    }
    return known.get(bone)!;
  }
  const [sets, morphed, moved] = [weightSetsOf(geometry), new Vector3(), new Vector3()];
  return (vertex, target) => {
    morphedPosition(mesh, vertex, morphed);
    target.setScalar(0);
    for (const { bones, weights } of sets) {
      for (let slot = 0; slot < 4; slot++) {
        const [bone, weight] = [bones.getComponent(vertex, slot), weights.getComponent(vertex, slot)];
        if (weight && skeleton.bones[bone])
          target.addScaledVector(moved.copy(morphed).applyMatrix4(toWorld(bone)), weight);
      }
    }
    return target;
  };
}

/** As modelled, and then moved by `matrix`. */
export function placer({ geometry }: Mesh, matrix: Matrix4): VertexPlacer {
  return (vertex, target) => target.fromBufferAttribute(geometry.attributes.position, vertex).applyMatrix4(matrix);
}
