import { SkinnedMesh, type Mesh, type Vector3 } from 'three';
import type { PrimitiveAddress } from '#shared/model/summary';
import type { MeshFeatures } from './mesh-features';
import type { MovingBox } from './mesh-preparation';
import { PosedBoxes } from './posed-boxes';
import type { SourceMaterial } from './source-material';
import { followerOf } from './stand-in';

/** The triangles of one mesh that share a material. */
export interface Part {
  mesh: Mesh;
  /** The material index of its groups in the geometry. Absent where it is the whole geometry. */
  group?: number;
  /** The triangles' corners, counted along the geometry's index if it has one. */
  ranges: { start: number; count: number }[];
  objectName: string;
  material: SourceMaterial;
  /** What it wears instead in some of the file's variants, by their names. */
  variants?: Map<string, SourceMaterial>;
  isHiddenInFile: boolean;
  source?: PrimitiveAddress;
  features: MeshFeatures;
  /** The same for the same features. */
  featureKey: string;
  boxes: MovingBox[];
  triangles: number;
  /** What is really drawn, by layer. See `drawableOf`. */
  drawables: Mesh[];
}

/** A mesh that follows the part's own. Each layer has one, so that a surface and its hull can be in one draw list. */
export function drawableOf({ mesh, drawables }: Part, layer: number): Mesh {
  const drawable = (drawables[layer] ??= followerOf(mesh));
  drawable.count = mesh.count;
  return drawable;
}

export function materialIn({ material, variants }: Part, variant?: string): SourceMaterial {
  return (variant !== undefined && variants?.get(variant)) || material;
}

/** The same for the same triangles of the same mesh. */
export function partKey({ mesh, group }: Part): string {
  return `${mesh.id} ${group}`;
}

/** The vertex at each corner of its triangles. */
export function verticesOf({ mesh, ranges }: Part): Uint32Array {
  const { index } = mesh.geometry;
  const vertices = new Uint32Array(ranges.reduce((sum, { count }) => sum + count, 0));
  let next = 0;
  for (const { start, count } of ranges)
    for (let corner = start; corner < start + count; corner++) vertices[next++] = index?.getX(corner) ?? corner;
  return vertices;
}

export function posedBoxesOf({ mesh, boxes }: Part): PosedBoxes {
  if (!(mesh instanceof SkinnedMesh)) return new PosedBoxes(boxes);
  // These boxes follow the bones, which know nothing of an offset given to the mesh.
  const offset = mesh.matrixWorld.clone().multiply(mesh.bindMatrixInverse);
  const isOffset = offset.elements.some((value, at) => Math.abs(value - Number(at % 5 === 0)) > 1e-12);
  return new PosedBoxes(boxes, isOffset ? offset : undefined);
}

/** World-space corners of the boxes around the parts, as posed. */
export function cornersOf(parts: Part[]): Vector3[] {
  return parts.flatMap((part) => posedBoxesOf(part).corners);
}
