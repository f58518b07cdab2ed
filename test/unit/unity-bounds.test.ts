import { Matrix4 } from 'three';
import { expect, it } from 'vitest';
import { meshFile } from '#shared/targets/urp/assets/mesh';

it('bounds a Unity mesh, and each bone around the vertices that it moves, in its own space', () => {
  const arrays = [
    Float32Array.of(1, 0, 0, 2, 3, 0, 0, 1, 4),
    Uint16Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 2, 0, 0),
    Float32Array.of(1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0),
    Uint16Array.of(0, 1, 2),
  ];
  const primitives = [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 }, indices: 3 }];
  const poses = [new Matrix4(), new Matrix4().makeTranslation(0, 10, 0), new Matrix4()].map((one) => one.toArray());
  const text = meshFile({ numbers: (at: number) => arrays[at] } as any, { primitives }, 'Body', poses);

  expect(text.match(/m_(Min|Max): .*/g)).toEqual([
    'm_Min: {x: -2, y: 0, z: 0}',
    'm_Max: {x: -1, y: 3, z: 0}',
    'm_Min: {x: -2, y: 11, z: 0}',
    'm_Max: {x: 0, y: 13, z: 4}',
    'm_Min: {x: Infinity, y: Infinity, z: Infinity}',
    'm_Max: {x: -Infinity, y: -Infinity, z: -Infinity}',
  ]);
  expect(text).toContain('m_LocalAABB:\n    m_Center: {x: -1, y: 1.5, z: 2}\n    m_Extent: {x: 1, y: 1.5, z: 2}');
});
