import { Mesh, SkinnedMesh, Vector3, type Matrix4, type Object3D } from 'three';
import { humanoidByNames } from '#shared/model/bone-names';
import type { Humanoid } from '#shared/model/humanoid';
import { nameInFile } from '../collect-parts';
import { lineOf } from '../node-line';
import { toBone } from './carried';

/** The head bone of one figure, as it is at rest. */
export interface HeadBone {
  bone: Object3D;
  toWorld: Matrix4;
  /** Two bones that tell its left from its right, and the way from the right one to the left in the world. */
  sides?: { left: Object3D; right: Object3D; leftwards: Vector3 };
}

/** One for each figure. `rigs` are sets of nodes that move some mesh, and `stated` is what the file says. */
export function findHeadBones(rigs: Set<Object3D>[], stated: Humanoid<Object3D> = {}): HeadBone[] {
  const found = new Map<Object3D, HeadBone>();
  for (const humanoid of stated.head ? [stated] : rigs.map(humanoidOf)) {
    const bone = humanoid.head;
    if (bone && !found.get(bone)?.sides)
      found.set(bone, { bone, toWorld: bone.matrixWorld.clone(), sides: sidesOf(humanoid) });
  }
  return [...found.values()].filter(({ bone }) => !lineOf(bone.parent).some((above) => found.has(above)));
}

/** In a mesh's own space. A skinned mesh's bind pose tells it, however the figure stands now. */
export function leftwardsIn(
  mesh: Mesh,
  atRest: Matrix4,
  { left, right, leftwards }: NonNullable<HeadBone['sides']>,
): Vector3 {
  const [from, to] = [right, left].map((bone) => mesh instanceof SkinnedMesh && toBone(mesh, bone)?.invert());
  return from && to ? placeOf(to).sub(placeOf(from)) : leftwards.clone().transformDirection(atRest.clone().invert());
}

const placeOf = (matrix: Matrix4): Vector3 => new Vector3().setFromMatrixPosition(matrix);

function humanoidOf(rig: Set<Object3D>): Humanoid<Object3D> {
  const nodes = [...rig].filter((node) => !(node instanceof Mesh));
  // A large scene has thousands of groups, and hardly any is a figure.
  if (!nodes.some((node) => /head|頭|spine/i.test(nameInFile(node).normalize('NFKC')))) return {};
  return humanoidByNames(nodes.map((bone) => ({ bone, name: nameInFile(bone), depth: lineOf(bone).length })));
}

function sidesOf(humanoid: Humanoid<Object3D>): HeadBone['sides'] {
  for (const limb of ['UpperArm', 'UpperLeg', 'Eye'] as const) {
    const [left, right] = [humanoid[`left${limb}`], humanoid[`right${limb}`]];
    if (left && right) return { left, right, leftwards: placeOf(left.matrixWorld).sub(placeOf(right.matrixWorld)) };
  }
  return undefined;
}
