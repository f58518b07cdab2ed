import { Quaternion, type Color, type Vector3 } from 'three';
import type { Vec3 } from '#shared/document/values';
import { blend, ease } from '../kit/color';
import {
  ellipsoid,
  joined,
  painted,
  placed,
  polar,
  repeat,
  shadedAs,
  surface,
  TURN,
  twoSided,
  vec,
  type Shape,
} from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { seededRange, type Between } from '../random';

/** The colours of a crown's underside and of its top. */
type Foliage = [string, string];

const GREEN: Foliage = ['#3f9468', '#a6d45e'];
const BLOSSOM: Foliage = ['#e88aa2', '#ffd9dc'];
const BARK = '#8a6248';

const TREES: { at: Vec3; scale: number; turn: number; foliage: Foliage }[] = [
  { at: [-2.2, 0, -0.55], scale: 1.08, turn: 0, foliage: BLOSSOM },
  { at: [-1.35, 0, -2.35], scale: 1.2, turn: 130, foliage: GREEN },
  { at: [2.75, 0, -0.2], scale: 0.68, turn: 200, foliage: GREEN },
];
/** Each bush's x, z and radius. */
const BUSHES: Vec3[] = [
  [-1.15, -0.6, 0.36],
  [-2.75, 0.1, 0.3],
  [2.05, 0.4, 0.3],
  [0.75, -0.3, 0.26],
  [1.2, -2.6, 0.4],
  [-2.2, -1.7, 0.4],
  [2.3, -1.7, 0.34],
];
/** Each puff's centre and radius. */
const CROWN: [Vec3, number][] = [
  [[0, 2.25, 0], 0.62],
  [[-0.62, 1.8, 0.15], 0.5],
  [[0.6, 1.9, 0.1], 0.5],
  [[0.05, 1.78, 0.55], 0.44],
  [[0, 1.8, -0.55], 0.52],
];

export function growTrunks(): Shape {
  return joined(
    TREES.map(({ at, scale, turn }) => {
      const trunk = tube(
        [
          [0, -0.15, 0],
          [0.07, 0.5, 0],
          [-0.05, 1.1, 0.03],
          [0, 2.1, 0],
        ],
        [0.2, 0.13, 0.11, 0.07],
        BARK,
        { sides: 10, rows: 14 },
      );
      const boughs = CROWN.slice(1, 3).map(([[x, y, z]]) =>
        tube(
          [
            [0, 0.8, 0],
            [x * 0.65, y * 0.68, z * 0.6],
            [x, y, z],
          ],
          [0.075, 0.04],
          BARK,
          { sides: 6, rows: 7 },
        ),
      );
      const roots = repeat(5, (index) =>
        tube(
          [vec(0.05, 0.45), polar(index * 1.26, 0.16, 0.1), polar(index * 1.26, 0.4, -0.04)],
          [0.06, 0.08, 0.03],
          BARK,
          { sides: 6, rows: 6 },
        ),
      );
      return placed(joined(trunk, boughs, roots), at, [0, turn, 0], scale);
    }),
  );
}

export function growCrowns(): Shape {
  const between = seededRange(3);
  return joined(
    TREES.map(({ at, scale, turn, foliage: [under, top] }) => {
      const puffs = CROWN.map(([centre, radius]) =>
        placed(puff(between, radius, 0.1, Math.round(radius ** 2 * 560)), centre),
      );
      const crown = shadedAs(joined(puffs), (point) => point.sub(vec(0, 1.7)), 0.4);
      return placed(
        painted(crown, ({ y }): Color => blend(under, top, ease(1.35, 2.6, y))),
        at,
        [0, turn, 0],
        scale,
      );
    }),
  );
}

export function growBushes(): Shape {
  const between = seededRange(4);
  return joined(
    BUSHES.map(([x, z, radius]) => {
      const bush = painted(puff(between, radius, 0.065, 70), ({ y }) => blend(...GREEN, ease(-0.4, 1.5, y / radius)));
      return placed(bush, [x, radius * 0.5, z]);
    }),
  );
}

/** A ball of leaves. Each takes the ball's normal at its stalk, so that the bands break up leaf by leaf. */
function puff(between: Between, radius: number, leafSize: number, leafCount: number): Shape {
  const leaves = repeat(leafCount, (index) => {
    const y = 1 - (2 * (index + 0.5)) / leafCount;
    const out = polar(index * 2.4 + between(-0.2, 0.2), Math.sqrt(1 - y * y), y);
    const facing = out
      .clone()
      .add(vec(between(-0.5, 0.5), between(0, 0.7), between(-0.5, 0.5)))
      .normalize();
    const shape = leaf(leafSize * between(0.85, 1.3), between(0, TURN)).applyQuaternion(
      new Quaternion().setFromUnitVectors(vec(0, 0, 1), facing),
    );
    return shadedAs(placed(shape, out.clone().multiplyScalar(radius * between(0.93, 1.04))), () => out.clone(), 1);
  });
  return joined(ellipsoid([radius * 0.93, radius * 0.93, radius * 0.93], '#ffffff', 12), leaves).scale(1, 0.84, 1);
}

function leaf(size: number, spin: number): Shape {
  const hexagon = (u: number, v: number): Vector3 =>
    vec((u - 0.5) * (1.3 - Math.abs(v - 0.5) * 0.2), (v - 0.5) * 2 * (1 - Math.abs(v - 0.5) * 0.1));
  const outline = (u: number, v: number): Vector3 => hexagon(u, v).multiply(vec(1 - Math.abs(v - 0.5) * 1.1, 0.8, 1));
  return twoSided(
    surface(1, 2, outline, '#ffffff')
      .scale(size * 1.25, size, size)
      .rotateZ(spin),
  );
}
