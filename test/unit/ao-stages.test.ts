import { describe, expect, test } from 'vitest';
import { repairBadTexels } from '#shared/ao/bad-texels';
import { removeSpecks } from '#shared/ao/despeckle';
import { findIslands } from '#shared/ao/islands';
import { measureLocalNoise } from '#shared/ao/local-noise';
import { measureMapNoise } from '#shared/ao/map-noise';
import { blockOf, type Patch } from '#shared/ao/patch';
import { quantile } from '#shared/ao/quantile';
import { baked, folds, paintMap, type Painter, seededRandom } from './ao-fixtures';

const SIZE = 64;
const at = (x: number, y: number): number => y * SIZE + x;

/** An island with a margin of 8 texels. */
function paintPatch(valueAt: Painter): Patch {
  const map = paintMap(SIZE, SIZE, valueAt, (x, y) => Number(Math.min(x, y) >= 8 && Math.max(x, y) < SIZE - 8));
  return { ...map, runs: findIslands(map.mask!, SIZE)[0].runs } as Patch;
}

function noiseOf(deviation: number): Float32Array {
  return new Float32Array((SIZE / 8) ** 2).fill(deviation ** 2);
}

test('quantile agrees with sorting', () => {
  const random = seededRandom(1);
  for (let count = 1; count < 40; count++) {
    const samples = Float32Array.from({ length: count }, () => Math.floor(10 * random()));
    const share = random();
    expect(quantile(samples.slice(), count, share)).toBe(samples.sort()[Math.floor(count * share)]);
  }
});

describe('noise measurement', () => {
  test.each([16, 256])('finds the binomial variance of %i rays, 1 / (4 × rays) at mid-grey', (rays) => {
    const ratio = measureMapNoise(paintMap(192, 192, baked(folds, rays))).variance * 4 * rays;
    expect(ratio).toBeGreaterThan(0.75);
    expect(ratio).toBeLessThan(1.25);
  });

  test('takes neither shading nor the gutter for noise', () => {
    const random = seededRandom(2);
    const isIsland: Painter = (x) => Number(x < 40);
    const map = paintMap(192, 192, (x, y) => (isIsland(x, y) ? folds(x, y) : random()), isIsland);
    expect(Math.sqrt(measureMapNoise(map).variance)).toBeLessThan(0.25 / 255);
  });

  test('tells a noisy patch from a clean edge beside it', () => {
    const noisy = baked(() => 0.5, 64);
    const variances = noiseOf(0);
    const patch = paintPatch((x, y) => (x < 32 ? noisy(x, y) : x > y ? 0.2 : 0.8));
    measureLocalNoise(patch, 0.001 ** 2, variances);
    expect(Math.abs(Math.sqrt(variances[blockOf(at(16, 32), SIZE)]) * 16 - 1)).toBeLessThan(0.35);
    expect(Math.sqrt(variances[blockOf(at(44, 44), SIZE)])).toBeCloseTo(0.001, 6);
  });

  test('tells enlarged noise from white noise', () => {
    const small = paintMap(
      97,
      97,
      baked(() => 0.5, 64),
    );
    const between = (i: number, x: number) => (small.values[i + (x >> 1)] + small.values[i + ((x + 1) >> 1)]) / 2;
    const enlarged = paintMap(192, 192, (x, y) => (between(97 * (y >> 1), x) + between(97 * ((y + 1) >> 1), x)) / 2);
    expect([small, enlarged].map((map) => measureMapNoise(map).isCoarse)).toEqual([false, true]);
  });
});

test('repairBadTexels mends lone texels, along a crease too, and leaves a black line', () => {
  const scene: Painter = (x, y) => (x === 20 ? 0.25 : x === 40 && y > 20 ? 0 : 0.75);
  const patch = paintPatch(scene);
  patch.values[at(30, 30)] = 0;
  patch.values[at(20, 30)] = 1;
  repairBadTexels(patch, noiseOf(0));
  expect([at(30, 30), at(20, 30), at(40, 30)].map((i) => patch.values[i])).toEqual([0.75, 0.25, 0]);
});

describe('removeSpecks', () => {
  /** By definition: each texel sinks to the highest level at which its bright component has the area. */
  function areaOpening({ values, mask }: Patch, area: number): Float32Array {
    const levels = [...new Set(values)].sort((a, b) => b - a);
    const componentSize = (start: number, level: number): number => {
      const found = new Set([start]);
      for (const i of found) {
        if (found.size >= area) break;
        for (const row of [i - SIZE, i, i + SIZE]) {
          for (const j of [row - 1, row, row + 1]) if (mask[j] && values[j] >= level) found.add(j);
        }
      }
      return found.size;
    };
    return values.map((value, i) =>
      mask[i] ? levels.find((level) => level <= value && componentSize(i, level) >= area)! : value,
    );
  }

  test.each([2, 5, 17])('is an opening and a closing of area %i, for faint spots', (area) => {
    const random = seededRandom(area);
    const patch = paintPatch(() => 0.5 + Math.floor(random() * 12) / 128);
    const inverted = (values: Float32Array): Float32Array => values.map((value) => -value);
    const expected = inverted(areaOpening({ ...patch, values: inverted(areaOpening(patch, area)) }, area));
    removeSpecks(patch, noiseOf(0.1), area);
    expect(patch.values.filter((_, i) => patch.mask[i])).toEqual(expected.filter((_, i) => patch.mask[i]));
  });

  test('keeps a spot that stands out of the noise', () => {
    const patch = paintPatch((x, y) => (y !== 30 ? 0.75 : x === 20 ? 0.25 : x === 40 ? 0.72 : 0.75));
    removeSpecks(patch, noiseOf(0.05), 17);
    expect([patch.values[at(20, 30)], patch.values[at(40, 30)]]).toEqual([0.25, 0.75]);
  });
});
