import { Vector3 } from 'three';
import { rgb } from '../kit/color';
import { paintImage } from '../kit/image';
import {
  bed,
  bookcase,
  bunting,
  clock,
  door,
  fireplace,
  jarShelf,
  lamp,
  LINEN,
  OAK,
  painting,
  pendant,
  plant,
  rug,
  sofa,
  table,
  turned,
  type Solid,
} from './furniture';
import { traceRoom, type Room } from './trace';

const TILE = 256;
const CUBE_FACE = 192;
/** Twice as far from the back wall as from the window, so that the back wall fills half of a tile. */
const ATLAS_EYE = new Vector3(0, 0, 3);

const room = (wall: string, wainscot: string, ...furniture: Solid[][]): Room => ({
  wall,
  wainscot,
  solids: furniture.flat(),
});
const left = (...furniture: Solid[][]): Solid[] => turned(3, ...furniture.flat());
const right = (...furniture: Solid[][]): Solid[] => turned(1, ...furniture.flat());

const ATLAS_ROOMS = {
  parlour: room(
    '#f5d9a0',
    '#4f8f86',
    fireplace(0),
    painting(0, 0.2, 0.5, '#8fcbe0'),
    plant(0.78, -1, 0.7),
    rug('#c9483c', '#e08a45'),
    left(sofa(0, 1, '#c9483c'), clock(0, 0.4)),
    right(bookcase(-0.1, 0.9, 3)),
  ),
  library: room(
    '#8fb58c',
    OAK,
    bookcase(-0.42, 0.95, 4),
    table(0.55, 0.75, '#c9483c'),
    lamp(0.55, -0.39),
    rug('#3f6f94', '#c9483c'),
    left(bookcase(0, 1.2, 4)),
    right(painting(0, 0, 0.8, '#ffd08a')),
  ),
  bedroom: room(
    '#f2b5a0',
    LINEN,
    bed(-0.25, '#4f7fc0'),
    bunting(0.45),
    table(0.72, 0.45, LINEN),
    lamp(0.72, -0.39),
    rug('#e9a13f', '#4f9f9a'),
    left(painting(0, 0, 0.7, '#8fcbe0')),
    right(door(0.1, '#5c9c94')),
  ),
  kitchen: room(
    '#ffe9b8',
    '#5b8fc0',
    table(0, 1.5, '#d9503f'),
    jarShelf(-0.1, -0.44, 3),
    jarShelf(-0.35, 0.2, 4),
    pendant(0.55),
    left(jarShelf(0, 0.2, 4), jarShelf(0, -0.3, 5)),
    right(door(0, OAK)),
  ),
  lounge: room(
    '#8cc4bc',
    LINEN,
    sofa(-0.1, 1.1, '#e06a45'),
    painting(-0.15, 0.05, 0.8, '#ffd9a0'),
    pendant(0.68),
    plant(0.76, -1, 0.8),
    rug('#f0b545', '#3f8f94'),
    left(door(0, '#d9503f')),
    right(clock(0, 0.3), bookcase(0, 1, 2)),
  ),
  apothecary: room(
    '#c9a2c8',
    '#7a5a96',
    jarShelf(0, -0.75, 6),
    jarShelf(0, -0.25, 6),
    jarShelf(-0.35, 0.25, 4),
    pendant(0.6),
    rug('#3f8f94', '#f0b545'),
    left(table(0, 1.2, LINEN), plant(0, -0.39, 0.7)),
    right(jarShelf(0, 0.1, 5)),
  ),
  conservatory: room(
    '#f7e6a0',
    '#6aa566',
    plant(-0.65, -1, 1.2),
    table(0.3, 1.1, LINEN),
    plant(0.05, -0.39, 0.6),
    plant(0.55, -0.39, 0.8),
    pendant(-0.15),
    left(plant(0.3, -1, 1), painting(-0.2, 0.15, 0.6, '#8fcbe0')),
    right(plant(0, -1, 1.3)),
  ),
  hall: room(
    '#e8905f',
    LINEN,
    door(-0.45, '#3f8f94'),
    table(0.48, 0.8, '#f0b545'),
    lamp(0.48, -0.39),
    clock(0.48, 0.55),
    rug('#5a6fb5', '#d9503f'),
    left(painting(0, 0, 0.9, '#b8e0e0')),
    right(sofa(0, 1, '#6aa566'), bunting(0.4)),
  ),
};

/** Furnished on all four walls, because the shader varies a cube map by turning it. */
const STUDY = room(
  '#ffd590',
  '#c9684a',
  fireplace(0),
  clock(0, 0.4),
  rug('#3f8f94', '#d9503f'),
  right(bookcase(-0.3, 0.9, 4), pendant(0.55), plant(0.52, -1, 0.8)),
  turned(2, ...sofa(-0.1, 1, '#3f8f94'), ...painting(-0.2, 0.05, 0.7, '#8fcbe0'), ...pendant(0.55)),
  left(table(0, 1.2, LINEN), lamp(0.3, -0.39), jarShelf(-0.1, 0.35, 4), plant(-0.3, -0.39, 0.5)),
);

/** Four by two rooms in one-point perspective. */
export function paintRoomAtlas(): Buffer {
  const rooms = Object.values(ATLAS_ROOMS);
  return paintImage(TILE * 4, TILE * 2, 2, (u, v) => {
    const [across, down] = [u * 4, v * 2];
    const ray = new Vector3((across % 1) * 2 - 1, 1 - (down % 1) * 2, -2);
    return traceRoom(rooms[Math.floor(across) + Math.floor(down) * 4], ATLAS_EYE, ray);
  });
}

/** One room seen from its middle, as a 4:3 cross with the back wall in front. */
export function paintRoomCross(): Buffer {
  return paintImage(CUBE_FACE * 4, CUBE_FACE * 3, 2, (u, v) => {
    const [column, row] = [Math.floor(u * 4), Math.floor(v * 3)];
    if (column !== 1 && row !== 1) return rgb('#000000');
    const ray = new Vector3(((u * 4) % 1) * 2 - 1, 1 - ((v * 3) % 1) * 2, -1)
      .applyAxisAngle(new Vector3(0, 1, 0), ((1 - column) * Math.PI) / 2)
      .applyAxisAngle(new Vector3(1, 0, 0), ((1 - row) * Math.PI) / 2);
    return traceRoom(STUDY, new Vector3(), ray);
  });
}
