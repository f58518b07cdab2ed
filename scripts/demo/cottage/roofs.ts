import { blend } from '../kit/color';
import {
  joined,
  lathe,
  normalOf,
  placed,
  plank,
  polar,
  profile,
  repeat,
  surface,
  TURN,
  twoSided,
  vec,
  type Patch,
  type Shape,
} from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { seededRange } from '../random';
import { CHIMNEY_TOP, EAVES, HALF_DEPTH, HALF_WIDTH, MASONRY, PLASTER, TIMBER, TOWER, TOWER_TOP } from './plan';

const RIDGE = 0.95;
const SPIRE = 1.35;
const GLAZE = ['#4fa596', '#86cdb2'] as const;

export function tileHouseRoof(): Shape {
  const slope: Patch = (u, v) => {
    const sag = 0.07 * Math.sin(u * Math.PI) * v + 0.1 * Math.sin(v * Math.PI);
    return vec(
      (u - 0.5) * (HALF_WIDTH * 2 + 0.26),
      EAVES - 0.04 + v * (RIDGE + 0.12) - sag,
      (1 - v) * (HALF_DEPTH + 0.2),
    );
  };
  const gable = surface(
    1,
    6,
    (u, v) => vec(HALF_WIDTH, EAVES + v * RIDGE - 0.1 * Math.sin(v * Math.PI), (0.5 - u) * 2 * HALF_DEPTH * (1 - v)),
    PLASTER,
  );
  const kingPost = placed(plank([0.06, RIDGE, 0.08], TIMBER), [HALF_WIDTH, EAVES + RIDGE / 2, 0]);
  const verges = [0, 1].map((u) =>
    tube(
      repeat(5, (step) => slope(u, step / 4)),
      [0.055, 0.055],
      TIMBER,
      { sides: 6, rows: 8 },
    ),
  );
  const half = joined(
    shingled(slope, 6, () => 12),
    gable,
    kingPost,
    verges,
  );
  const ridge = tube(
    repeat(5, (step) => slope(step * 0.27 - 0.04, 1).add(vec(0, 0.03))),
    [0.07, 0.07],
    TIMBER,
  );
  const chimney = joined(
    plank([0.3, 0.9, 0.3], MASONRY, 0.04),
    placed(plank([0.38, 0.1, 0.38], '#d6cfc2', 0.03), [0, 0.42, 0]),
    lathe(
      [
        [0.1, 0.45],
        [0.085, 0.62],
        [0.05, 0.6],
      ],
      '#cf7650',
      10,
      4,
    ),
  );
  return joined(half, half.clone().rotateY(Math.PI), ridge, placed(chimney, CHIMNEY_TOP.clone().sub(vec(0, 0.62))));
}

export function tileTowerRoof(): Shape {
  const radius = profile([TOWER.radius + 0.22, 0.62, 0.37, 0.17, 0.02]);
  const cone: Patch = (u, v) => polar(u * TURN, radius(v), TOWER_TOP - 0.08 + v * SPIRE);
  return placed(
    shingled(cone, 7, (v) => Math.round(radius(v) * 21) + 3),
    TOWER.centre,
  );
}

export function castFinial(): Shape {
  const spike = lathe(
    [
      [0.11, -0.2],
      [0.035, 0],
      [0.03, 0.05],
      [0.085, 0.12],
      [0.03, 0.2],
      [0.012, 0.26],
      [0, 0.48],
    ],
    '#ffd27a',
    14,
    20,
  );
  return placed(spike, TOWER.centre.clone().setY(TOWER_TOP + SPIRE - 0.08));
}

/** Covers a roof, whose v runs up to the ridge, in courses of round-ended glazed tiles. */
function shingled(roof: Patch, courses: number, countAt: (v: number) => number): Shape {
  const between = seededRange(courses);
  const tiles = repeat(courses, (course) => {
    const count = countAt(course / courses);
    const stagger = (course % 2) * 0.5;
    return repeat(count + (course % 2), (index) => {
      const glaze = blend(...GLAZE, between(0, 1));
      const tile: Patch = (u, v) => {
        const across = Math.min(
          Math.max((index + 0.5 - 0.5 * Math.cos(u * Math.PI) - stagger) / count, -0.005 + u * 0.005),
          1 + u * 0.005,
        );
        const up = Math.min((course + v * 1.25 + (1 - v) * (0.2 - 0.45 * Math.sin(u * Math.PI))) / courses, 1);
        const lift = 0.01 + (1 - v) * (0.035 + 0.015 * Math.sin(u * Math.PI));
        return roof(across, up).addScaledVector(normalOf(roof, across, up), lift);
      };
      return surface([0.01, 0.27, 0.5, 0.73, 0.99], 1, tile, (_, __, v) => blend(glaze, '#2f7478', v * 0.75));
    });
  });
  return joined(tiles, twoSided(surface(16, 5, roof, '#3b6c6c')));
}
