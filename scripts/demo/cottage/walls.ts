import type { Vec3 } from '#shared/document/values';
import { blend, rgb } from '../kit/color';
import { paintImage } from '../kit/image';
import {
  ellipsoid,
  joined,
  mapped,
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
import { seededRange } from '../random';
import {
  EAVES,
  FOOTING,
  HALF_DEPTH,
  HALF_WIDTH,
  HOUSE,
  HOUSE_TILING,
  MASONRY,
  PLASTER,
  STOREY,
  TIMBER,
  TOWER,
  TOWER_TOP,
} from './plan';

/** Front, right, back and left: how many bays wide, how far from the middle, and its first bay in the UVs. */
const SIDES = repeat(4, (side) => ({
  bays: side % 2 ? HOUSE.baysDeep : HOUSE.baysAcross,
  distance: side % 2 ? HALF_WIDTH : HALF_DEPTH,
  firstBay: Math.ceil(side / 2) * HOUSE.baysAcross + Math.floor(side / 2) * HOUSE.baysDeep,
  turn: [0, side * 90, 0] as Vec3,
}));
const DOOR_X = -HOUSE.bay;

export function raiseFlatWalls(): Shape {
  return joined(
    SIDES.map(({ bays, distance, firstBay, turn }) => {
      const wall = surface(
        1,
        1,
        (u, v) => vec((u - 0.5) * bays * HOUSE.bay, FOOTING + v * (EAVES - FOOTING), distance),
        PLASTER,
      );
      return placed(
        mapped(wall, (_, u, v) => [(firstBay + u * bays) / HOUSE_TILING[0], 1 - v]),
        [0, 0, 0],
        turn,
      );
    }),
  );
}

export function raiseCurvedWall(): Shape {
  // The first bay starts where the tower meets the house, so that no window is cut there.
  const wall = surface(
    48,
    1,
    (u, v) => polar(u * TURN - 0.93, TOWER.radius, FOOTING + v * (TOWER_TOP - FOOTING)),
    PLASTER,
  );
  return placed(
    mapped(wall, (_, u, v) => [u, 1 - v]),
    TOWER.centre,
  );
}

/** The tower's frame mask: white for glass, green for trim and black for wall. */
export function paintArchedWindow(): Buffer {
  return paintImage(256, 256, 3, (u, v) => {
    const [x, aboveSpring] = [Math.abs(u - 0.5), 0.43 - v];
    const inward = Math.min(0.27 - Math.hypot(x, Math.max(aboveSpring, 0)), 0.78 - v);
    if (inward < -0.05) return rgb('#000000');
    return rgb(inward < 0 || Math.abs(aboveSpring) < 0.01 || (x < 0.01 && aboveSpring > 0) ? '#00ff00' : '#ffffff');
  });
}

export function joinTimbers(): Shape {
  const frames = SIDES.map(({ bays, distance, turn }) => {
    const width = bays * HOUSE.bay;
    const beams = [1, 2].map((storey) =>
      placed(plank([width + 0.14, 0.09, 0.09], TIMBER), [0, FOOTING + storey * STOREY, distance]),
    );
    const posts = repeat(bays, (bay) =>
      placed(plank([0.08, EAVES, 0.08], TIMBER), [bay * HOUSE.bay - width / 2, EAVES / 2, distance - 0.01]),
    );
    return placed(joined(beams, posts), [0, 0, 0], turn);
  });
  const bands = [1, 2].map((storey) =>
    placed(ring(TOWER.radius, 0.04, 0.045, TIMBER, 32), TOWER.centre.clone().setY(FOOTING + storey * STOREY)),
  );
  return joined(frames, bands);
}

export function layFootings(): Shape {
  const between = seededRange(6);
  const stones = repeat(14, (index) => {
    const stone = plank([0.34, between(0.24, 0.32), 0.16], blend(MASONRY, '#d6cfc2', between(0, 1)), 0.045);
    return placed(stone, polar((index / 14) * TURN, TOWER.radius - 0.02, 0.09).add(TOWER.centre), [
      0,
      (index / 14) * 360,
      0,
    ]);
  });
  const plinth = plank([HALF_WIDTH * 2 + 0.14, FOOTING * 2.2, HALF_DEPTH * 2 + 0.14], MASONRY, 0.04);
  return joined(plinth, stones, placed(plank([0.7, 0.18, 0.4], '#d6cfc2', 0.04), [DOOR_X, 0, HALF_DEPTH + 0.16]));
}

/** It hides the window of its bay. */
export function hangDoor(): Shape {
  const arch = (x: number): number => 0.52 + Math.sqrt(Math.max(0.26 ** 2 - x * x, 0));
  const boards = repeat(5, (board) =>
    surface(
      3,
      1,
      (u, v) => {
        const x = (board + u - 2.5) * 0.104;
        return vec(x, v * arch(x), 0.02);
      },
      board % 2 ? '#3f7fa6' : '#4c8fb5',
    ),
  );
  const frame = tube(
    [
      [-0.27, -0.05, 0.02],
      ...repeat(7, (step) =>
        vec(-Math.cos((step * Math.PI) / 6) * 0.27, 0.52 + Math.sin((step * Math.PI) / 6) * 0.27, 0.02),
      ),
      [0.27, -0.05, 0.02],
    ],
    [0.04, 0.04],
    TIMBER,
    { sides: 6, rows: 26 },
  );
  const panel = surface(1, 1, (u, v) => vec((u - 0.5) * HOUSE.bay, v * STOREY, 0.012), PLASTER);
  const knob = placed(ellipsoid([0.03, 0.03, 0.03], '#f5bd4a', 8), [0.15, 0.36, 0.04]);
  return placed(joined(panel, boards, frame, knob), [DOOR_X, FOOTING, HALF_DEPTH]);
}

export function plantWindowBoxes(): Shape {
  const between = seededRange(9);
  return joined(
    [-1, 0].map((bay) => {
      const plants = repeat(12, (index) => {
        const isBloom = index % 2 === 1;
        const size = isBloom ? 0.032 : 0.06;
        return placed(
          ellipsoid([size, size * 0.85, size], isBloom ? ['#ff8a94', '#fff3d9'][(index >> 1) % 2] : '#66ab58', 6),
          [(index / 11 - 0.47) * 0.5, between(0.05, 0.08), isBloom ? 0.06 : 0],
        );
      });
      return placed(joined(plank([0.6, 0.1, 0.14], '#a86c44'), plants), [
        bay * HOUSE.bay,
        FOOTING + STOREY + 0.09,
        HALF_DEPTH + 0.09,
      ]);
    }),
  );
}
