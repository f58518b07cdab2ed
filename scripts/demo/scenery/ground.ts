import { CatmullRomCurve3, type Color, type Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { blend, ease, rgb } from '../kit/color';
import { paintImage } from '../kit/image';
import { joined, mapped, placed, polar, profile, repeat, surface, TURN, vec, type Shape } from '../kit/shapes';
import { ISLAND_RADIUS, POND, POND_RADIUS, STREAM_ANGLE } from '../layout';
import { seededRange } from '../random';
import { boulder } from './rocks';

/** The side of the square that the lawn's UVs cover, seen from above. */
export const LAWN_SPAN = ISLAND_RADIUS * 2.3;
export const PATH = new CatmullRomCurve3([
  vec(-0.1, 0, 3.5),
  vec(-0.38, 0, 2.15),
  vec(-0.05, 0, 1.2),
  vec(0.05, 0, 0.3),
  vec(-0.27, 0, -0.6),
]);

const PATH_POINTS = PATH.getSpacedPoints(28);
const perlin = new ImprovedNoise();

export function noise({ x, y, z }: Vector3, frequency: number): number {
  return perlin.noise(x * frequency + 3.7, y * frequency + 0.4, z * frequency + 9.1);
}

export function shoreRadius(angle: number): number {
  return ISLAND_RADIUS * (1 + 0.035 * Math.sin(angle * 3 + 4.2) + 0.022 * Math.sin(angle * 7 + 1));
}

/** How far the stream runs from the pond's middle to the shore. */
export function streamLength(): number {
  const isAshore = (point: Vector3): boolean => point.length() < shoreRadius(Math.atan2(point.x, point.z));
  let length = 0;
  while (isAshore(polar(STREAM_ANGLE, length).add(POND))) length += 0.01;
  return length;
}

/** Negative on the path. */
export function fromPath(point: Vector3): number {
  const nearest = PATH_POINTS.reduce(
    (least, at) => Math.min(least, Math.hypot(at.x - point.x, at.z - point.z)),
    Infinity,
  );
  return nearest - 0.43 + noise(point, 2.5) * 0.14 + noise(point, 9) * 0.05;
}

/** Negative in the pond and the stream that leaves it. */
export function fromWater(point: Vector3): number {
  const offset = point.clone().sub(POND).setY(0);
  const downstream = offset.dot(polar(STREAM_ANGLE, 1));
  const stream = Math.hypot(offset.dot(polar(STREAM_ANGLE + TURN / 4, 1)), Math.min(downstream, 0)) - 0.2;
  return Math.min(offset.length() - POND_RADIUS, stream);
}

export function grassColor(point: Vector3): Color {
  const patches = noise(point, 0.8) + noise(point, 3.5) * 0.25 + noise(point, 11) * 0.09;
  return rgb(patches > 0.16 ? '#a2cd62' : patches > -0.2 ? '#8ac25e' : '#74b562');
}

export function paintLawn(): Buffer {
  return paintImage(768, 768, 2, (u, v) => {
    const point = vec((u - 0.5) * LAWN_SPAN, 0, (v - 0.5) * LAWN_SPAN);
    if (fromWater(point) < 0.09 + noise(point, 5) * 0.08) return rgb('#cdbb8a');
    const toPath = fromPath(point);
    if (toPath > 0.05) return grassColor(point);
    if (toPath > 0) return rgb('#c0cc6c');
    return rgb(noise(point, 7) + toPath * 1.5 > 0 ? '#e2c896' : '#ecd8aa');
  });
}

/** The island's top. It rolls over at the shore, and never overlaps itself from above. */
export function shapeLawn(): Shape {
  const rows = [0, 0.025, 0.05, 0.075, 0.1, 1];
  const lawn = surface(
    144,
    rows,
    (u, v) => {
      const angle = u * TURN;
      const roll = (Math.max(0.1 - v, 0) / 0.1) * 1.45;
      const radius = (shoreRadius(angle) - 0.16) * Math.min((1 - v) / 0.9, 1) + Math.sin(roll) * 0.16;
      const fringe = 0.15 + 0.1 * Math.abs(Math.sin(angle * 18 + Math.sin(angle * 5))) * ease(0.6, 1.4, roll);
      return polar(angle, radius, (Math.cos(roll) - 1) * fringe);
    },
    '#ffffff',
  );
  return mapped(lawn, ({ x, z }) => [x / LAWN_SPAN + 0.5, z / LAWN_SPAN + 0.5]);
}

/** A core of earth, hung with rings of crags that narrow to a point. */
export function shapeCliff(): Shape {
  const between = seededRange(5);
  const strata = ({ y }: Vector3): Color =>
    blend(blend('#dcb68c', '#bfa8a0', ease(-0.3, -1.2, y)), '#a8a8c4', ease(-1.1, -2.6, y));
  const taper = profile([0, 0.25, 0.5, 0.76, 0.93, 0.985]);
  const core = surface(
    36,
    6,
    (u, v) => polar(u * TURN, shoreRadius(u * TURN) * taper(v), -0.1 - (1 - v) * 2.1),
    (point) => strata(point).multiplyScalar(0.55),
  );
  const tiers = [
    [19, 0.83, -0.68, 0.56],
    [12, 0.6, -1.2, 0.8],
    [6, 0.33, -1.75, 0.9],
    [1, 0, -2.3, 1],
  ];
  const crags = tiers.flatMap(([count, reach, y, height]) =>
    repeat(count, (index) => {
      const angle = ((index + between(-0.2, 0.2)) / count) * TURN;
      const tall = height * between(0.85, 1.25);
      const tone = between(0.72, 1.08);
      const crag = boulder(
        between,
        [between(0.55, 0.66), tall, between(0.5, 0.58)],
        (point) => strata(point.setY(point.y + y)).multiplyScalar(tone),
        11,
      );
      return placed(crag, polar(angle, shoreRadius(angle) * reach, y + height - tall), [0, (angle / TURN) * 360, 0]);
    }),
  );
  return joined(core, crags);
}
