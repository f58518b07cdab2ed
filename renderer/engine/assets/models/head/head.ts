import { Matrix4, SkinnedMesh, Vector3, type Mesh, type Object3D } from 'three';
import { lineOf } from '../node-line';
import { verticesOf, type Part } from '../part';
import { placer } from '../vertex-placer';
import { mainBoneOf, toBone, trianglesWhere, weightsOn } from './carried';
import { aboveNeck, fitSkull } from './fit-skull';
import { headAxesIn } from './head-axes';
import { isWornName } from './head-names';
import { findLandmarks, type Landmarks } from './landmarks';
import { surfaceSamples } from './surface-samples';

/** Where a head is, in a way that holds in every pose. */
export interface Head {
  /** The bone or object that it moves with. */
  node: Object3D;
  /** From the unit sphere, facing +Z, to the skull in the node's space. */
  local: Matrix4;
  landmarks: Landmarks;
  /** The part that makes most of it. An offset given to that object moves the head too. */
  part: Part;
  /** The model names it, or the user has set it. Otherwise it is a guess. */
  isFound: boolean;
}

/** As head.glsl reads them. */
export type HeadUniforms = { celadon_head: Matrix4; celadon_landmarks: Landmarks; celadon_headIsFound: boolean };

/** What the search for heads knows of a model. */
export interface Figures {
  /** Where a mesh stands among the nodes. A game's meshes are drawn through stand-ins. */
  nodeOf(mesh: Mesh): Object3D;
  /** A mesh's or a head bone's world matrix at rest. */
  restOf(node: Object3D): Matrix4;
  /** From the figure's right to its left, in a mesh's own space. */
  leftwardsIn(mesh: Mesh): Vector3 | undefined;
}

/** Some triangles of a part, and the way from its mesh's space to the head's node. */
interface Piece {
  part: Part;
  corners: Uint32Array;
  toNode: Matrix4;
}

export const isBare = ({ objectName, material }: Part): boolean =>
  !isWornName(objectName) && !isWornName(material.name);

/** From a mesh's own space, as it is modelled, to radii along the head's axes. */
export function toHeadFrom(mesh: Mesh, { node, local }: Pick<Head, 'node' | 'local'>, figures: Figures): Matrix4 {
  const atRest = figures.restOf(node).clone().invert().multiply(figures.restOf(mesh));
  return ((mesh instanceof SkinnedMesh && toBone(mesh, node)) || atRest).premultiply(local.clone().invert());
}

/** The head that a bone carries, if it carries anything. */
export function headOnBone(bone: Object3D, parts: Part[], figures: Figures): Head | undefined {
  const piecesOn = (counts: (node: Object3D) => boolean): Piece[] =>
    parts
      .map((part) => {
        const { mesh } = part;
        const atRest = figures.restOf(bone).clone().invert().multiply(figures.restOf(mesh));
        if (!(mesh instanceof SkinnedMesh)) {
          const isCarried = lineOf(figures.nodeOf(mesh)).includes(bone);
          return { part, corners: isCarried ? verticesOf(part) : new Uint32Array(), toNode: atRest };
        }
        const weights = weightsOn(mesh, counts);
        const corners = trianglesWhere(part, (vertex) => weights[vertex] >= 0.5);
        return { part, corners, toNode: toBone(mesh, bone) ?? atRest };
      })
      .filter(({ corners }) => corners.length > 0);
  // The bones below it are mostly hair's, but some rigs leave the whole face to them.
  let pieces = piecesOn((node) => node === bone);
  if (pieces.length === 0) pieces = piecesOn((node) => lineOf(node).includes(bone));
  if (pieces.length === 0) return undefined;
  const bare = pieces.filter(({ part }) => isBare(part));
  return { node: bone, ...fitted(bare.length > 0 ? bare : pieces, figures, false), isFound: true };
}

/** The head at the top of some parts, in the axes of the largest. */
export function headOfParts(parts: Part[], figures: Figures, isFound: boolean): Head {
  const { mesh } = parts.reduce((most, part) => (part.triangles > most.triangles ? part : most));
  const toMesh = figures.restOf(mesh).clone().invert();
  const pieces = parts.map((part) => ({
    part,
    corners: verticesOf(part),
    toNode: part.mesh === mesh ? new Matrix4() : toMesh.clone().multiply(figures.restOf(part.mesh)),
  }));
  const fit = fitted(pieces, figures, true);
  if (!(mesh instanceof SkinnedMesh)) return { node: mesh, ...fit, isFound };
  const [toUnit, point] = [fit.local.clone().invert(), new Vector3()];
  const { position } = mesh.geometry.attributes;
  const bone = mainBoneOf(mesh, (at) => point.fromBufferAttribute(position, at).applyMatrix4(toUnit).length() < 1.2);
  return { node: bone, ...fit, local: fit.local.premultiply(toBone(mesh, bone)!), isFound };
}

function fitted(pieces: Piece[], figures: Figures, hasBody: boolean): Pick<Head, 'local' | 'landmarks' | 'part'> {
  const { part, toNode } = pieces.reduce((most, piece) => (piece.corners.length > most.corners.length ? piece : most));
  const axes = headAxesIn(figures.restOf(part.mesh), figures.leftwardsIn(part.mesh)).premultiply(toNode);
  // A mesh may be stretched, and the skull is fitted as it is seen.
  const stretch = new Vector3().setFromMatrixScale(
    figures.restOf(part.mesh).clone().multiply(toNode.clone().invert()).multiply(axes),
  );
  axes.scale(new Vector3(1, 1, 1).divide(stretch.max(new Vector3().setScalar(1e-12))));
  const toHead = axes.clone().invert();
  const surfaces = pieces.map(({ part: { mesh }, corners, toNode }) => ({
    corners,
    place: placer(mesh, toHead.clone().multiply(toNode)),
  }));
  const samples = surfaceSamples(surfaces);
  const skull = fitSkull(hasBody ? aboveNeck(samples) : samples);
  const local = axes.multiply(
    new Matrix4().makeScale(skull.radius, skull.radius, skull.radius).setPosition(skull.center),
  );
  return { part, local, landmarks: findLandmarks(surfaces, skull) };
}
