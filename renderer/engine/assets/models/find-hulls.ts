import { Box3, InstancedMesh, Matrix4, Ray, Triangle, Vector3 } from 'three';
import { BoxTree } from './box-tree';
import { cornersOf, verticesOf, type Part } from './part';
import { findShells, type Shell, type Shells } from './shells';
import { placer, vertexPlacer } from './vertex-placer';

/** The triangles that some parts have in common. The first part stands for all. */
export interface Shape extends Shells {
  parts: Part[];
  corners: Uint32Array;
}

/** Looks inwards from a point on an inside-out shell, for a body that looks back. */
interface Feeler {
  shell: Shell;
  isHidden: boolean;
  ray: Ray;
  reach: number;
  box: Box3;
  hasMet: boolean;
}

const FEELERS = 16;
/** The share that must meet a body. A room's walls face its furniture only here and there. */
const LEAST_MET = 0.7;
/** Of the shell's radius. What a sky dome holds is further off. */
const WIDEST_GAP = 0.4;
/** Of the reach. The two faces of a sheet lie closer. */
const NARROWEST_GAP = 1e-4;
/** The cosine between a hull's face and the body's, turned round. */
const LEAST_FACING = 0.5;

export function shapeOf(parts: Part[]): Shape {
  const corners = verticesOf(parts[0]);
  return { parts, corners, ...findShells(parts[0].mesh.geometry, corners) };
}

export function shellsAroundBodies(shapes: Shape[], parts: Part[]): Set<Shell> {
  const feelers = shapes.flatMap(feelersOf);
  if (feelers.length === 0) return new Set();
  const tree = new BoxTree(feelers);
  const [triangle, box, normal, point] = [new Triangle(), new Box3(), new Vector3(), new Vector3()];
  for (const part of parts) {
    if (!tree.some(box.setFromPoints(cornersOf([part])), ({ hasMet }) => !hasMet)) continue;
    const feel = (feeler: Feeler): boolean => {
      const { ray, reach, hasMet, isHidden } = feeler;
      // A hidden collider makes no hull of the room around it.
      if (hasMet || (part.isHiddenInFile && !isHidden)) return false;
      if (!ray.intersectTriangle(triangle.a, triangle.b, triangle.c, true, point)) return false;
      const gap = point.distanceTo(ray.origin) / reach;
      feeler.hasMet = gap > NARROWEST_GAP && gap < 1 && -triangle.getNormal(normal).dot(ray.direction) > LEAST_FACING;
      return false;
    };
    const [corners, read] = [verticesOf(part), triangleReader(part)];
    for (let first = 0; first + 2 < corners.length; first += 3) {
      read(corners, first, triangle);
      box.min.copy(triangle.a).min(triangle.b).min(triangle.c);
      box.max.copy(triangle.a).max(triangle.b).max(triangle.c);
      tree.some(box, feel);
    }
  }
  const met = Map.groupBy(
    feelers.filter(({ hasMet }) => hasMet),
    ({ shell }) => shell,
  );
  return new Set([...met.keys()].filter((shell) => met.get(shell)!.length >= LEAST_MET * FEELERS));
}

/** Spread evenly over the area of each inside-out shell. */
function feelersOf({ parts: [part], corners, pieceOf, areas, shells }: Shape): Feeler[] {
  const covered = new Map([...shells].flatMap(([piece, { volume }]) => (volume < 0 ? [[piece, 0.5]] : [])));
  if (covered.size === 0) return [];
  const [read, triangle] = [triangleReader(part), new Triangle()];
  const feelers: Feeler[] = [];
  for (let index = 0; index < pieceOf.length; index++) {
    const before = covered.get(pieceOf[index]);
    if (before === undefined) continue;
    const shell = shells.get(pieceOf[index])!;
    const after = before + (areas[index] / shell.area) * FEELERS;
    covered.set(pieceOf[index], after);
    for (let count = Math.floor(after) - Math.floor(before); count > 0; count--) {
      read(corners, 3 * index, triangle);
      const scale = Math.sqrt(triangle.getArea() / areas[index]);
      const reach = ((WIDEST_GAP * -3 * shell.volume) / shell.area) * scale;
      const ray = new Ray(offCentre(triangle), triangle.getNormal(new Vector3()));
      const box = new Box3().setFromPoints([ray.origin, ray.at(reach, new Vector3())]);
      if (reach > 0) feelers.push({ shell, isHidden: part.isHiddenInFile, ray, reach, box, hasMet: false });
    }
  }
  return feelers;
}

/** From the very middle, a ray can slip between two triangles of a symmetrical body. */
function offCentre({ a, b, c }: Triangle): Vector3 {
  return a.clone().multiplyScalar(0.31).addScaledVector(b, 0.337).addScaledVector(c, 0.353);
}

/** Reads triangles in the model's space, wound as they are drawn. Of instances, the first stands for all. */
function triangleReader({ mesh }: Part): (corners: Uint32Array, first: number, target: Triangle) => void {
  const toModel = mesh.matrixWorld.clone();
  if (mesh instanceof InstancedMesh) toModel.multiply(mesh.getMatrixAt(0, new Matrix4()));
  const place = 'isSkinnedMesh' in mesh ? vertexPlacer(mesh) : placer(mesh, toModel);
  const second = toModel.determinant() < 0 ? 2 : 1;
  return (corners, first, { a, b, c }) => {
    place(corners[first], a);
    place(corners[first + second], b);
    place(corners[first + 3 - second], c);
  };
}
