import { beforeAll, describe, expect, test } from 'vitest';
import { cleanMap } from './ao-clean-map';
import { CLEAN_DEFAULTS, type OcclusionMap } from '#shared/ao/map';
import { planWork } from '#shared/ao/painted';
import { Simd } from '#shared/ao/simd';
import { TRAITS } from '#shared/ao/survey';
import { compileAoKernels } from '../../scripts/ao-kernels';
import { baked, folds, largestError, paintMap, type Painter, rmsError, seededRandom } from './ao-fixtures';
import { PAINTINGS, stored } from './ao-paintings';

let simd: Simd;
beforeAll(async () => {
  simd = new Simd(await compileAoKernels());
});

const changeIn = (map: OcclusionMap, settings = {}) => largestError(cleanMap(simd, map, settings), map.values);
const diamonds: Painter = (x, y) => Number((x + y) % 70 > 6 && (x - y + 700) % 70 > 6);
const hatching = stored(PAINTINGS['2-texel diagonals, hard, on a gradient']);

describe('a mask without noise', () => {
  // Soft strokes one texel wide that cross at random, this densely, are grain by every measure.
  const paintings = Object.entries(PAINTINGS).filter(([name]) => !name.startsWith('1-texel scribbles, soft'));

  test.each([
    [8, 'whole', undefined],
    [16, 'whole', undefined],
    [8, 'in islands', diamonds],
  ])('of %i bits, %s, is unchanged whatever its strokes', (bits, _, islands) => {
    const changed = paintings.filter(([, painter]) => changeIn(paintMap(128, 128, stored(painter, bits), islands)) > 0);
    expect(changed.map(([name]) => name)).toEqual([]);
  });

  test('keeps paper that runs on between its islands, but has a blank gutter filled', () => {
    const ink = PAINTINGS['2-texel diagonals, hard, black on white'];
    const within = (painter: Painter, gutter: number) =>
      paintMap(128, 128, (x, y) => (diamonds(x, y) ? painter(x, y) : gutter), diamonds);
    expect(changeIn(within(ink, 1))).toBe(0);

    const onBlack = within(hatching, 0);
    const values = cleanMap(simd, onBlack);
    expect(values.every((value, i) => (onBlack.mask![i] ? value === onBlack.values[i] : value > 0.14))).toBe(true);
  });

  test.each([{ strength: 1.5 }, { smallestSpeck: 30 }])('is smoothed when %j asks for it', (settings) => {
    expect(changeIn(paintMap(64, 64, hatching), settings)).toBeGreaterThan(0.1);
  });
});

describe('a map that is part bake and part paint', () => {
  const part = (values: Float32Array, from: number, to: number) =>
    values.filter((_, i) => i % 256 >= from && i % 256 < to);

  test.each([
    ['2-texel diagonals, hard, black on white', 112],
    ['1-texel checks, hard, black on white', 176],
    ['wavy 2-texel lines 2 apart at 30°, antialiased, on a gradient', 112],
    ['boxes and discs, antialiased, black on white', 176],
    ['3-texel dots 12 apart, hard, on a gradient', 176],
  ])('loses the noise left of column 90, and keeps %s from column %i', (name, keptFrom) => {
    const [bake, paint] = [baked(folds, 64), stored(PAINTINGS[name])];
    const map = paintMap(256, 128, (x, y) => (x < 90 ? bake : paint)(x, y));
    const values = cleanMap(simd, map);
    expect(largestError(part(values, keptFrom, 256), part(map.values, keptFrom, 256))).toBe(0);
    const errorOf = (all: Float32Array) => rmsError(part(all, 0, 80), part(paintMap(256, 128, folds).values, 0, 80));
    expect(errorOf(values)).toBeLessThan(errorOf(map.values) / 3);
  });

  test('keeps hatching that is painted over the bake', () => {
    const bake = baked(() => 0.8, 64);
    const isInk: Painter = (x, y) => Number(x >= 128 && (x + y) % 4 < 2);
    const values = cleanMap(
      simd,
      paintMap(256, 128, (x, y) => (isInk(x, y) ? 0.1 : bake(x, y))),
    );
    const stepped = values.map((value) => Number(value < 0.45));
    expect(largestError(stepped, paintMap(256, 128, isInk).values)).toBe(0);
  });
});

test.each([
  [4, 0, true],
  [6, 32, false],
  [9, 32, true],
])('%i grainy cells together, in a map with %i other busy ones, are noise: %s', (grainy, busy, isNoise) => {
  const traits = new Uint8Array(8 * 8).fill(TRAITS.busy, 64 - busy);
  for (const cell of [0, 1, 8, 9, 2, 10, 16, 17, 18].slice(0, grainy)) traits[cell] = TRAITS.grainy | TRAITS.busy;
  expect('noisy' in planWork(paintMap(128, 128, folds), CLEAN_DEFAULTS, traits)).toBe(isNoise);
});

describe('noise that is easy to miss', () => {
  const slope: Painter = (x) => 0.3 + x / 320;
  const level: Painter = (x) => 0.5 + x / 8000;
  const creases: Painter = (x, y) => 1 - 0.6 * Math.exp(-((((x + 0.4 * y) % 60) - 30) ** 2) / 6);
  const random = seededRandom(2);
  const small = paintMap(
    64,
    64,
    baked((x, y) => slope(2 * x + 0.5, y), 64),
  ).values;
  const patch = baked(slope, 64);

  test.each<[string, Painter, Painter]>([
    ['four rays', folds, baked(folds, 4)],
    ['1,024 rays', folds, baked(folds, 1024)],
    ['under one 8-bit level', level, (x, y) => level(x, y) + (random() - 0.5) / 255],
    ['doubled texels', slope, (x, y) => small[(y >> 1) * 64 + (x >> 1)]],
    ['thin creases in white', creases, baked(creases, 16)],
    [
      'one patch 48 texels wide',
      slope,
      (x, y) => (Math.max(Math.abs(x - 60), Math.abs(y - 60)) < 24 ? patch : slope)(x, y),
    ],
  ])('is still cleaned: %s', (_, truth, noisy) => {
    const [map, { values }] = [paintMap(128, 128, noisy), paintMap(128, 128, truth)];
    expect(rmsError(cleanMap(simd, map), values)).toBeLessThan(0.75 * rmsError(map.values, values));
  });
});
