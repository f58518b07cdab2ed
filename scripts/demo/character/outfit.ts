import { CatmullRomCurve3 } from 'three';
import type { Vec3 } from '#shared/document/values';
import { blend, ease } from '../kit/color';
import {
  ellipsoid,
  joined,
  placed,
  plank,
  polar,
  profile,
  repeat,
  ring,
  surface,
  TURN,
  vec,
  type Patch,
  type Shape,
} from '../kit/shapes';
import { cloth, tube } from '../kit/sweeps';

export const IVORY = '#f5ecdc';
export const TEAL = '#2f9c9a';
export const GOLD = '#f5bd4a';
export const LEATHER = '#9c5f3c';
const [CAPE, CAPE_LINING, SCARF] = ['#3870c4', '#62b0e4', '#ec4a40'];

/** Even steps, and a close pair at each edge of a stripe. */
function striped(steps: number, ...edges: number[]): number[] {
  return [
    ...repeat(steps + 1, (index) => index / steps),
    ...edges.flatMap((edge) => [edge - 0.002, edge + 0.002]),
  ].sort((a, b) => a - b);
}

export function sewTunic(): Shape {
  const radius = profile([0.29, 0.25, 0.19, 0.142, 0.148, 0.14, 0.06]);
  const body = surface(
    56,
    striped(11, 0.07, 0.11, 0.14),
    (u, v) => {
      const [around, flare] = [u * TURN, ease(0.52, 0, v)];
      const folds = Math.sin(around * 7 + Math.sin(around * 2) + v * 2);
      const point = polar(
        around,
        radius(v) + folds * flare * 0.024,
        0.39 + v * 0.56 + flare * (Math.sin(around) * 0.035 + folds * 0.008),
      );
      return point.multiply(vec(1, 1, 0.88)).add(vec(flare * 0.03));
    },
    (_, __, v) => (v < 0.07 ? TEAL : v > 0.11 && v < 0.14 ? GOLD : IVORY),
  );
  const petticoat = placed(ellipsoid([0.22, 0.07, 0.19], '#e8d5bd'), [0.02, 0.46, 0]);
  return joined(body, petticoat);
}

export function sewBelt(): Shape {
  const belt = placed(ring(0.148, 0.014, 0.03, LEATHER).scale(1, 1, 0.9), [0, 0.665, 0], [0, 0, -5]);
  const buckle = placed(ring(0.03, 0.01, 0.012, GOLD, 12), [0, 0.665, 0.148], [90, 0, 0]);
  const pouch = joined(
    plank([0.13, 0.12, 0.07], '#b06f3e', 0.03),
    placed(plank([0.14, 0.065, 0.08], LEATHER, 0.025), [0, 0.035, 0.003]),
    placed(ellipsoid([0.014, 0.014, 0.01], GOLD, 8), [0, 0.01, 0.046]),
  );
  return joined(belt, buckle, placed(pouch, [-0.155, 0.585, 0.135], [-22, -42, -4]));
}

export function sewCape(): Shape {
  const patch: Patch = (u, v) => {
    const drop = 1 - v;
    const around = Math.PI + (u - 0.5) * (3.9 - ease(0, 0.4, drop) * 0.8);
    const folds = capeFolds(u, drop);
    const radius = 0.12 + 0.13 * ease(-0.1, 0.25, drop) + drop * 0.33 + folds * drop * 0.06;
    const gust = drop ** 1.7;
    const lift = gust * (0.05 + 0.24 * ease(0.7, 0, u) + 0.035 * Math.cos(u * TURN * 4.5));
    return polar(around, radius, 0.93 - drop ** 1.15 * 0.76 + lift).add(vec(gust * 0.2, 0, -gust * 0.08));
  };
  return cloth(patch, 45, striped(12, 0.055), (u, v, isLining) => {
    if (v < 0.055) return GOLD;
    // The lining is nearly always in shadow, where only paint can show its folds.
    return isLining ? blend(CAPE, CAPE_LINING, ease(0.7, -0.3, capeFolds(u, 1 - v))) : CAPE;
  });
}

function capeFolds(across: number, drop: number): number {
  return Math.sin(across * TURN * 4.5 + drop * 2.2);
}

export function sewScarf(): Shape {
  const wraps = [
    placed(ring(0.135, 0.05, 0.045, SCARF), [0, 0.94, 0.005], [6, 0, 5]),
    placed(ring(0.15, 0.042, 0.04, SCARF), [0, 0.89, 0.015], [17, 0, -7]),
  ];
  const knot = placed(ellipsoid([0.055, 0.05, 0.05], SCARF), [-0.09, 0.86, 0.16]);
  const end = tube(
    [
      [-0.09, 0.87, 0.16],
      [-0.075, 0.79, 0.17],
      [-0.03, 0.71, 0.17],
    ],
    [0.03, 0.05, 0.008],
    SCARF,
    { flatness: 0.4 },
  );
  return joined(wraps, knot, end);
}

export function sewScarfTails(): Shape {
  return joined(
    ribbon([
      [0.05, 0.94, -0.14],
      [0.28, 0.9, -0.22],
      [0.52, 0.8, -0.18],
      [0.76, 0.86, -0.1],
      [0.98, 0.8, 0.02],
    ]),
    ribbon([
      [0, 0.93, -0.15],
      [0.18, 0.92, -0.36],
      [0.38, 0.96, -0.52],
      [0.58, 0.9, -0.62],
      [0.74, 0.96, -0.72],
    ]),
  );
}

function ribbon(path: Vec3[]): Shape {
  const curve = new CatmullRomCurve3(path.map((point) => vec(...point)));
  const patch: Patch = (u, v) => {
    const twist = 0.6 * Math.sin(v * 8);
    const across = vec(0, Math.cos(twist), Math.sin(twist)).multiplyScalar((u - 0.5) * (0.07 + v * 0.08));
    return curve
      .getPoint(v)
      .add(across)
      .add(vec(0, 0, 0.014 * Math.cos(u * TURN)));
  };
  return cloth(patch, 5, striped(18, 0.86, 0.91), (_, v) =>
    v > 0.86 && v < 0.91 ? IVORY : blend(SCARF, '#ff4a48', v),
  );
}
