import { CatmullRomCurve3 } from 'three';
import { blend, ease } from '../kit/color';
import {
  ellipsoid,
  joined,
  normalOf,
  placed,
  polar,
  repeat,
  surface,
  TURN,
  twoSided,
  vec,
  type Patch,
  type Shape,
} from '../kit/shapes';

import { POND, POND_RADIUS, STREAM_ANGLE } from '../layout';
import { seededRange } from '../random';
import { streamLength } from './ground';

const [DEEP, SHALLOW, FOAM] = ['#3aa6c4', '#7fdcd4', '#f2fffb'];

/** The pond, and the fall that it spills over the shore. */
export function pourWater(): Shape {
  const pond = surface(
    32,
    [0, 0.05, 0.06, 0.5, 1],
    (u, v) => polar(u * TURN, POND_RADIUS * (1 - v), 0.008),
    (_, __, v) => (v <= 0.05 ? FOAM : blend(SHALLOW, DEEP, v * 1.6)),
  );
  const lip = streamLength();
  const course = new CatmullRomCurve3([
    vec(0, 0.012, 0.42),
    vec(0, 0.014, lip - 0.15),
    vec(0, -0.07, lip + 0.07),
    vec(0, -0.5, lip + 0.22),
    vec(0, -1.3, lip + 0.3),
    vec(0, -2.1, lip + 0.32),
  ]);
  // The lip follows the shore, which the stream meets at a slant.
  const sheet: Patch = (u, v) =>
    course
      .getPoint(1 - v)
      .add(
        vec(
          (u - 0.5) * 0.42,
          0,
          ((u - 0.5) * 0.22 + (0.03 + 0.1 * ease(0.6, 0.3, v)) * Math.sin(u * Math.PI)) * ease(1, 0.75, v),
        ),
      );
  const fall = surface([0, 0.07, 0.09, 0.35, 0.65, 0.91, 0.93, 1], 25, sheet, ({ y }, u, v) =>
    Math.abs(u - 0.5) > 0.42 && v < 0.95 ? FOAM : blend(blend(SHALLOW, DEEP, 0.45), FOAM, ease(-0.5, -2.4, y)),
  );
  const between = seededRange(2);
  const streaks = repeat(10, (index) => {
    const [u, from] = [0.15 + index * 0.078, between(0.3, 0.92)];
    const streak: Patch = (across, along) => {
      const at: [number, number] = [
        u + (across - 0.5) * (0.004 + 0.06 * Math.sin(along * Math.PI)),
        from - (1 - along) * 0.2,
      ];
      return sheet(...at).addScaledVector(normalOf(sheet, ...at), 0.008);
    };
    return surface(1, 8, streak, FOAM);
  });
  return placed(joined(pond, twoSided(fall), streaks), POND, [0, (STREAM_ANGLE / TURN) * 360, 0]);
}

export function floatLilies(): Shape {
  const pads = [
    [0.2, -0.2, 0.13],
    [-0.15, -0.3, 0.09],
    [0.32, 0.12, 0.08],
  ].map(([x, z, radius], index) =>
    placed(
      surface(12, 1, (u, v) => polar(u * 5.8 + index * 2, radius * (1 - v), 0.016), '#6fb85a'),
      [x, 0, z],
    ),
  );
  const petals = repeat(6, (index) =>
    placed(ellipsoid([0.02, 0.045, 0.012], '#ffc4d2', 6), polar((index * TURN) / 6, 0.03, 0.05), [35, index * 60, 0]),
  );
  return placed(joined(pads, placed(joined(petals), [0.2, 0, -0.2])), POND);
}
