import { Box3, InstancedMesh, MathUtils, Matrix4, Ray, Vector3 } from 'three';
import type { CameraPose } from '#shared/document/project';
import { cornersOf, verticesOf, type Part } from '../assets/models/part';
import { placer, vertexPlacer, type VertexPlacer } from '../assets/models/vertex-placer';

/** What is in a camera's way in one turn about the upright through its target. */
export interface Obstacles {
  /** Around where they stand, at the camera's height. */
  box: Box3;
  /** How far it can turn either way before the first. */
  clearDegrees: number;
}

/** In radii of the circle: what the camera passes through, and what would fill the picture just in front of it. */
const RINGS = [1, 0.9, 0.8, 0.7];
/** Something as near the lens as that, this early in the turn, is part of the view that was chosen. */
const CHOSEN_DEGREES = 30;
/** In radii. Anything higher is sky. */
const HIGHEST_ROOF = 3;
/** In radii. A long wall or a hillside counts only this far from the middle. */
const FARTHEST = 2;

/** A camera under a roof gets none, since it has no way round them. */
export function obstaclesOnOrbit(parts: Part[], { position, target }: CameraPose): Obstacles | undefined {
  const middle = new Vector3(target[0], position[1], target[2]);
  const start = new Vector3(...position).sub(middle);
  const radius = start.length();
  const [upwards, roof] = [new Ray(start, new Vector3(0, 1, 0)), new Vector3()];
  const rings = RINGS.map((share) => ({ share, box: new Box3(), clearDegrees: Infinity }));
  const reach = new Box3(new Vector3(-radius, 0, -radius), new Vector3(radius, HIGHEST_ROOF * radius, radius));
  reach.translate(middle);

  for (const part of parts.filter((one) => reach.intersectsBox(new Box3().setFromPoints(cornersOf([one]))))) {
    const section = new Box3();
    const crossed = new Set<(typeof rings)[number]>();
    for (const corners of trianglesOf(part, middle)) {
      if (upwards.intersectTriangle(...corners, false, roof) && roof.y < HIGHEST_ROOF * radius) return undefined;
      const cut = levelCut(corners);
      if (!cut) continue;
      for (const end of cut) if (end.length() < FARTHEST * radius) section.expandByPoint(end.clone().add(middle));
      for (const ring of rings) {
        for (const hit of crossings(cut, ring.share * radius)) {
          ring.clearDegrees = Math.min(ring.clearDegrees, MathUtils.radToDeg(hit.angleTo(start)));
          section.expandByPoint(hit.add(middle));
          crossed.add(ring);
        }
      }
    }
    for (const { box } of crossed) box.union(section);
  }
  const met = rings.filter(
    ({ share, box, clearDegrees }) => !box.isEmpty() && (share === 1 || clearDegrees > CHOSEN_DEGREES),
  );
  if (met.length === 0) return undefined;
  return {
    box: met.reduce((all, { box }) => all.union(box), new Box3()),
    clearDegrees: Math.min(...met.map(({ clearDegrees }) => clearDegrees)),
  };
}

type Corners = [Vector3, Vector3, Vector3];

/** As posed, and measured from `origin`. Each overwrites the one before. */
function* trianglesOf(part: Part, origin: Vector3): Generator<Corners> {
  const { mesh } = part;
  const vertices = verticesOf(part);
  const corners: Corners = [new Vector3(), new Vector3(), new Vector3()];
  for (const place of mesh instanceof InstancedMesh ? instancePlacers(mesh) : [vertexPlacer(mesh)]) {
    for (let first = 0; first + 2 < vertices.length; first += 3) {
      for (let at = 0; at < 3; at++) place(vertices[first + at], corners[at]).sub(origin);
      yield corners;
    }
  }
}

function* instancePlacers(mesh: InstancedMesh): Generator<VertexPlacer> {
  const toWorld = new Matrix4();
  for (let instance = 0; instance < mesh.count; instance++) {
    mesh.getMatrixAt(instance, toWorld);
    yield placer(mesh, toWorld.premultiply(mesh.matrixWorld));
  }
}

/** The two ends of the line in which a triangle crosses height 0. */
function levelCut(corners: Corners): Vector3[] | undefined {
  const [a, b, c] = corners;
  if (Math.min(a.y, b.y, c.y) > 0 || Math.max(a.y, b.y, c.y) <= 0) return undefined;
  return corners.flatMap((from, at) => {
    const to = corners[(at + 1) % 3];
    return from.y > 0 === to.y > 0 ? [] : from.clone().lerp(to, from.y / (from.y - to.y));
  });
}

/** The points of a line that lie `radius` from the origin. */
function crossings([from, to]: Vector3[], radius: number): Vector3[] {
  const along = to.clone().sub(from);
  const nearest = -from.dot(along) / along.lengthSq();
  const half = Math.sqrt(nearest ** 2 - (from.lengthSq() - radius ** 2) / along.lengthSq());
  return [nearest - half, nearest + half]
    .filter((share) => share >= 0 && share <= 1)
    .map((share) => from.clone().lerp(to, share));
}
