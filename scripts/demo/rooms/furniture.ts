import { seededRandom } from '../random';

type Triple = [number, number, number];

/** A box, or the ellipsoid inside it, in a room that spans -1 to 1 with its back wall at z = -1. */
export interface Solid {
  centre: Triple;
  half: Triple;
  color: string;
  round?: boolean;
  glows?: boolean;
}

export const OAK = '#a8683c';
export const WALNUT = '#6b3f2e';
export const LINEN = '#fff1d6';
const GLAZES = ['#d9503f', '#3f8f94', '#f0b545', '#5a6fb5', '#f6e6c4', '#7fae5a'];

/** Against the back wall, from `bottom` up. Furniture stays shallow, because the shader flattens it onto the walls. */
function block(x: number, bottom: number, width: number, height: number, depth: number, color: string): Solid {
  return { centre: [x, bottom + height / 2, depth / 2 - 1], half: [width / 2, height / 2, depth / 2], color };
}

function ball(x: number, y: number, width: number, height: number, color: string, z = -0.86): Solid {
  return { centre: [x, y, z], half: [width / 2, height / 2, Math.min(width / 2, 0.12)], color, round: true };
}

function glowing(solid: Solid): Solid {
  return { ...solid, glows: true };
}

/** Moves furniture from the back wall to the one that is some quarter turns to its right. */
export function turned(quarters: number, ...solids: Solid[]): Solid[] {
  if (quarters === 0) return solids;
  const next = solids.map(({ centre: [x, y, z], half: [width, height, depth], ...finish }): Solid => {
    return { centre: [-z, y, x], half: [depth, height, width], ...finish };
  });
  return turned(quarters - 1, ...next);
}

export function rug(outer: string, inner: string): Solid[] {
  return [outer, LINEN, inner].map((color, ring) => {
    const radius = 0.74 - ring * 0.11;
    return { centre: [0, -1, 0], half: [radius, 0.004 * 3 ** ring, radius], color, round: true };
  });
}

export function bookcase(x: number, width: number, shelves: number): Solid[] {
  const random = seededRandom(shelves + width * 100);
  const height = shelves * 0.42 + 0.06;
  const solids = [block(x, -1, width, height, 0.04, '#45281f')];
  for (const side of [-1, 1]) solids.push(block(x + (side * width) / 2, -1, 0.07, height, 0.2, OAK));
  for (let shelf = 0; shelf <= shelves; shelf++) {
    const y = shelf * 0.42 - 1;
    solids.push(block(x, y, width, 0.06, 0.2, OAK));
    for (let along = 0.1; shelf < shelves && along < width - 0.06; along += 0.115) {
      const color = GLAZES[Math.floor(random() * GLAZES.length)];
      if (random() < 0.88) solids.push(block(x - width / 2 + along, y + 0.06, 0.1, 0.2 + random() * 0.12, 0.16, color));
    }
  }
  return solids;
}

export function jarShelf(x: number, y: number, count: number): Solid[] {
  const jars = Array.from({ length: count }, (_, index) => {
    const [at, height] = [x + (index - (count - 1) / 2) * 0.27, 0.2 + ((index * 7) % 3) * 0.04];
    const glaze = GLAZES[(index + count + Math.round(y * 5) + 6) % GLAZES.length];
    return [ball(at, y + 0.04 + height / 2, 0.21, height, glaze), block(at, y + height, 0.09, 0.1, 0.18, glaze)];
  });
  return [block(x, y, count * 0.27 + 0.1, 0.06, 0.24, WALNUT), ...jars.flat()];
}

export function painting(x: number, y: number, width: number, sky: string): Solid[] {
  const height = width * 0.75;
  return [
    block(x, y, width + 0.12, height + 0.12, 0.03, '#d99a3c'),
    block(x, y + 0.06, width, height, 0.04, sky),
    block(x, y + 0.06, width, height * 0.35, 0.045, '#5d9c62'),
    block(x - width * 0.2, y + 0.06 + height * 0.25, 0.04, height * 0.3, 0.05, WALNUT),
    ball(x - width * 0.2, y + 0.06 + height * 0.62, width * 0.36, height * 0.42, '#33795a', -1),
    ball(x + width * 0.25, y + 0.06 + height * 0.7, width * 0.22, width * 0.22, LINEN, -1),
  ];
}

export function plant(x: number, y: number, size: number): Solid[] {
  return [
    ball(x, y + size * 0.15, size * 0.42, size * 0.4, '#cf6a43'),
    ball(x, y + size * 0.72, size * 0.3, size * 0.8, '#63ab57'),
    ball(x - size * 0.2, y + size * 0.55, size * 0.32, size * 0.46, '#3d8a55'),
    ball(x + size * 0.2, y + size * 0.6, size * 0.32, size * 0.5, '#8cc35c'),
  ];
}

export function table(x: number, width: number, cloth: string): Solid[] {
  const legs = [-1, 1].map((side) => block(x + side * (width / 2 - 0.08), -1, 0.08, 0.55, 0.26, WALNUT));
  return [...legs, block(x, -0.48, width, 0.09, 0.32, OAK), block(x, -0.62, width * 0.55, 0.24, 0.33, cloth)];
}

export function lamp(x: number, y: number): Solid[] {
  return [
    ball(x, y + 0.08, 0.18, 0.18, '#3f8f94'),
    block(x, y, 0.04, 0.3, 0.15, WALNUT),
    glowing(ball(x, y + 0.4, 0.34, 0.3, '#fff3b8')),
  ];
}

export function pendant(x: number): Solid[] {
  return [block(x, 0.7, 0.025, 0.3, 0.15, WALNUT), glowing(ball(x, 0.58, 0.34, 0.32, '#fff3b8'))];
}

export function sofa(x: number, width: number, color: string): Solid[] {
  return [
    ball(x, -0.5, width, 0.75, color, -0.93),
    block(x, -0.94, width, 0.34, 0.3, color),
    ...[-1, 1].map((side) => ball(x + (side * width) / 2, -0.68, 0.24, 0.55, color, -0.76)),
    ball(x - width * 0.17, -0.47, 0.32, 0.3, '#f0b545', -0.78),
  ];
}

export function fireplace(x: number): Solid[] {
  return [
    block(x, -1, 0.9, 2, 0.02, '#d8b59a'),
    block(x, -1, 1.05, 0.95, 0.14, '#b5705a'),
    block(x, -0.08, 1.2, 0.1, 0.22, WALNUT),
    block(x, -1, 0.7, 0.7, 0.15, '#3a1f22'),
    ...[-0.15, 0.15].map((side) => glowing(ball(x + side, -0.8, 0.22, 0.34, '#ff7a2e'))),
    glowing(ball(x, -0.72, 0.28, 0.56, '#ffa53a', -0.84)),
    glowing(ball(x, -0.83, 0.17, 0.3, '#fff0a0', -0.76)),
  ];
}

export function bed(x: number, quilt: string): Solid[] {
  return [
    block(x - 0.66, -1, 0.09, 0.9, 0.34, WALNUT),
    block(x + 0.66, -1, 0.09, 0.62, 0.34, WALNUT),
    block(x, -0.88, 1.3, 0.36, 0.3, LINEN),
    block(x + 0.17, -0.9, 0.9, 0.44, 0.32, quilt),
    ball(x - 0.43, -0.45, 0.38, 0.24, '#ffffff'),
  ];
}

export function door(x: number, color: string): Solid[] {
  const knob = ball(x + 0.18, -0.35, 0.08, 0.08, '#ffd36b', -0.93);
  return [block(x, -1, 0.72, 1.42, 0.03, WALNUT), block(x, -1, 0.58, 1.35, 0.045, color), knob];
}

export function clock(x: number, y: number): Solid[] {
  return [
    ball(x, y, 0.5, 0.5, WALNUT, -1.04),
    ball(x, y, 0.38, 0.38, LINEN, -1.01),
    block(x, y, 0.03, 0.13, 0.12, WALNUT),
    block(x + 0.04, y, 0.1, 0.03, 0.12, WALNUT),
  ];
}

export function bunting(y: number): Solid[] {
  return Array.from({ length: 8 }, (_, index) => {
    const x = (index - 3.5) * 0.24;
    return ball(x, y + x * x * 0.3, 0.17, 0.22, GLAZES[index % GLAZES.length], -0.99);
  });
}
