import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shortNames } from '#shared/model/short-names';

const shown = (...names: string[]) => names.map((name) => shortNames(names).get(name));

it("keeps of a VRoid character's names what tells them apart", () => {
  const expected = {
    N00_000_00_Body_00_SKIN: 'Body SKIN',
    N00_010_01_Onepiece_00_CLOTH_01: 'Onepiece 01',
    N00_010_01_Onepiece_00_CLOTH_02: 'Onepiece 02',
    N00_007_01_Tops_01_CLOTH_01: '007 Tops 01',
    N00_007_01_Tops_01_CLOTH_02: '007 Tops 02',
    N00_002_03_Tops_01_CLOTH_01: '002 Tops 01',
    N00_002_03_Tops_01_CLOTH_02: '002 Tops 02',
    N00_000_00_FaceMouth_00_FACE: 'FaceMouth',
    N00_000_00_EyeIris_00_EYE: 'EyeIris',
    N00_000_00_Face_00_SKIN: 'Face SKIN',
    N00_000_Hair_00_HAIR: 'Hair',
  };
  expect(shown(...Object.keys(expected).map((name) => `${name} (Instance)`))).toEqual(Object.values(expected));
});

it('leaves alone short names, plain phrases, a single name, and names that share nothing', () => {
  for (const names of [
    ['Wood_Dark', 'Wood_Light', 'Material.001', 'Material.002'],
    ['Leather and wood', 'Tile and timber', 'Old tile and timber'],
    ['N00_000_Hair_00_HAIR (Instance)'],
    ['Weathered_copper_roof', 'Stained glass window', '____________________'],
  ])
    expect(shown(...names)).toEqual(names);
});

it('keeps a word and a number where only the number differs', () => {
  expect(shown('SM_Env_Building_Wall_01', 'SM_Env_Building_Wall_02', 'SM_Env_Building_Roof_01')).toEqual([
    'Wall 01',
    'Wall 02',
    'Roof',
  ]);
});

it('never shows two names alike, nor one empty or longer', () => {
  const token = fc.constantFrom('N00', '01', '02', 'Body', 'body', 'CLOTH', 'Überwurf', '髪', '(Instance)', '');
  const name = fc
    .tuple(fc.array(token, { minLength: 1, maxLength: 7 }), fc.constantFrom('_', ' ', '.'))
    .map(([tokens, separator]) => tokens.join(separator))
    .filter(Boolean);
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 12 }), (names) => {
      const short = shortNames(names);
      expect(new Set(short.values()).size).toBe(names.length);
      for (const [full, text] of short) expect(text.length > 0 && text.length <= full.length).toBe(true);
    }),
    { seed: 19, numRuns: 200 },
  );
});
