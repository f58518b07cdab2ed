import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { FbxFile } from '../support/fbx';
import { near, POINTER, R, S, T, trianglesOf, useFbx } from './fbx-fixtures';

const { open } = useFbx();

describe('a place in an FBX file', () => {
  it.each<[string, any, number[]]>([
    ['X, then Y', { [R]: [90, 90, 0] }, [0, 0, -1]],
    ['Y, then X', { [R]: [90, 90, 0], RotationOrder: 3 }, [0, 1, 0]],
    ['an order that is switched off', { [R]: [90, 90, 0], RotationOrder: 3, RotationActive: 0 }, [0, 0, -1]],
    ['a turn before', { [R]: [0, 0, 90], PreRotation: [90, 0, 0] }, [0, 0, 1]],
    ['a turn after, which is inverted', { [R]: [90, 0, 0], PostRotation: [0, 0, 90] }, [0, 0, -1]],
    ['a rotation pivot', { [R]: [0, 0, 90], RotationPivot: [3, 0, 0], RotationOffset: [0, 0, 1] }, [3, -2, 1]],
    ['a scaling pivot', { [S]: [2, 2, 2], ScalingPivot: [3, 0, 0], ScalingOffset: [0, 1, 0] }, [-1, 1, 0]],
    [
      'a geometric transform',
      { [R]: [0, 0, 90], GeometricTranslation: [1, 0, 0], GeometricScaling: [3, 1, 1] },
      [0, 4, 0],
    ],
  ])('follows %s', async (_, properties, tip) => {
    const file = new FbxFile();
    file.mesh('Pointer', POINTER, properties);
    expect((await open(file)).tip()).toEqual(near(tip));
  });

  it.each([
    [0, [2, 2, 0]],
    [1, [2, 3, 0]],
    [2, [2, 1, 0]],
  ])("inherits a parent's uneven scale in way %i, at rest and in a clip", async (InheritType, tip) => {
    const [still, moving] = [new FbxFile(), new FbxFile()];
    const child = { [T]: [1, 0, 0], [R]: [0, 0, 90], InheritType };
    still.mesh('Pointer', POINTER, child, still.model('Parent', { [S]: [2, 3, 1] }));
    const parent = moving.model('Parent');
    moving.mesh('Pointer', POINTER, child, parent);
    const { layer } = moving.take('Grow');
    moving.animate(layer, parent, S, 'X', { 0: 1, 2: 3 });
    moving.animate(layer, parent, S, 'Y', { 0: 1, 2: 5 });
    expect([(await open(still)).tip(), (await open(moving)).tip(1)]).toEqual([near(tip), near(tip)]);
  });

  it.each<[string, any, number[]]>([
    ['Z up', { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }, [1, 3, -2]],
    ['X up', { UpAxis: 0, CoordAxis: 1, CoordAxisSign: -1 }, [-2, 1, 3]],
    ['left-handed axes', { FrontAxisSign: -1 }, [1, 2, -3]],
    ['units, which are kept', { UnitScaleFactor: 100 }, [1, 2, 3]],
  ])('allows for %s', async (_, settings, tip) => {
    const file = new FbxFile('Max', settings);
    file.mesh('Pointer', POINTER, { [T]: [0, 2, 3] });
    expect((await open(file)).tip()).toEqual(near(tip));
  });

  it('gives each instance its own geometric transform, and keeps a mirrored one facing out', async () => {
    const file = new FbxFile();
    const { geometry } = file.mesh('First', POINTER);
    file.link(geometry, file.model('Same', {}, 0, 'Mesh'));
    file.link(geometry, file.model('Mirrored', { GeometricScaling: [-1, 1, 1] }, 0, 'Mesh'));
    const { meshes, pointsOf } = await open(file);
    expect(meshes[1].geometry).toBe(meshes[0].geometry);
    expect(meshes.map((mesh) => pointsOf(mesh)[0].x)).toEqual([1, 1, -1]);
    expect(trianglesOf(meshes[2])[0].getNormal(new Vector3()).z).toBe(1);
  });

  it('points cameras and lights as the file does', async () => {
    const file = new FbxFile();
    const add = (type: string, settings: any) => {
      const model = file.model(type, {}, 0, type);
      file.link(file.add('NodeAttribute', '', type, settings), model);
      return model;
    };
    add('Camera', { ApertureMode: 3, FocalLength: 12.7, FilmHeight: 1 });
    add('Light', { LightType: 2, OuterAngle: 90, Intensity: 250 });
    file.link(file.model('Aim', { [T]: [0, 0, 7] }), add('Camera', {}), 'LookAtProperty');
    const { root } = await open(file);
    const [camera, aimed] = root.getObjectsByProperty('isCamera', true);
    const [light] = root.getObjectsByProperty('isLight', true);
    expect([camera, light]).toMatchObject([{ fov: expect.closeTo(90) }, { angle: Math.PI / 4, intensity: 2.5 }]);
    expect([camera, light, aimed].map((one) => one.localToWorld(new Vector3(0, 0, -1)).toArray())).toEqual(
      [
        [1, 0, 0],
        [0, -1, 0],
        [0, 0, 1],
      ].map(near),
    );
  });
});

it("reads Blender's material and orthographic camera as its exporter means them", async () => {
  const file = new FbxFile('Blender (stable FBX IO)');
  file.material(file.mesh('Card').model, {
    Shininess: 49,
    ReflectionFactor: 0.7,
    TransparencyFactor: 0.6,
    BumpFactor: 0,
  });
  const lens = { CameraProjectionType: 1, OrthoZoom: 6, AspectWidth: 2, AspectHeight: 1 };
  file.link(file.add('NodeAttribute', '', 'Camera', lens), file.model('Front', {}, 0, 'Camera'));
  const { root, materials } = await open(file);
  const [roughness, metalness, opacity] = near([0.3, 0.7, 0.4]);
  expect(materials[0].values).toMatchObject({ roughness, metalness, opacity, normalStrength: undefined });
  expect(root.getObjectByProperty('isCamera', true)).toMatchObject({ right: 300, top: 150 });
});

it("keeps Blender's lamps in proportion to its sun", async () => {
  const file = new FbxFile('Blender (stable FBX IO)');
  for (const settings of [
    { LightType: 1, Intensity: 300 },
    { LightType: 0, Intensity: 20_000 },
  ])
    file.link(file.add('NodeAttribute', '', 'Light', settings), file.model('Lamp', {}, 0, 'Light'));
  file.mesh('Card');
  const [sun, lamp] = (await open(file)).root.getObjectsByProperty('isLight', true) as any[];
  // 200 W over a sphere of 2 m, against 3 W on each square metre.
  expect(lamp.intensity / 200 ** lamp.decay / sun.intensity).toBeCloseTo(200 / (4 * Math.PI * 2 ** 2) / 3);
});
