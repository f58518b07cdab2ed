import { Vector3 } from 'three';
import { DisjointSets } from '../disjoint-sets';
import { faceNormal, pointAt, type Polygons } from './polygons';

/** Whether shading runs on across an edge that two faces share. Each face knows the edge by the corner that it starts at. */
export type IsSmooth = (face: number, otherFace: number, edge: number, otherEdge: number) => boolean;

export interface CornerNormals {
  /** Three numbers for each normal, of unit length. */
  normals: Float32Array;
  /** The normal at each corner. */
  indices: Uint32Array;
}

/** For a file that says which edges are smooth, and gives no normals. Each face weighs as much as its angle at the corner. */
export function smoothNormals(polygons: Polygons, isSmooth: IsSmooth): CornerNormals {
  const { starts } = polygons;
  const { indices, count } = smoothFans(polygons, isSmooth);
  const normals = new Float32Array(3 * count);
  const [normal, point, back, forth, sum] = Array.from({ length: 5 }, () => new Vector3());
  for (let face = 0; face < starts.length - 1; face++) {
    const [start, last] = [starts[face], starts[face + 1] - 1];
    faceNormal(polygons, face, normal);
    for (let corner = start; corner <= last; corner++) {
      pointAt(polygons, corner, point);
      pointAt(polygons, corner === start ? last : corner - 1, back).sub(point);
      pointAt(polygons, corner === last ? start : corner + 1, forth).sub(point);
      const at = 3 * indices[corner];
      sum.fromArray(normals, at).addScaledVector(normal, back.angleTo(forth)).toArray(normals, at);
    }
  }
  for (let at = 0; at < normals.length; at += 3) {
    if (sum.fromArray(normals, at).lengthSq() === 0) sum.set(0, 0, 1);
    sum.normalize().toArray(normals, at);
  }
  return { normals, indices };
}

/** Numbers the sets of corners that meet at a position and are joined by smooth edges. */
function smoothFans(
  { positions, corners, starts }: Polygons,
  isSmooth: IsSmooth,
): { indices: Uint32Array; count: number } {
  const faces = new Uint32Array(corners.length);
  for (let face = 0; face < starts.length - 1; face++)
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) faces[corner] = face;
  const after = (corner: number): number =>
    corner + 1 < starts[faces[corner] + 1] ? corner + 1 : starts[faces[corner]];
  const lowEnd = (edge: number): number => (corners[edge] < corners[after(edge)] ? edge : after(edge));
  const highEnd = (edge: number): number => (corners[edge] < corners[after(edge)] ? after(edge) : edge);

  // Each position's list of the edges whose low end it is.
  const firstEdges = new Int32Array(positions.length / 3).fill(-1);
  const nextEdges = new Int32Array(corners.length);
  for (let edge = 0; edge < corners.length; edge++) {
    nextEdges[edge] = firstEdges[corners[lowEnd(edge)]];
    firstEdges[corners[lowEnd(edge)]] = edge;
  }

  const sets = new DisjointSets(corners.length);
  const lastEdgesTo = new Int32Array(firstEdges.length).fill(-1);
  firstEdges.forEach((first, position) => {
    for (let edge = first; edge >= 0; edge = nextEdges[edge]) {
      const other = lastEdgesTo[corners[highEnd(edge)]];
      lastEdgesTo[corners[highEnd(edge)]] = edge;
      if (other < 0 || corners[lowEnd(other)] !== position || !isSmooth(faces[edge], faces[other], edge, other))
        continue;
      sets.join(lowEnd(edge), lowEnd(other));
      sets.join(highEnd(edge), highEnd(other));
    }
  });
  return sets.numbered();
}
