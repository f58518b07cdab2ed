import {
  BufferGeometry,
  CatmullRomCurve3,
  Euler,
  Float32BufferAttribute,
  MathUtils,
  Matrix4,
  Vector3,
  type Color,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Vec3 } from '#shared/document/values';
import { rgb } from './color';

/** Indexed, with positions, normals, UVs and colours. */
export type Shape = BufferGeometry;
export type Patch = (u: number, v: number) => Vector3;
export type Paint = string | Color | ((point: Vector3, u: number, v: number) => string | Color);
/** A number of even steps from 0 to 1, or the steps themselves. Two close steps give paint a crisp edge. */
export type Steps = number | number[];

export const TURN = Math.PI * 2;

export function vec(x = 0, y = 0, z = 0): Vector3 {
  return new Vector3(x, y, z);
}

/** The angle turns from +Z towards +X. */
export function polar(angle: number, radius: number, y = 0): Vector3 {
  return vec(Math.sin(angle) * radius, y, Math.cos(angle) * radius);
}

export function repeat<Item>(count: number, make: (index: number) => Item | Item[]): Item[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat() as Item[];
}

/** A smooth function over 0 to 1 through evenly spaced values. */
export function profile(values: number[]): (t: number) => number {
  const curve = new CatmullRomCurve3(
    values.map((value) => vec(value)),
    false,
    'catmullrom',
  );
  return (t) => curve.getPoint(MathUtils.clamp(t, 0, 1)).x;
}

export function normalOf(patch: Patch, u: number, v: number): Vector3 {
  const step = 0.004;
  // Away from the ends, where a pole has no direction across.
  const inner = MathUtils.clamp(v, step * 1.01, 1 - step * 1.01);
  const across = patch(u + step, inner).sub(patch(u - step, inner));
  return across.cross(patch(u, inner + step).sub(patch(u, inner - step))).normalize();
}

/** Faces the viewer who sees u run to the right and v upwards. Normals are the patch's own, so bands stay smooth. */
export function surface(columns: Steps, rows: Steps, patch: Patch, paint: Paint): Shape {
  const [us, vs] = [columns, rows].map((steps) =>
    Array.isArray(steps) ? steps : repeat(steps + 1, (index) => index / steps),
  );
  const grid = vs.flatMap((v) => us.map((u) => [u, v]));
  const index = repeat((us.length - 1) * (vs.length - 1), (cell) => {
    const corner = cell + Math.floor(cell / (us.length - 1));
    return [corner, corner + 1, corner + us.length + 1, corner, corner + us.length + 1, corner + us.length];
  });
  const shape = new BufferGeometry().setIndex(index);
  shape.setAttribute(
    'position',
    new Float32BufferAttribute(
      grid.flatMap(([u, v]) => patch(u, v).toArray()),
      3,
    ),
  );
  shape.setAttribute(
    'normal',
    new Float32BufferAttribute(
      grid.flatMap(([u, v]) => normalOf(patch, u, v).toArray()),
      3,
    ),
  );
  shape.setAttribute('uv', new Float32BufferAttribute(grid.flat(), 2));
  return painted(shape, paint);
}

function pointsOf(shape: Shape, attribute = 'position'): Vector3[] {
  const values = shape.getAttribute(attribute);
  return repeat(values.count, (index) => vec().fromBufferAttribute(values, index));
}

function painted(shape: Shape, paint: Paint): Shape {
  const uv = shape.getAttribute('uv');
  const colors = pointsOf(shape).flatMap((point, index) =>
    rgb(typeof paint === 'function' ? paint(point, uv.getX(index), uv.getY(index)) : paint).toArray(),
  );
  return shape.setAttribute('color', new Float32BufferAttribute(colors, 3));
}

export function mapped(shape: Shape, toUv: (point: Vector3, u: number, v: number) => [number, number]): Shape {
  const uv = shape.getAttribute('uv');
  pointsOf(shape).forEach((point, index) => uv.setXY(index, ...toUv(point, uv.getX(index), uv.getY(index))));
  return shape;
}

/** Leans normals towards those of a simpler form, so that many small parts shade as one. */
export function shadedAs(shape: Shape, form: (point: Vector3) => Vector3, amount: number): Shape {
  const points = pointsOf(shape);
  const normals = pointsOf(shape, 'normal').flatMap((normal, index) =>
    normal.lerp(form(points[index]).normalize(), amount).normalize().toArray(),
  );
  return shape.setAttribute('normal', new Float32BufferAttribute(normals, 3));
}

/** Visible from behind with the same normals, which a double-sided material would reverse. */
export function twoSided(shape: Shape): Shape {
  const index = [...shape.index!.array];
  return shape.setIndex([...index, ...index.toReversed()]);
}

export function joined(...shapes: (Shape | Shape[])[]): Shape {
  return mergeGeometries(shapes.flat());
}

/** Degrees: roll about Z, then pitch about X, then turn about Y. */
export function pose(position: Vec3 | Vector3, [x, y, z]: Vec3 = [0, 0, 0], scale = 1): Matrix4 {
  const angles = new Euler(MathUtils.degToRad(x), MathUtils.degToRad(y), MathUtils.degToRad(z), 'YXZ');
  return new Matrix4()
    .makeRotationFromEuler(angles)
    .scale(vec(scale, scale, scale))
    .setPosition(vec(...position));
}

export function placed(shape: Shape, position: Vec3 | Vector3, degrees?: Vec3, scale?: number): Shape {
  return shape.applyMatrix4(pose(position, degrees, scale));
}

export function ellipsoid([x, y, z]: Vec3, paint: Paint, sides = 12): Shape {
  const patch: Patch = (u, v) => polar(u * TURN, Math.sin(v * Math.PI), -Math.cos(v * Math.PI)).multiply(vec(x, y, z));
  return surface(sides, Math.ceil(sides * 0.6), patch, paint);
}

/** Spins a smooth outline of radii and heights, from the bottom up, about Y. */
export function lathe(outline: [number, number][], paint: Paint, sides = 16, rows: Steps = outline.length * 2): Shape {
  const curve = new CatmullRomCurve3(outline.map(([radius, y]) => vec(radius, y)));
  return surface(sides, rows, (u, v) => polar(u * TURN, curve.getPoint(v).x, curve.getPoint(v).y), paint);
}

/** A ring about Y, whose section has the given half width and half height. */
export function ring(radius: number, width: number, height: number, paint: Paint, sides = 20): Shape {
  const patch: Patch = (u, v) => polar(u * TURN, radius - Math.cos(v * TURN) * width, -Math.sin(v * TURN) * height);
  return surface(sides, 6, patch, paint);
}

export function plank(size: Vec3, paint: Paint, bevel = 0.015): Shape {
  const box = new RoundedBoxGeometry(...size, 1, bevel);
  box.getAttribute('uv').array.fill(0);
  return painted(mergeVertices(box), paint);
}
