import { Quaternion, type Vector3 } from 'three';
import type { Vec3 } from '#shared/document/values';
import { ellipsoid, joined, lathe, placed, repeat, ring, vec, type Shape } from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { SKIN } from './face';
import { GOLD, IVORY, LEATHER, TEAL } from './outfit';

export const WAVING_SHOULDER = vec(0.12, 0.83, 0.02);
const STAFF_GRIP = vec(-0.45, 0.76, 0.14);
const STAFF_HEAD = vec(-0.68, 1.52, 0.07);
const LEGGINGS = '#5c5480';
const ROUND = { sides: 12, rows: 12 };

export function sculptWavingArm(): Shape {
  const fingers = repeat(4, (index) => {
    const spread = index - 1.5;
    return tube(
      [
        [spread * 0.02, 0.05, 0],
        [spread * 0.042, 0.145 - Math.abs(spread) * 0.014, 0.008],
      ],
      [0.019, 0.017],
      SKIN,
      { rows: 8 },
    );
  });
  const thumb = tube(
    [
      [-0.01, 0.03, 0.005],
      [-0.095, 0.06, 0.02],
    ],
    [0.022, 0.018],
    SKIN,
    { rows: 8 },
  );
  const hand = joined(placed(ellipsoid([0.054, 0.056, 0.03], SKIN), [0, 0.045, 0]), fingers, thumb);
  const wrist = vec(0.43, 0.97, 0.17);
  return joined(
    arm(WAVING_SHOULDER, vec(0.31, 0.83, 0.1), wrist),
    placed(hand, wrist.clone().add(vec(-0.005, -0.015)), [5, 0, -24]),
  );
}

export function sculptStaffArm(): Shape {
  const fingers = repeat(3, (index) =>
    placed(ellipsoid([0.048, 0.02, 0.046], SKIN, 10), [-0.005, (index - 1) * 0.03, 0.008]),
  );
  const fist = placed(
    joined(fingers, placed(ellipsoid([0.045, 0.05, 0.042], SKIN), [0.025, 0, -0.005])),
    STAFF_GRIP,
    [0, 0, 15],
  );
  return joined(arm(vec(-0.12, 0.84, 0.01), vec(-0.27, 0.75, 0.04), STAFF_GRIP.clone().add(vec(0.02))), fist);
}

/** One leg carries her, and the other kicks up behind. */
export function sculptLegs(): Shape {
  return joined(
    tube(
      [
        [-0.075, 0.54, 0],
        [-0.06, 0.32, 0.02],
        [-0.04, 0.12, 0],
      ],
      [0.075, 0.06, 0.045],
      LEGGINGS,
      ROUND,
    ),
    placed(boot(), [-0.04, 0.02, 0], [0, -14, 0]),
    tube(
      [
        [0.07, 0.54, 0],
        [0.11, 0.34, 0.1],
        [0.17, 0.28, 0.05],
        [0.26, 0.26, -0.03],
      ],
      [0.075, 0.06, 0.045],
      LEGGINGS,
      ROUND,
    ),
    placed(boot(), [0.36, 0.22, -0.07], [42, -5, 64]),
  );
}

export function carveStaff(): Shape {
  const curl = repeat(7, (index) => {
    const angle = -1.9 - index * 0.8;
    return vec(Math.cos(angle), Math.sin(angle) * 1.2)
      .multiplyScalar(0.135 - index * 0.003)
      .add(STAFF_HEAD);
  });
  const path: (Vec3 | Vector3)[] = [
    [-0.3, 0, 0.2],
    [-0.37, 0.4, 0.17],
    STAFF_GRIP,
    [-0.56, 1.1, 0.1],
    [-0.63, 1.29, 0.08],
    ...curl,
  ];
  const shaft = tube(path, [0.017, 0.022, 0.024, 0.03, 0.024, 0.01], '#a06a3e', { rows: 56 });
  return joined(
    shaft,
    repeat(3, (index) =>
      placed(
        ring(0.027, 0.009, 0.014, index === 1 ? TEAL : GOLD, 10),
        [-0.578 - index * 0.011, 1.15 + index * 0.03, 0.095],
        [0, 0, 20],
      ),
    ),
  );
}

export function polishStaffGem(): Shape {
  return placed(
    lathe(
      [
        [0, -0.08],
        [0.05, -0.06],
        [0.064, -0.01],
        [0.035, 0.05],
        [0, 0.1],
      ],
      '#5fe0c0',
      16,
      14,
    ),
    STAFF_HEAD,
    [0, 0, 12],
  );
}

function arm(shoulder: Vector3, elbow: Vector3, wrist: Vector3): Shape {
  const cuffAt = elbow.clone().lerp(wrist, 0.42);
  const along = new Quaternion().setFromUnitVectors(vec(0, 1, 0), wrist.clone().sub(elbow).normalize());
  return joined(
    tube(
      [shoulder.clone().multiply(vec(0.5, 1, 1)), elbow, elbow.clone().lerp(wrist, 0.6)],
      [0.055, 0.068, 0.064],
      IVORY,
      ROUND,
    ),
    placed(ring(0.05, 0.016, 0.024, TEAL, 14).applyQuaternion(along), cuffAt),
    tube([elbow, elbow.clone().lerp(wrist, 1.15)], [0.04, 0.034], SKIN, { sides: 10, rows: 8 }),
  );
}

function boot(): Shape {
  return joined(
    lathe(
      [
        [0, 0.01],
        [0.058, 0.03],
        [0.056, 0.11],
        [0.068, 0.21],
      ],
      LEATHER,
      14,
      7,
    ),
    tube(
      [
        [0, 0.05, -0.07],
        [0, 0.052, 0.05],
        [0, 0.06, 0.16],
      ],
      [0.055, 0.062, 0.06],
      LEATHER,
      ROUND,
    ),
    placed(ellipsoid([0.07, 0.022, 0.125], '#4f3028'), [0, 0.012, 0.04]),
    placed(ring(0.064, 0.022, 0.032, '#ecd3a8', 14), [0, 0.21, 0]),
  );
}
