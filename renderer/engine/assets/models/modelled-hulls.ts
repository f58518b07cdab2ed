// Artists model outlines as an inside-out copy of a body, a little larger. Only its far side is meant to show.
import { BufferAttribute, type BufferGeometry } from 'three';
import { shapeOf, shellsAroundBodies, type Shape } from './find-hulls';
import type { Part } from './part';
import type { Shell } from './shells';
import type { SourceMaterial } from './source-material';

/** Marks the parts that are hulls, and splits those that hold a body too. Their matrices must be up to date. */
export function withModelledHulls(parts: Part[]): Part[] {
  const drawn = parts.filter(({ triangles }) => triangles > 0);
  const shapes = [...Map.groupBy(drawn, ({ mesh, group }) => `${mesh.geometry.id} ${group}`).values()].map(shapeOf);
  const hulls = shellsAroundBodies(shapes, drawn);
  if (hulls.size === 0) return parts;

  const outlines = outlineMaterials(shapes, hulls);
  const replacements = new Map<Part, Part[]>();
  for (const shape of shapes) {
    const isHull = (triangle: number): boolean => hulls.has(shape.shells.get(shape.pieceOf[triangle])!);
    const hasHull = [...shape.shells.values()].some((shell) => hulls.has(shell));
    const isWhole = hasHull && shape.pieceOf.every((_, triangle) => isHull(triangle));
    const mixed = shape.parts.filter(({ material }) => !isWhole && !outlines.has(material));
    const split = hasHull && mixed.length > 0 ? splitOff(shape, isHull) : undefined;
    for (const part of shape.parts) {
      const pieces = split?.map((piece) => ({
        ...part,
        ...piece,
        triangles: piece.triangles * part.mesh.count,
        drawables: [],
      })) ?? [part];
      const isAllHull = isWhole || outlines.has(part.material);
      replacements.set(
        part,
        pieces.map((piece, index) => (isAllHull || index === 1 ? asHull(piece) : piece)),
      );
    }
  }
  return parts.flatMap((part) => replacements.get(part) ?? part);
}

const singleSided = new WeakMap<SourceMaterial, SourceMaterial>();

/** A material as a hull wears it, whatever its file says of sides. */
export function forHull(source: SourceMaterial): SourceMaterial {
  if (!singleSided.has(source))
    singleSided.set(source, { ...source, values: { ...source.values, doubleSided: false } });
  return singleSided.get(source)!;
}

function asHull(part: Part): Part {
  const features = { ...part.features, modelledHull: true };
  return { ...part, features, featureKey: JSON.stringify(features) };
}

/** Those that are mostly on hulls and hardly on bodies. The rest of them is hull too: that of a cape or a lock of hair. */
function outlineMaterials(shapes: Shape[], hulls: Set<Shell>): Set<SourceMaterial> {
  const totals = new Map<SourceMaterial, { all: number; hulls: number; bodies: number }>();
  for (const { parts, areas, shells } of shapes) {
    const areaOf = (accept: (shell: Shell) => boolean): number =>
      [...shells.values()].filter(accept).reduce((sum, { area }) => sum + area, 0);
    const all = areas.reduce((sum, area) => sum + area, 0);
    const [ofHulls, ofBodies] = [areaOf((shell) => hulls.has(shell)), areaOf(({ volume }) => volume > 0)];
    for (const { material, mesh } of parts) {
      const total = totals.get(material) ?? { all: 0, hulls: 0, bodies: 0 };
      const scale = mesh.matrixWorld.getMaxScaleOnAxis() ** 2;
      totals.set(material, {
        all: total.all + all * scale,
        hulls: total.hulls + ofHulls * scale,
        bodies: total.bodies + ofBodies * scale,
      });
    }
  }
  const isOutline = ({ all, hulls, bodies }: { all: number; hulls: number; bodies: number }): boolean =>
    hulls > all / 2 && bodies < hulls / 3;
  return new Set([...totals].flatMap(([material, total]) => (isOutline(total) ? material : [])));
}

/** Sorts a shape's triangles into two groups of its geometry: the rest, and then the hulls. */
function splitOff(
  { parts: [{ mesh, group = 0, ranges }], corners, pieceOf }: Shape,
  isHull: (triangle: number) => boolean,
): Pick<Part, 'group' | 'ranges' | 'triangles'>[] {
  const geometry: BufferGeometry = mesh.geometry;
  const others = mesh.material instanceof Array ? geometry.groups.filter((one) => one.materialIndex !== group) : [];
  const index = Uint32Array.from(
    { length: (geometry.index ?? geometry.attributes.position).count },
    (_, corner) => geometry.index?.getX(corner) ?? corner,
  );
  const triangles = [...pieceOf.keys()];
  const [rest, hull] = [triangles.filter((triangle) => !isHull(triangle)), triangles.filter(isHull)];
  const sorted = [...rest, ...hull];

  const hullGroup = Math.max(group, ...others.map(({ materialIndex = 0 }) => materialIndex)) + 1;
  const pieces = [
    { group, ranges: [] as Part['ranges'], triangles: rest.length },
    { group: hullGroup, ranges: [] as Part['ranges'], triangles: hull.length },
  ];
  let next = 0;
  for (const { start, count } of ranges) {
    const ofRest = Math.min(Math.max(3 * rest.length - next, 0), count);
    if (ofRest > 0) pieces[0].ranges.push({ start, count: ofRest });
    if (ofRest < count) pieces[1].ranges.push({ start: start + ofRest, count: count - ofRest });
    for (let corner = start; corner < start + count; corner++, next++)
      index[corner] = corners[3 * sorted[Math.floor(next / 3)] + (next % 3)];
  }
  geometry.setIndex(new BufferAttribute(index, 1));
  geometry.groups = [
    ...others,
    ...pieces.flatMap((piece) => piece.ranges.map((range) => ({ ...range, materialIndex: piece.group }))),
  ];
  return pieces;
}
