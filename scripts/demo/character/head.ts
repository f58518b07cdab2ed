import { MathUtils, type Vector3 } from 'three';
import { blend, ease } from '../kit/color';
import {
  ellipsoid,
  joined,
  mapped,
  placed,
  polar,
  repeat,
  ring,
  shadedAs,
  surface,
  TURN,
  vec,
  type Shape,
} from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { FACE_SPAN, SKIN } from './face';

/** Degrees around from the nose, degrees up, and the height above the scalp. */
type ScalpPoint = [number, number, number];

const SKULL = vec(0.335, 0.315, 0.315);
const [HAIR_ROOT, HAIR, HAIR_TIP] = ['#d85a2c', '#ec7434', '#ffab54'];
const PONYTAIL_ROOT = vec(0.06, 0.27, -0.27);

/** Each lock's half width, then its path from the parting to its tip. */
const LOCKS: [number, ...ScalpPoint[]][] = [
  [0.088, [-18, 76, 0], [-8, 54, 0.062], [3, 28, 0.058], [2, 2, 0.018]],
  [0.092, [0, 80, 0], [22, 58, 0.06], [35, 36, 0.062], [44, 14, 0.03]],
  [0.075, [-35, 76, 0], [-34, 54, 0.06], [-35, 34, 0.058], [-45, 15, 0.028]],
  [0.045, [-22, 66, 0], [-20, 48, 0.045], [-17, 33, 0.04], [-12, 19, 0.018]],
  [0.045, [0, 66, 0], [12, 48, 0.045], [19, 33, 0.04], [23, 20, 0.018]],
  [0.088, [30, 82, 0], [54, 52, 0.06], [64, 16, 0.058], [65, -18, 0.045], [54, -46, 0.06]],
  [0.088, [-55, 80, 0], [-60, 50, 0.06], [-65, 16, 0.058], [-66, -18, 0.045], [-55, -46, 0.06]],
  [0.09, [70, 84, 0], [84, 55, 0.06], [88, 26, 0.06], [92, 4, 0.1]],
  [0.09, [-80, 84, 0], [-86, 55, 0.06], [-89, 26, 0.06], [-92, 4, 0.1]],
  ...repeat(7, (index): [[number, ...ScalpPoint[]]] => {
    const around = 111 + index * 23;
    return [
      [
        0.092,
        [around, 86, 0],
        [around, 50, 0.05],
        [around, 8, 0.055],
        [around - 3, -26, 0.04],
        [around - 10, -42, 0.11],
      ],
    ];
  }),
];

/** The head's shapes are centred on the origin and face +Z. */
export function sculptFace(): Shape {
  const skin = surface(
    40,
    28,
    (u, v) => {
      const [around, y] = [(u - 0.5) * TURN, -Math.cos(v * Math.PI)];
      const cheeks = 1 + 0.09 * Math.exp(-(((y + 0.55) / 0.35) ** 2));
      const point = polar(around, Math.sin(v * Math.PI) * cheeks, y).multiply(SKULL);
      const chin = ease(-0.4, -1, y) * ease(-0.05, 0.2, point.z) * Math.exp(-((point.x / 0.12) ** 2));
      return point.add(vec(0, 0.02 * ease(-0.5, -1, y) - chin * 0.018, chin * 0.015));
    },
    SKIN,
  );
  mapped(skin, ({ y }, u) => [
    MathUtils.clamp(0.5 + ((u - 0.5) * TURN * SKULL.x) / FACE_SPAN, 0.01, 0.99),
    0.5 - y / FACE_SPAN,
  ]);
  // An upright, flatter form keeps the terminator to one clean curve at the cheek.
  shadedAs(skin, ({ x, y, z }) => vec(x * 0.8, y * 0.3 + 0.06, z + 0.12 * ease(-0.1, 0.1, z)), 0.85);
  const ears = [-1, 1].map((side) =>
    tube(
      [
        [side * 0.29, -0.09, 0],
        [side * 0.39, -0.06, -0.02],
        [side * 0.49, 0.01, -0.06],
      ],
      [0.055, 0.058, 0.006],
      SKIN,
      { flatness: 0.45, sides: 10 },
    ),
  );
  return joined(
    skin,
    ears.map((ear) => mapped(ear, () => [0.02, 0.5])),
  );
}

export function sculptHair(): Shape {
  const cap = surface(
    24,
    8,
    (u, v) => {
      const hairline = MathUtils.lerp(36, -50, ease(0.12, 0.26, Math.min(u, 1 - u)));
      return onScalp([u * 360, MathUtils.lerp(hairline, 90, v), 0.028 * ease(-0.05, 0.15, v)]);
    },
    HAIR_ROOT,
  );
  const locks = LOCKS.map(([width, ...path]) =>
    lock(path.map(onScalp), [width * 0.55, width, width, width * 0.68, 0.003], (point) => point),
  );
  const cowlick = lock(
    [vec(-0.03, 0.3, 0.08), vec(-0.05, 0.43, 0.1), vec(-0.12, 0.49, 0.1), vec(-0.2, 0.46, 0.1)],
    [0.012, 0.028, 0.003],
    () => vec(0, 0, 1),
  );
  return joined(
    shadedAs(joined(cap, locks), (point) => point, 0.62),
    cowlick,
  );
}

export function sculptPonytail(): Shape {
  const strands: [number, Vector3, Vector3, Vector3][] = [
    [0.125, vec(0.14, 0.17, -0.1), vec(0.36, 0.04, -0.17), vec(0.6, -0.24, -0.2)],
    [0.085, vec(0.14, 0.21, -0.05), vec(0.38, 0.16, -0.08), vec(0.62, 0.1, -0.1)],
    [0.095, vec(0.1, 0.11, -0.16), vec(0.24, -0.1, -0.24), vec(0.4, -0.44, -0.24)],
  ];
  const locks = strands.map(([width, rise, fall, tip]) => {
    const flick = tip.clone().add(vec(-0.13, -0.02 + Math.max(-tip.y, 0) * 0.2, 0));
    return lock(
      [vec(0, -0.03, 0.03), rise, fall, flick, tip],
      [0.04, width, width * 0.95, width * 0.5, 0.003],
      () => vec(0.3, 0, 1),
      0.8,
    );
  });
  return placed(joined(locks), PONYTAIL_ROOT);
}

export function sculptHairFlower(): Shape {
  const petals = repeat(5, (index) =>
    placed(ellipsoid([0.03, 0.012, 0.04], '#fffaf0', 8), polar((index * TURN) / 5, 0.045), [0, index * 72, 0]),
  );
  const flower = placed(
    joined(petals, ellipsoid([0.022, 0.024, 0.022], '#ffc93c', 8)),
    onScalp([-52, 32, 0.1]),
    [60, -45, 0],
  );
  return joined(
    flower,
    placed(ring(0.07, 0.025, 0.03, '#2f9c9a', 12), PONYTAIL_ROOT.clone().add(vec(0.03, 0.06, -0.03)), [-30, 0, -30]),
  );
}

function onScalp([around, up, lift]: ScalpPoint): Vector3 {
  const rise = MathUtils.degToRad(up);
  const direction = polar(MathUtils.degToRad(around), Math.cos(rise), Math.sin(rise));
  return direction.multiply(SKULL.clone().addScalar(lift));
}

function lock(path: Vector3[], widths: number[], facing: (point: Vector3) => Vector3, flatness = 0.42): Shape {
  return tube(path, widths, (_, __, v) => blend(HAIR, HAIR_TIP, ease(0.5, 0.9, v)), {
    sides: 10,
    rows: 16,
    flatness,
    facing,
  });
}
