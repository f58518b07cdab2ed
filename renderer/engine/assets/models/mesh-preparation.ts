import { Box3, InstancedMesh, Matrix4, SkinnedMesh, Vector3, type BufferGeometry, type Mesh } from 'three';
import { weightSetsOf } from './bone-weights';
import { morphedPosition } from './vertex-placer';

/** A box that moves with a matrix. A skinned mesh has one for each bone, which makes posed bounds cheap. */
export interface MovingBox {
  box: Box3;
  toWorld: Matrix4;
}

/** glTF asks for flat shading where normals are missing. */
export function withNormals(geometry: BufferGeometry): BufferGeometry {
  if (geometry.hasAttribute('normal')) return geometry;
  const flat = geometry.index ? geometry.toNonIndexed() : geometry;
  flat.deleteAttribute('tangent').computeVertexNormals();
  return flat;
}

/** Winding is set once for a whole draw, so mirrored instances move to a mirrored mesh of their own. */
export function splitMirroredInstances(mesh: InstancedMesh): void {
  const matrices = Array.from({ length: mesh.count }, (_, index) => mesh.getMatrixAt(index, new Matrix4()));
  const mirrored = matrices.filter((matrix) => matrix.determinant() < 0);
  if (mirrored.length === 0) return;

  const twin = new InstancedMesh(mesh.geometry, mesh.material, mirrored.length);
  twin.scale.x = -1;
  twin.userData.celadonAddress = mesh.userData.celadonAddress;
  twin.morphTargetInfluences = mesh.morphTargetInfluences;
  twin.updateMatrix();
  mesh.add(twin);
  const upright = matrices.filter((matrix) => matrix.determinant() >= 0);
  mesh.count = upright.length;
  upright.forEach((matrix, index) => mesh.setMatrixAt(index, matrix));
  mirrored.forEach((matrix, index) => twin.setMatrixAt(index, matrix.premultiply(twin.matrix)));
}

export function movingBoxesOf(mesh: Mesh): MovingBox[] {
  if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
  if (mesh instanceof SkinnedMesh) return boneBoxes(mesh);
  if (mesh instanceof InstancedMesh) mesh.computeBoundingBox();
  const box = mesh instanceof InstancedMesh ? mesh.boundingBox! : morphedBox(mesh);
  return box.isEmpty() ? [] : [{ box, toWorld: mesh.matrixWorld }];
}

/** The geometry's own box allows for one target at a time, with a weight from 0 to 1. A file can store any. */
function morphedBox(mesh: Mesh): Box3 {
  const { boundingBox, attributes } = mesh.geometry;
  if (!mesh.morphTargetInfluences?.some(Boolean)) return boundingBox!;
  const [box, point] = [boundingBox!.clone(), new Vector3()];
  for (let vertex = 0; vertex < attributes.position.count; vertex++)
    box.expandByPoint(morphedPosition(mesh, vertex, point));
  return box;
}

function boneBoxes(mesh: SkinnedMesh): MovingBox[] {
  const { geometry, skeleton, bindMatrix } = mesh;
  const { position } = geometry.attributes;
  const toBone = skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix));
  const boxes = skeleton.bones.map(() => new Box3());
  const [morphed, point] = [new Vector3(), new Vector3()];
  for (const { bones, weights } of weightSetsOf(geometry)) {
    for (let vertex = 0; vertex < position.count; vertex++) {
      morphedPosition(mesh, vertex, morphed);
      for (let slot = 0; slot < 4; slot++) {
        if (weights.getComponent(vertex, slot) === 0) continue;
        const bone = bones.getComponent(vertex, slot);
        boxes[bone]?.expandByPoint(point.copy(morphed).applyMatrix4(toBone[bone]));
      }
    }
  }
  return boxes
    .map((box, bone) => ({ box, toWorld: skeleton.bones[bone].matrixWorld }))
    .filter(({ box }) => !box.isEmpty());
}
