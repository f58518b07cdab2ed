import type { Vec3 } from '#shared/document/values';
import { blend, ease } from '../kit/color';
import { joined, placed, polar, repeat, surface, TURN, vec, type Paint, type Shape } from '../kit/shapes';
import { seededRange, type Between } from '../random';

/** Each rock's x, z and radius. */
const ROCKS: Vec3[] = [
  [-2.0, 0.85, 0.38],
  [-1.58, 1.1, 0.16],
  [-2.45, 1.82, 0.16],
  [-2.18, 2.25, 0.15],
  [-1.4, 2.55, 0.14],
  [-1.24, 2.38, 0.07],
  [2.65, 0.8, 0.34],
  [2.5, 1.22, 0.17],
  [1.0, 2.72, 0.15],
  [-0.4, -2.7, 0.4],
  [0.2, -2.85, 0.22],
];

/** An ellipsoid chiselled by planes, with its edges worn round. */
export function boulder(between: Between, size: Vec3, paint: Paint, sides = 18): Shape {
  const cuts = repeat(12, (index) => {
    const y = 1 - (index + 0.5) / 6;
    return polar(index * 2.4 + between(-0.4, 0.4), Math.sqrt(1 - y * y), y).divideScalar(between(0.76, 0.98));
  });
  return surface(
    sides,
    Math.round(sides * 0.65),
    (u, v) => {
      const direction = polar(u * TURN, Math.sin(v * Math.PI), -Math.cos(v * Math.PI));
      const nearestCut = cuts.reduce((sum, cut) => sum + Math.max(cut.dot(direction), 0) ** 16, 0.3) ** (1 / 16);
      return direction.divideScalar(nearestCut).multiply(vec(...size));
    },
    paint,
  );
}

export function scatterRocks(): Shape {
  const between = seededRange(8);
  return joined(
    ROCKS.map(([x, z, radius]) => {
      const moss: Paint = ({ y }) =>
        blend(
          blend('#969fb0', '#c8cbc8', y / radius + 0.4),
          '#a3c266',
          radius > 0.3 ? ease(0.62, 0.68, y / radius) : 0,
        );
      const rock = boulder(between, [radius, radius * 0.85, radius * 0.85], moss, radius > 0.3 ? 20 : 12);
      return placed(rock, [x, radius * 0.35, z], [0, between(0, 360), 0]);
    }),
  );
}
