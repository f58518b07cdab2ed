import type { Vec3 } from '#shared/document/values';
import { CHIMNEY_TOP } from '../cottage/plan';
import { ellipsoid, joined, placed, polar, pose, shadedAs, vec, type Shape } from '../kit/shapes';
import { COTTAGE, COTTAGE_SCALE, COTTAGE_TURN, POND, STREAM_ANGLE } from '../layout';
import { streamLength } from './ground';

/** Each billow's centre and radius. */
const BILLOWS: [Vec3, number][] = [
  [[0, 0.12, 0], 0.6],
  [[-0.62, 0, 0.1], 0.42],
  [[0.6, 0.02, 0.05], 0.46],
  [[0.1, -0.06, 0.42], 0.38],
  [[1.08, -0.08, 0], 0.27],
  [[-1.02, -0.08, 0], 0.24],
];

/** They lie low, where they cannot shadow the lawn from a light above the horizon. */
export function gatherClouds(): Shape {
  const mist = polar(STREAM_ANGLE, streamLength() + 0.3, -2.15).add(POND);
  return joined(
    placed(cloud(), mist, [0, -40, 0], 0.7),
    placed(cloud(), [4.6, -0.4, -3.2], [0, -25, 0], 1.25),
    placed(cloud(), [-5.4, -0.35, -3], [0, 35, 0], 1.35),
    placed(cloud(), [-5.6, -0.15, 3.5], [0, 100, 0], 1.05),
    placed(cloud(), [3.1, -1.7, 2.2], [0, 30, 0], 0.75),
  );
}

/** Three puffs that drift downwind of the chimney. */
export function raiseSmoke(): Shape {
  const puffs: [Vec3, number][] = [
    [[0.05, 0.14, 0], 0.1],
    [[0.2, 0.34, -0.08], 0.16],
    [[0.5, 0.58, -0.2], 0.25],
  ];
  const chimney = CHIMNEY_TOP.clone().applyMatrix4(pose(COTTAGE, [0, COTTAGE_TURN, 0], COTTAGE_SCALE));
  return placed(joined(puffs.map(([centre, scale]) => placed(cloud(3, 0.65), centre, [0, 0, 15], scale))), chimney);
}

function cloud(billowCount = BILLOWS.length, detail = 1): Shape {
  const billows = BILLOWS.slice(0, billowCount).map(([centre, radius]) =>
    placed(ellipsoid([radius, radius * 0.8, radius], '#ffffff', Math.round((radius > 0.4 ? 15 : 11) * detail)), centre),
  );
  return shadedAs(joined(billows), (point) => point.multiply(vec(0.4, 1, 1)), 0.35);
}
