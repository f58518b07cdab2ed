import { Quaternion, type Color } from 'three';
import type { Vec3 } from '#shared/document/values';
import { blend, ease } from '../kit/color';
import { ellipsoid, joined, placed, polar, repeat, shadedAs, surface, TURN, vec, type Shape } from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { seededRange, type Between } from '../random';

/** The colours of a crown's underside and of its top. */
type Foliage = [string, string];

const GREEN: Foliage = ['#43a070', '#a9d866'];
const DEEP_GREEN: Foliage = ['#2f8a78', '#7cc470'];
const BLOSSOM: Foliage = ['#f0a0b8', '#ffe2e6'];
const BARK = '#94705a';

const TREES: { at: Vec3; scale: number; turn: number; foliage: Foliage }[] = [
  { at: [-2.8, 0, 0.1], scale: 1.05, turn: 25, foliage: BLOSSOM },
  { at: [-1.35, 0, -2.0], scale: 1.12, turn: 10, foliage: DEEP_GREEN },
  { at: [2.98, 0, 0.3], scale: 0.56, turn: 80, foliage: GREEN },
];
/** Each bush's x, z and radius. */
const BUSHES: Vec3[] = [
  [-0.85, -0.65, 0.42],
  [-1.45, -1, 0.52],
  [-2.1, -0.85, 0.36],
  [2.2, 0.3, 0.28],
  [1.1, -0.15, 0.22],
  [1.3, -2.45, 0.4],
  [2.3, -1.8, 0.34],
];
/** Each puff's centre and radius. */
const CROWN: [Vec3, number][] = [
  [[0, 2.25, 0], 0.56],
  [[-0.66, 1.74, 0.1], 0.42],
  [[0.64, 1.85, 0.05], 0.44],
  [[0.1, 1.8, 0.52], 0.42],
  [[0, 1.8, -0.52], 0.48],
  [[-0.42, 2.14, 0.3], 0.34],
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
    TREES.map(({ at, scale, turn, foliage }) => {
      const puffs = CROWN.map(([centre, radius]) => placed(puff(between, radius, 0.075, foliage), centre));
      return placed(
        shadedAs(joined(puffs), (point) => point.sub(vec(0, 1.8)), 0.25),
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
    BUSHES.map(([x, z, radius]) =>
      placed(puff(between, radius, 0.07, x < 0 ? DEEP_GREEN : GREEN), [x, radius * 0.55, z]),
    ),
  );
}

/** A ball of leaves. Each takes the ball's normal and tone at its stalk, so that the bands break up leaf by leaf. */
function puff(between: Between, radius: number, leafSize: number, foliage: Foliage): Shape {
  const tone = (rise: number): Color => blend(...foliage, ease(-0.8, 1.1, rise));
  const count = Math.round(2.6 * (radius / leafSize) ** 2);
  const leaves = repeat(count, (index) => {
    const rise = 1 - (1.8 * (index + 0.5)) / count;
    const out = polar(index * 2.4 + between(-0.2, 0.2), Math.sqrt(1 - rise ** 2), rise);
    const facing = out
      .clone()
      .add(vec(between(-0.7, 0.7), between(-0.1, 0.6), between(-0.7, 0.7)))
      .normalize();
    const shape = leaf(leafSize * between(0.85, 1.3), tone(rise + between(-0.25, 0.3)))
      .rotateZ(between(0, TURN))
      .applyQuaternion(new Quaternion().setFromUnitVectors(vec(0, 0, 1), facing));
    return shadedAs(placed(shape, out.clone().multiplyScalar(radius * between(0.93, 1.01))), () => out.clone(), 1);
  });
  const core = radius * 0.94;
  return joined(
    ellipsoid([core, core, core], ({ y }) => tone(y / core - 0.1), 11),
    leaves,
  ).scale(1, 0.86, 1);
}

/** A hexagon. */
function leaf(size: number, color: Color): Shape {
  return surface(
    1,
    2,
    (u, v) => vec((u - 0.5) * (2.1 - Math.abs(v - 0.5) * 2.2), (v - 0.5) * 1.6).multiplyScalar(size),
    color,
  );
}
