import { CatmullRomCurve3, type Color, type Vector3 } from 'three';
import type { Vec3 } from '#shared/document/values';
import { normalOf, profile, surface, TURN, vec, type Paint, type Patch, type Shape, type Steps } from './shapes';

export interface TubeOptions {
  sides?: number;
  rows?: number;
  /** Thickness as a share of width. */
  flatness?: number;
  /** Which way the flat side faces at a point. It must never lie along the path. */
  facing?: (point: Vector3) => Vector3;
}

/** A limb, branch or lock of hair with rounded ends, through `path`, with `radii` spread along it. */
export function tube(path: (Vec3 | Vector3)[], radii: number[], paint: Paint, options: TubeOptions = {}): Shape {
  const { sides = 8, rows = 10, flatness = 1 } = options;
  const curve = new CatmullRomCurve3(path.map((point) => vec(...point)));
  const [length, radiusAt] = [curve.getLength(), profile(radii)];
  const across = mostAcross(curve);
  const facing = options.facing ?? (() => across);
  const patch: Patch = (u, v) => {
    // Rows crowd towards the ends, which curve fastest.
    const along = 0.5 - 0.5 * Math.cos(v * Math.PI);
    const [centre, tangent, radius] = [
      curve.getPointAt(along),
      curve.getTangentAt(along),
      Math.max(radiusAt(along), 1e-3),
    ];
    const intoCap = Math.max(1 - (Math.min(along, 1 - along) * length) / radius, 0);
    const girth = radius * Math.sqrt(1 - intoCap ** 2);
    const side = tangent.clone().cross(facing(centre.clone())).normalize();
    const out = side.clone().cross(tangent);
    return centre
      .addScaledVector(out, Math.cos(u * TURN) * girth * flatness)
      .addScaledVector(side, Math.sin(u * TURN) * girth);
  };
  return surface(sides, rows, patch, paint);
}

/** Gives a patch a front, a lining and closed edges, so that a hull can outline it. */
export function cloth(
  patch: Patch,
  columns: number,
  rows: Steps,
  paint: (u: number, v: number, isLining: boolean) => string | Color,
): Shape {
  const thickness = 0.007;
  const thereAndBack = (u: number): number => Math.acos(Math.cos(u * TURN)) / Math.PI;
  const closed: Patch = (u, v) => {
    const across = thereAndBack(u);
    const depth = thickness * Math.tanh(Math.sin(u * TURN) * 12) * Math.tanh(Math.sin(v * Math.PI) * 30);
    return patch(across, v).addScaledVector(normalOf(patch, across, v), depth);
  };
  return surface(columns * 2, rows, closed, (_, u, v) => paint(thereAndBack(u), v, u > 0.5 && u < 1));
}

/** The axis that a curve follows least. */
function mostAcross(curve: CatmullRomCurve3): Vector3 {
  const tangents = [0, 0.25, 0.5, 0.75, 1].map((t) => curve.getTangent(t));
  const following = (axis: Vector3): number => Math.max(...tangents.map((tangent) => Math.abs(tangent.dot(axis))));
  return [vec(0, 0, 1), vec(1, 0, 0), vec(0, 1, 0)].sort((a, b) => following(a) - following(b))[0];
}
