import { InstancedMesh, Mesh, SkinnedMesh } from 'three';

/** A mesh outside the scene graph that shares the source's instances, skeleton and morph weights. */
export function standInFor(source: Mesh, geometry = source.geometry): Mesh {
  const { material, morphTargetInfluences } = source;
  if (source instanceof InstancedMesh) {
    const { instanceMatrix, count } = source;
    return Object.assign(new InstancedMesh(geometry, material, 0), { instanceMatrix, count, morphTargetInfluences });
  }
  if (source instanceof SkinnedMesh) {
    const { skeleton, bindMatrix } = source;
    return Object.assign(new SkinnedMesh(geometry, material), { skeleton, bindMatrix, morphTargetInfluences });
  }
  return Object.assign(new Mesh(geometry, material), { morphTargetInfluences });
}

/** A stand-in that also moves with its source. */
export function followerOf(source: Mesh, geometry = source.geometry): Mesh {
  return Object.assign(standInFor(source, geometry), {
    matrixWorld: source.matrixWorld,
    // Skinning and displacement move vertices out of their stored bounds.
    frustumCulled: false,
    ...(source instanceof SkinnedMesh && { bindMatrixInverse: source.bindMatrixInverse }),
  });
}
