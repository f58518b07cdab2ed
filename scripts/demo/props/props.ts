import { blend } from '../kit/color';
import type { Finish, Piece } from '../kit/glb';
import {
  ellipsoid,
  joined,
  lathe,
  placed,
  plank,
  polar,
  repeat,
  ring,
  surface,
  TURN,
  vec,
  type Shape,
} from '../kit/shapes';
import { tube } from '../kit/sweeps';
import { BARREL, LAMP_POST } from '../layout';
import { seededRange } from '../random';

const BARREL_HEIGHT = 0.7;
const IRON = '#7d8494';
const BOTTLE = BARREL.clone().add(vec(-0.05, BARREL_HEIGHT - 0.03, 0.03));
export const LANTERN = LAMP_POST.clone().add(vec(0.42, 1.0, 0.12));

export function buildProps(): Piece[] {
  const wood: Finish = { name: 'Wood' };
  const iron: Finish = { name: 'Iron', metalness: 0.6, roughness: 0.4 };
  return [
    { name: 'Barrel', finish: wood, shape: placed(staves(), BARREL) },
    { name: 'Hoops', finish: iron, shape: placed(hoops(), BARREL) },
    { name: 'Bottle', finish: { name: 'Glass', opacity: 0.3, roughness: 0.1 }, shape: placed(bottle(), BOTTLE) },
    {
      name: 'Potion',
      finish: { name: 'Potion', emission: '#8c1434', roughness: 0.2 },
      shape: placed(potion(), BOTTLE),
    },
    {
      name: 'Cork',
      finish: wood,
      shape: placed(
        lathe(
          [
            [0.028, 0.33],
            [0.04, 0.42],
            [0.03, 0.435],
            [0, 0.435],
          ],
          '#d9a66b',
          10,
          6,
        ),
        BOTTLE,
      ),
    },
    {
      name: 'Vase',
      finish: { name: 'Celadon glaze', roughness: 0.22 },
      shape: placed(vase(), BARREL.clone().add(vec(0.55, 0, 0.05)), [0, 0, 0], 0.85),
    },
    { name: 'Post', finish: wood, shape: placed(post(), LAMP_POST) },
    { name: 'Lantern', finish: iron, shape: placed(lanternCage(), LANTERN) },
    { name: 'Flame', finish: { name: 'Lantern glow', emission: '#ffd680' }, shape: placed(lanternGlobe(), LANTERN) },
  ];
}

function barrelRadius(up: number): number {
  return 0.255 + 0.065 * Math.sin(up * Math.PI);
}

function staves(): Shape {
  const between = seededRange(15);
  const count = 14;
  const boards = repeat(count, (index) => {
    const tone = blend('#b87840', '#d69a58', between(0, 1));
    return surface(
      [0, 0.08, 0.5, 0.92, 1],
      8,
      (u, v) => polar(((index + u) / count) * TURN, barrelRadius(v), v * BARREL_HEIGHT),
      (_, u) => (u % 1 === 0 ? '#5e3826' : tone),
    );
  });
  const rim = placed(ring(0.24, 0.018, 0.018, '#c98c50', 28), [0, BARREL_HEIGHT - 0.004, 0]);
  return joined(
    boards,
    rim,
    surface(20, 1, (u, v) => polar(u * TURN, 0.25 * (1 - v), BARREL_HEIGHT - 0.03), '#a96e3e'),
  );
}

function hoops(): Shape {
  return joined(
    [0.1, 0.3, 0.7, 0.9].map((up) =>
      placed(ring(barrelRadius(up), 0.014, 0.028, IRON, 28), [0, up * BARREL_HEIGHT, 0]),
    ),
  );
}

function bottle(): Shape {
  return lathe(
    [
      [0, 0],
      [0.09, 0.012],
      [0.14, 0.11],
      [0.105, 0.21],
      [0.046, 0.27],
      [0.04, 0.34],
      [0.056, 0.365],
      [0.036, 0.38],
    ],
    '#7ad8e0',
    24,
    24,
  );
}

function potion(): Shape {
  return joined(
    lathe(
      [
        [0, 0.014],
        [0.08, 0.025],
        [0.122, 0.095],
        [0.118, 0.15],
      ],
      '#f0245c',
      20,
      9,
    ),
    surface(20, 1, (u, v) => polar(u * TURN, 0.118 * (1 - v), 0.15), '#ff8fa3'),
  );
}

function vase(): Shape {
  return lathe(
    [
      [0.08, 0],
      [0.1, 0.03],
      [0.17, 0.16],
      [0.175, 0.27],
      [0.085, 0.36],
      [0.075, 0.41],
      [0.1, 0.445],
      [0.07, 0.44],
      [0.04, 0.34],
    ],
    '#a5d4b0',
    24,
    26,
  );
}

function post(): Shape {
  const pole = tube(
    [
      [0, -0.08, 0],
      [-0.03, 0.5, 0],
      [-0.04, 1.1, 0],
      [0.1, 1.42, 0.03],
      [0.34, 1.46, 0.1],
      [0.5, 1.35, 0.14],
    ],
    [0.058, 0.045, 0.04, 0.025],
    '#96623e',
    { sides: 10, rows: 26 },
  );
  const signs = [
    [0.74, 28, 6],
    [0.57, 5, -7],
  ].map(([y, turn, tilt]) =>
    placed(plank([0.36, 0.12, 0.035], '#d9a868'), [tilt * 0.006 - 0.02, y, 0.055], [0, turn, tilt]),
  );
  return joined(pole, signs);
}

function lanternCage(): Shape {
  const hood = lathe(
    [
      [0, 0.11],
      [0.14, 0.11],
      [0.12, 0.14],
      [0.05, 0.2],
      [0, 0.23],
    ],
    IRON,
    16,
    10,
  );
  const base = lathe(
    [
      [0, -0.17],
      [0.05, -0.15],
      [0.095, -0.12],
      [0, -0.11],
    ],
    IRON,
    16,
    6,
  );
  const bars = repeat(5, (index) =>
    tube(
      [polar(index * 1.257, 0.08, -0.13), polar(index * 1.257, 0.122, 0), polar(index * 1.257, 0.095, 0.13)],
      [0.008, 0.008],
      IRON,
      { sides: 5, rows: 7 },
    ),
  );
  const links = [0.26, 0.33, 0.39].map((y, index) =>
    placed(ring(0.036, 0.008, 0.008, IRON, 10), [0, y, 0], [90, index * 90, 0]),
  );
  return joined(hood, base, bars, links);
}

function lanternGlobe(): Shape {
  return ellipsoid([0.112, 0.15, 0.112], '#8a6a30', 14);
}
