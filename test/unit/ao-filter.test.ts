import { beforeAll, describe, expect, test } from 'vitest';
import { cleanMap } from './ao-clean-map';
import { countSpecks } from '#shared/ao/count-specks';
import { Simd } from '#shared/ao/simd';
import { compileAoKernels } from '../../scripts/ao-kernels';
import { baked, folds, largestError, paintMap, type Painter, rmsError, seededRandom } from './ao-fixtures';

let simd: Simd;
beforeAll(async () => {
  simd = new Simd(await compileAoKernels());
});

describe('noise', () => {
  const truth = paintMap(128, 128, folds).values;

  test.each([16, 64, 256])('a bake of %i rays loses two thirds of its error, and its specks at every step', (rays) => {
    const map = { ...paintMap(128, 128, baked(folds, rays)), wrap: true };
    const values = cleanMap(simd, map);
    expect(rmsError(values, truth)).toBeLessThan(rmsError(map.values, truth) / 3);
    for (const threshold of [0.3, 0.4, 0.5, 0.6, 0.7]) {
      expect(countSpecks(map, threshold)).toBeGreaterThan(5);
      expect(countSpecks({ ...map, values }, threshold)).toBe(0);
    }
  });

  test('a noisy patch is cleaned although most of the map is clean', () => {
    const noisy = baked(folds, 64);
    const map = paintMap(128, 128, (x, y) => (x < 48 && y < 48 ? noisy(x, y) : folds(x, y)));
    expect(rmsError(cleanMap(simd, map), truth)).toBeLessThan(rmsError(map.values, truth) / 2);
  });

  test('a clean 16-bit map keeps more than 8 bits of precision', () => {
    const map = paintMap(128, 128, (x, y) => Math.round(65535 * folds(x, y)) / 65535);
    expect(largestError(cleanMap(simd, map), map.values)).toBeLessThan(0.25 / 255);
  });

  test('strength 0 changes nothing, and more strength smooths more', () => {
    const grey = paintMap(64, 64, () => 0.5).values;
    const bake = baked(() => 0.5, 64);
    const map = paintMap(64, 64, bake);
    expect(cleanMap(simd, map, { strength: 0 })).toEqual(map.values);
    const [weak, strong] = [0.3, 1].map((strength) => rmsError(cleanMap(simd, map, { strength }), grey));
    expect(strong).toBeLessThan(weak / 2);
  });
});

describe('detail', () => {
  test.each<[string, Painter]>([
    ['upright', (x) => Number(x === 40)],
    ['diagonal', (x, y) => Number(x === y)],
  ])('a crease one texel wide, %s, still steps dark', (_, isCrease) => {
    const bake = baked((x, y) => (isCrease(x, y) ? 0.35 : 0.75), 64);
    const values = cleanMap(simd, { ...paintMap(96, 96, bake), wrap: true });
    const stepped = values.map((value) => Number(value < 0.55));
    const wrong = paintMap(96, 96, isCrease).values.filter((dark, i) => dark !== stepped[i]);
    expect(wrong.length).toBeLessThan(5);
  });

  test('a thin valley keeps its depth to within a fifth', () => {
    const bake = baked((x) => (x % 16 === 8 ? 0.45 : 0.6), 64);
    const floor = cleanMap(simd, { ...paintMap(96, 96, bake), wrap: true }).filter((_, i) => i % 16 === 8);
    expect(Math.abs(floor.reduce((sum, value) => sum + value) / floor.length - 0.45)).toBeLessThan(0.15 / 5);
  });

  test('a small real hole stays, and a failed texel goes', () => {
    const hole: Painter = (x, y) => 0.9 - 0.9 * Math.exp(-((x - 20) ** 2 + (y - 20) ** 2) / 2);
    const map = paintMap(64, 64, baked(hole, 256));
    map.values[44 * 64 + 44] = 0;
    const values = cleanMap(simd, map);
    expect(values[20 * 64 + 20]).toBeLessThan(0.2);
    expect(values[44 * 64 + 44]).toBeCloseTo(0.9, 1);
  });
});

describe('islands', () => {
  const isIsland: Painter = (x) => Number(x < 30 || x >= 32);
  const twoIslands = (left: Painter, gutter: number, right: Painter) =>
    paintMap(64, 64, (x, y) => (x < 30 ? left(x, y) : x < 32 ? gutter : right(x, y)), isIsland);

  test.each([0, 1])('islands of 0.2 and 0.9, 2 px apart in a gutter of %i, stay within 1/255', (gutter) => {
    const [dark, light] = [() => 0.2, () => 0.9];
    const expected = paintMap(64, 64, (x) => (x <= 30 ? 0.2 : 0.9));
    expect(largestError(cleanMap(simd, twoIslands(dark, gutter, light)), expected.values)).toBeLessThan(1 / 255);
  });

  test('a noisy island does not depend on its neighbour or on the gutter at all', () => {
    const [onBlack, onWhite] = [0, 1].map((other) =>
      cleanMap(
        simd,
        twoIslands(baked(folds, 16), other, () => other),
      ).filter((_, i) => i % 64 < 30),
    );
    expect(onBlack).toEqual(onWhite);
  });

  test('a map does not depend on what was cleaned before it', () => {
    const map = paintMap(96, 96, baked(folds, 16), (x, y) => Number((x + y) % 50 > 4 && (x - y + 100) % 50 > 4));
    const first = cleanMap(simd, map);
    cleanMap(simd, paintMap(200, 120, baked(folds, 4, 2)));
    expect(cleanMap(simd, map)).toEqual(first);
  });

  test('long thin islands, which are cut into smaller tiles, each keep their value', () => {
    const strip: Painter = (x, y) => Math.floor((x + y) / 8);
    const isStrip: Painter = (x, y) => Number((x + y) % 8 < 4);
    const map = paintMap(200, 200, (x, y) => isStrip(x, y) * (strip(x, y) % 2 ? 0.2 : 0.9), isStrip);
    const values = cleanMap(simd, map).map((value, i) => value * map.mask![i]);
    expect(largestError(values, map.values)).toBeLessThan(1 / 255);
  });

  test('a map that is all gutter is returned unchanged', () => {
    const map = paintMap(16, 16, folds, () => 0);
    expect(cleanMap(simd, map)).toEqual(map.values);
  });
});

describe('edges and tiles', () => {
  test('a tiling map has no seam at its edges or between tiles', () => {
    // The noise repeats every 64 texels, so the result must too, across the tile border at 512 and the edge at 640.
    const cell = paintMap(64, 64, baked(folds, 64)).values;
    const values = cleanMap(simd, { ...paintMap(640, 64, (x, y) => cell[y * 64 + (x % 64)]), wrap: true });
    const repeated = paintMap(640, 64, (x, y) => values[y * 640 + 256 + (x % 64)]);
    expect(largestError(values, repeated.values)).toBeLessThan(1 / 255);
  });

  test('opposite edges of a map that does not tile do not meet', () => {
    const bake = baked((x) => 0.1 + (0.8 * x) / 63, 64);
    const values = cleanMap(simd, paintMap(64, 64, bake));
    expect(Math.max(...values.filter((_, i) => i % 64 === 0))).toBeLessThan(0.17);
    expect(Math.min(...values.filter((_, i) => i % 64 === 63))).toBeGreaterThan(0.83);
  });

  test.each([
    [1, 1],
    [1, 70],
    [5, 3],
    [513, 9],
  ])('a constant %i×%i map stays constant', (width, height) => {
    const map = paintMap(width, height, () => 0.4);
    for (const wrap of [false, true])
      expect(largestError(cleanMap(simd, { ...map, wrap }), map.values)).toBeLessThan(1e-5);
  });
});

describe('bad input', () => {
  test('NaN, values out of range and a shredded mask give values in 0..1', () => {
    const random = seededRandom(5);
    const wild = [NaN, Infinity, -3, 0.2, 0.7];
    const map = paintMap(
      48,
      48,
      () => wild[Math.floor(random() * wild.length)],
      () => Number(random() < 0.6),
    );
    expect(cleanMap(simd, map).every((value) => value >= 0 && value <= 1)).toBe(true);
  });

  test('wrong sizes and settings are refused by name', () => {
    const map = paintMap(4, 4, folds);
    expect(() => cleanMap(simd, { ...map, width: 5 })).toThrow('needs 20 values, not 16');
    expect(() => cleanMap(simd, { ...map, mask: new Uint8Array(3) })).toThrow('needs 16 mask texels, not 3');
    expect(() => cleanMap(simd, { ...map, height: 0 })).toThrow('cannot be 4×0');
    expect(() => cleanMap(simd, map, { strength: NaN })).toThrow('strength must be from 0 to 4');
  });
});
