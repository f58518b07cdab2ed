import { MathUtils, type Vector3 } from 'three';
import { blend } from '../kit/color';
import {
  ellipsoid,
  joined,
  lathe,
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
import { BARREL, COTTAGE, TRAVELLER } from '../layout';
import { seededRange, type Between } from '../random';
import { fromPath, fromWater, grassColor, noise, PATH, shoreRadius } from './ground';
import { boulder } from './rocks';

const PETALS = ['#fffaf0', '#fffaf0', '#ffd84f', '#8fa8ff'];
const UP = (): Vector3 => vec(0, 1, 0);

export function growGrass(): Shape {
  const between = seededRange(21);
  const tufts = lawnSpots(between, 160, (point) => noise(point, 2.2) + point.z * 0.09 > 0.12).map((spot) => {
    const [root, size] = [grassColor(spot), between(0.6, 1.1)];
    const blades = repeat(5, (index) => {
      const [height, lean] = [between(0.1, 0.19), between(0.03, 0.11)];
      const blade = surface(
        1,
        2,
        (u, v) => vec((u - 0.5) * 0.042 * (1.02 - v * v), v * height, 0.015 + v * v * lean),
        (_, __, v) => blend(root, '#c8e57c', v * 0.7),
      );
      return twoSided(blade).rotateY(index * 1.26 + between(0, 1));
    });
    return placed(joined(blades), spot, [0, 0, 0], size);
  });
  // With the lawn's normal, a blade takes the same band as the ground that it grows from.
  return shadedAs(joined(tufts), UP, 1);
}

export function growFlowers(): Shape {
  const between = seededRange(34);
  const flowers = lawnSpots(between, 34, (point) => noise(point, 1.8) + point.z * 0.2 > 0.42).map((spot, index) => {
    const height = between(0.07, 0.15);
    const petals = surface(
      15,
      1,
      (u, v) => polar(u * TURN, (1 - v) * (0.018 + 0.026 * Math.abs(Math.sin(u * TURN * 2.5))), (1 - v) * 0.01),
      PETALS[index % PETALS.length],
    );
    const bloom = joined(twoSided(petals), placed(ellipsoid([0.015, 0.012, 0.015], '#f5a02e', 4), [0, 0.008, 0]));
    const stem = surface(3, 1, (u, v) => polar(u * TURN, 0.005, v * height), '#5d9f4c');
    return placed(joined(stem, placed(bloom, [0, height, 0], [between(20, 50), between(-70, 50), 0])), spot);
  });
  return shadedAs(joined(flowers), UP, 0.8);
}

export function growMushrooms(): Shape {
  const spots = [
    [0.5, 2.5, 0.9],
    [0.36, 2.6, 0.6],
    [-1.3, 0.75, 1.1],
    [-1.15, 0.88, 0.7],
  ];
  return joined(
    spots.map(([x, z, scale], index) => {
      const stalk = lathe(
        [
          [0.032, 0],
          [0.03, 0.04],
          [0.02, 0.12],
        ],
        '#f7ead0',
        8,
        3,
      );
      const cap = lathe(
        [
          [0, 0.1],
          [0.08, 0.1],
          [0.068, 0.145],
          [0, 0.175],
        ],
        '#e5523f',
        12,
        8,
      );
      const dots = repeat(5, (dot) =>
        placed(ellipsoid([0.016, 0.006, 0.016], '#fff6e6', 5), polar(dot * 1.26, 0.056, 0.156), [38, dot * 72, 0]),
      );
      return placed(joined(stalk, cap, dots), [x, 0, z], [0, index * 70, 10], scale);
    }),
  );
}

export function layFlagstones(): Shape {
  const between = seededRange(13);
  return joined(
    repeat(11, (index) => {
      const spot = PATH.getPointAt(MathUtils.lerp(0.14, 0.9, index / 10)).add(
        vec((index % 2 ? 1 : -1) * between(0.06, 0.16)),
      );
      const stone = boulder(
        between,
        [between(0.14, 0.19), 0.03, between(0.11, 0.14)],
        blend('#b9b4ac', '#d6d0c2', between(0, 1)),
        9,
      );
      return spot.distanceTo(TRAVELLER) < 0.25 ? [] : placed(stone, spot, [0, between(-30, 30), 0]);
    }),
  );
}

function lawnSpots(between: Between, count: number, isFertile: (point: Vector3) => boolean): Vector3[] {
  const spots: Vector3[] = [];
  while (spots.length < count) {
    const angle = between(0, TURN);
    const spot = polar(angle, Math.sqrt(between(0, 1)) * (shoreRadius(angle) - 0.16));
    const isFree =
      fromPath(spot) > 0.03 &&
      fromWater(spot) > 0.12 &&
      spot.distanceTo(COTTAGE) > 1.1 &&
      spot.distanceTo(BARREL) > 0.4;
    if (isFree && (isFertile(spot) || between(0, 1) < 0.12)) spots.push(spot);
  }
  return spots;
}
