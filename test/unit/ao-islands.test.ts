import { describe, expect, test } from 'vitest';
import { countSpecks } from '#shared/ao/count-specks';
import { fillGutter } from '#shared/ao/gutter';
import { findIslands } from '#shared/ao/islands';
import type { OcclusionMap } from '#shared/ao/map';
import { rasteriseIslands, type UvTriangles } from '#shared/ao/rasterise';
import { paintMap, seededRandom } from './ao-fixtures';

function quad(left: number, top: number, right: number, bottom: number): UvTriangles {
  return { uvs: [left, top, right, top, right, bottom, left, bottom], indices: [0, 1, 2, 0, 2, 3] };
}

function drawn(meshes: UvTriangles[]): { rows: string[]; wrap: boolean } {
  const { mask, wrap } = rasteriseIslands(meshes, 4, 4);
  return { rows: mask.join('').match(/..../g)!, wrap };
}

/** '#' is dark, '.' is light and ' ' is gutter. */
function sketch(...rows: string[]): OcclusionMap {
  const is = (char: string) => (x: number, y: number) => Number(rows[y][x] === char);
  return paintMap(rows[0].length, rows.length, is('.'), (x, y) => 1 - is(' ')(x, y));
}

describe('rasteriseIslands', () => {
  test('puts the origin at the top left', () => {
    expect(drawn([quad(0, 0, 0.5, 0.25)])).toEqual({ rows: ['1100', '0000', '0000', '0000'], wrap: false });
  });

  test('covers the texel centres inside a triangle, and none of their neighbours outside it', () => {
    const random = seededRandom(3);
    const [width, height] = [37, 23];
    for (let trial = 0; trial < 30; trial++) {
      const uvs = Array.from({ length: 6 }, random);
      const side = (k: number, u: number, v: number): number => {
        const [u0, v0, u1, v1] = [0, 1, 2, 3].map((i) => uvs[(2 * k + i) % 6]);
        return Math.sign((u1 - u0) * (v - v0) - (v1 - v0) * (u - u0));
      };
      const inside = (x: number, y: number): number =>
        Number(new Set([0, 1, 2].map((k) => side(k, (x + 0.5) / width, (y + 0.5) / height))).size === 1);
      const expected = paintMap(width, height, inside, inside).mask!;
      const isNear = (i: number): number =>
        [-width, 0, width].some((row) => [-1, 0, 1].some((column) => expected[i + row + column])) ? 1 : 0;
      const { mask } = rasteriseIslands([{ uvs }], width, height);
      expect(mask.map((value, i) => value * isNear(i))).toEqual(expected);
    }
  });

  test('tiles only when a triangle crosses an edge of the image', () => {
    expect(drawn([quad(0.75, -0.25, 1.25, 0.25)])).toEqual({ rows: ['1001', '0000', '0000', '1001'], wrap: true });
    expect(drawn([quad(-0.001, 0, 1.001, 1)]).wrap).toBe(false);
    expect(drawn([quad(3, -1, 3.5, -0.75)])).toEqual({ rows: ['1100', '0000', '0000', '0000'], wrap: false });
  });

  test('keeps the texels under a strip that misses every centre', () => {
    expect(drawn([quad(0.01, 0.3, 0.7, 0.31)]).rows).toEqual(['0000', '1110', '0000', '0000']);
  });

  test('does not fray an island with the slivers on its edge', () => {
    expect(drawn([quad(0, 0, 0.25, 0.5), quad(0.25, 0, 0.27, 0.5)]).rows).toEqual(['1000', '1000', '0000', '0000']);
  });

  test('survives broken and enormous UVs', () => {
    const broken = [{ uvs: [0, 0, NaN, 1, 1, 1] }, { uvs: [0, 0, 1, 1], indices: [0, 1, 9] }];
    expect(drawn(broken).rows).toEqual(['0000', '0000', '0000', '0000']);
    expect(drawn([quad(0, 0, 1e9, 1e9)])).toEqual({ rows: ['1111', '1111', '1111', '1111'], wrap: true });
    expect(drawn([quad(1e30, 1e30, 1e30, 1e30)]).wrap).toBe(false);
  });
});

test('findIslands joins by sides, not by corners or round the end of a row', () => {
  const { mask } = sketch('# # ', '### ', '   #', '#   ');
  const runs = (...starts: number[]) => starts.map((start) => ({ start, end: start + (start === 4 ? 3 : 1) }));
  expect(findIslands(mask!, 4)).toEqual([
    { runs: runs(0, 2, 4), bounds: { left: 0, top: 0, width: 3, height: 2 } },
    { runs: runs(11), bounds: { left: 3, top: 2, width: 1, height: 1 } },
    { runs: runs(12), bounds: { left: 0, top: 3, width: 1, height: 1 } },
  ]);
});

describe('fillGutter', () => {
  function filled(map: OcclusionMap, rings?: number): number[] {
    fillGutter(map, rings);
    return [...map.values];
  }

  test('gives each gutter texel the nearer island', () => {
    expect(filled(sketch(' #   . '))).toEqual([0, 0, 0, 0.5, 1, 1, 1]);
  });

  test('goes round the edge of a tiling map', () => {
    expect(filled({ ...sketch('.#  '), wrap: true })).toEqual([1, 0, 0, 1]);
  });

  test('stops after the given rings', () => {
    expect(filled(sketch('.    '), 2)).toEqual([1, 1, 1, 0, 0]);
  });
});

describe('countSpecks', () => {
  test('counts spots of both tones, joined by corners, below the size', () => {
    const map = sketch('#.....###', '.#..#.#.#', '......###');
    expect([1, 2, 3, 9].map((size) => countSpecks(map, 0.5, size))).toEqual([0, 2, 3, 4]);
  });

  test('joins a spot across the edge of a tiling map', () => {
    const map = sketch('#...#', '.....');
    expect([countSpecks(map, 0.5, 2), countSpecks({ ...map, wrap: true }, 0.5, 2)]).toEqual([2, 0]);
  });

  test('counts neither the gutter nor a small island of one tone', () => {
    expect(countSpecks(sketch('.. ..  #', '.....   '), 0.5, 4)).toBe(0);
  });
});
