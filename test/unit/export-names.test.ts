import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NameList, safeFileName, safeName, safeTitle } from '#shared/targets/names';

it('names are safe and unique, whatever they are made from', () => {
  expect(['Crème brûlée', '2nd', '肌', 'CON'].map((text) => safeName(text, 'Material'))).toEqual([
    'Creme_brulee',
    'Material_2nd',
    'Material',
    'Material_CON',
  ]);
  const kept = ['顔', 'からだ', '머리', 'Кожа_2', 'ผิว'];
  expect(kept.map((text) => safeFileName(text.normalize('NFD'), 'Material'))).toEqual(kept);
  expect(['Crème/..', 'nul', '***'].map((text) => safeFileName(text, 'Mesh'))).toEqual(['Creme', 'Mesh_nul', 'Mesh']);
  expect(Buffer.byteLength(safeFileName('顔'.repeat(99), 'Mesh'))).toBeLessThan(100);
  expect(safeTitle('rig:左腕.L', 'Node')).toBe('rig_左腕_L');
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('a', 'A', 'a_2', 'a 2'));
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      const list = new NameList();
      const names = texts.map((one) => list.take(safeName(one, 'Thing')));
      expect(names.filter((name) => !/^[a-z]\w*$/i.test(name))).toEqual([]);
      expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
    }),
    { seed: 14 },
  );
});
