import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { AnimationMixer, Box3, LoopOnce, Triangle, Vector3, type Mesh } from 'three';
import { describe, expect, it } from 'vitest';
import { fbxReferences } from '../../electron/files/references/fbx';
import { importFbx } from '../../renderer/engine/assets/models/import-fbx';
import { ImportContext } from '../../renderer/engine/assets/models/import-context';
import { vertexPlacer } from '../../renderer/engine/assets/models/vertex-placer';
import { card, doubles, FbxFile, ints, layer, polygons, type FbxRecord } from '../support/fbx';
import { CORPUS, HAS_CORPUS, useFolder } from '../support/workspace';

const folder = useFolder();
const [T, R, S] = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'];
/** Its first corner is at (1, 0, 0). */
const POINTER = polygons([1, 0, 0, 0, 1, 0, 0, 0, 0], [[0, 1, 2]]);
const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 3));

async function open(file: FbxFile | Buffer) {
  const bytes = file instanceof FbxFile ? file.binary() : file;
  const path = folder.path('a.fbx');
  const context = new ImportContext(path, new Uint8Array(bytes).buffer, fbxReferences(bytes, path), new Map(), null!);
  const imported = await importFbx(context);
  const { root, clips } = imported;
  const meshes = root.getObjectsByProperty('isMesh', true) as Mesh[];
  const mixer = new AnimationMixer(root);
  function pointsOf(mesh: Mesh, time?: number, clip = clips[0]) {
    mixer.stopAllAction();
    if (time !== undefined)
      Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), { time, clampWhenFinished: true });
    mixer.update(0);
    root.updateMatrixWorld(true);
    const place = vertexPlacer(mesh);
    return Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => place(vertex, new Vector3()));
  }
  return {
    ...imported,
    meshes,
    pointsOf,
    tip: (time?: number, clip?: (typeof clips)[0]) => pointsOf(meshes[0], time, clip)[0].toArray(),
    shown: meshes
      .filter((mesh) => [mesh, ...ancestorsOf(mesh)].every(({ visible }) => visible))
      .map(({ name }) => name),
    materials: meshes.flatMap(({ material }) => [material].flat().map(imported.describe)),
    problems: context.problems.map(({ severity, message }) => `${severity}: ${message}`),
  };
}

const ancestorsOf = ({ parent }: any): any[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

function trianglesOf({ geometry: { index, attributes } }: Mesh) {
  return Array.from({ length: index!.count / 3 }, (_, at) =>
    new Triangle().setFromAttributeAndIndices(
      attributes.position,
      index!.getX(3 * at),
      index!.getX(3 * at + 1),
      index!.getX(3 * at + 2),
    ),
  );
}

/** A little of everything. */
function puppet() {
  const file = new FbxFile('Maya');
  const bone = file.model(
    'Bone',
    { [T]: [0, 1, 0], InheritType: 2 },
    file.model('Hips', { [S]: [1, 2, 1] }),
    'LimbNode',
  );
  const { model, geometry } = file.mesh('Bödy {1}; ');
  file.texture(file.material(model, { DiffuseColor: [1, 0.5, 0] }), 'DiffuseColor', 'skin.png');
  file.skin(geometry, [{ bone, points: [0, 1] }]);
  const { layer } = file.take('Wave');
  file.animate(layer, bone, R, 'Z', { 0: 0, 1: 90 }, 0x408, [10, 20]);
  file.animate(layer, file.blendShape(geometry, 20, { 100: [0, 0, 1] }), 'DeformPercent', 'DeformPercent', {
    0: 0,
    1: 100,
  });
  return file;
}

describe('an FBX file', () => {
  const text = puppet().text().toString();
  it.each([
    ['64-bit sizes', puppet().binary(7700)],
    ['text', Buffer.from(text)],
    ['a byte order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['CR alone, and spaces', Buffer.from(text.replaceAll('\n', '\r').replaceAll('\t', ' '))],
    ['comments among its numbers', Buffer.from(text.replaceAll(/(a: [-\d]+,)/g, '$1 ; and so on\n'))],
  ])('reads the same with %s', async (_, bytes) => {
    const [plain, other] = [await open(puppet()), await open(bytes)];
    expect(other.meshes.map(({ name }) => name)).toEqual(['Bödy {1}; ']);
    expect(other.pointsOf(other.meshes[0], 0.5)).toEqual(plain.pointsOf(plain.meshes[0], 0.5));
    expect(other.materials).toEqual(plain.materials);
  });

  it('reads any number in text as JavaScript does', async () => {
    const numbers = fc.sample(fc.double({ min: -1e9, max: 1e9, noNaN: true }), { seed: 3, numRuns: 150 });
    numbers.push(
      ...numbers.map((_, index) => Number((Math.sin(index) * 10 ** (index % 9)).toPrecision(1 + (index % 15)))),
    );
    const file = new FbxFile();
    file.mesh('Cloud', polygons(numbers, [Array.from({ length: 100 }, (_, index) => index)]));
    const { position } = (await open(file.text())).meshes[0].geometry.attributes;
    expect([...position.array].map((value) => value + 0)).toEqual(numbers.map((value) => Math.fround(value) + 0));
  });

  it('keeps apart ids that differ only in their last bits', async () => {
    const file = new FbxFile();
    file.nextId = 2n ** 62n;
    for (const name of ['A', 'B']) file.material(file.mesh(name).model, {}, name);
    for (const bytes of [file.text(), file.binary()])
      expect((await open(bytes)).materials.map(({ name }) => name)).toEqual(['A', 'B']);
  });

  it('lists objects in the order that stored names were numbered in', async () => {
    const file = new FbxFile();
    for (const id of [2 ** 40 + 50, 900, 2 ** 40, 100]) {
      file.nextId = id;
      file.mesh(String(id));
    }
    expect((await open(file)).shown.map(Number)).toEqual([100, 900, 2 ** 40 + 50, 2 ** 40]);
  });

  it('reads version 6, with its shapes, textures and takes', async () => {
    const { tip, materials, clips } = await open(
      Buffer.from(`FBXHeaderExtension: { FBXVersion: 6100 }
        Objects: {
          Model: "Model::Old", "Mesh" {
            Properties60: {
              Property: "Lcl Translation", "Lcl Translation", "A",0,2,0
              Property: "Out", "Number", "A",50
            }
            Vertices: 1,0,0,0,1,0
              ,0,0,0
            PolygonVertexIndex: 0,1,-3
            LayerElementTexture: 0 { TextureId: 0 }
            Shape: "Out" { Indexes: 0 Vertices: 0,0,2 }
          }
          Material: "Material::Paint", "" { }
          Texture: "Texture::Wood", "TextureVideoClip" { FileName: "wood.png" }
        }
        Connections: {
          Connect: "OO", "Model::Old", "Model::Scene"
          Connect: "OO", "Material::Paint", "Model::Old"
          Connect: "OO", "Texture::Wood", "Model::Old"
        }
        Takes: { Take: "Slide" { Model: "Model::Old" { Channel: "Transform" { Channel: "T" {
          Channel: "X" { Key: 0,0,U,s,0,0,n,92372316000,32,L }
          Channel: "Y" { Default: 5 }
        } } } } }`),
    );
    expect([tip(), tip(0.5)]).toEqual([near([1, 2, 1]), near([6, 5, 1])]);
    expect([clips[0].name, materials[0].maps.albedoMap?.image]).toEqual(['Slide', folder.path('wood.png')]);
  });
});

describe('a damaged FBX file', () => {
  const SEEDED = { seed: 15, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
  const CLEAR =
    /^(the file is incomplete or damaged \(|not an FBX file|it is older than|the file is in the UTF-16|the file holds no triangles)/;
  const files = [puppet().text(), puppet().binary(), puppet().binary(7500)];
  const anyFile = fc.constantFrom(...files);

  it('is refused wherever it is cut', async () => {
    const cut = fc.asyncProperty(anyFile, fc.nat(), async (bytes, at) => {
      const footer = bytes === files[0] ? 2 : 205;
      await expect(open(bytes.subarray(0, at % (bytes.length - footer)))).rejects.toThrow(CLEAR);
    });
    await fc.assert(cut, SEEDED);
  });

  it('opens, or is refused clearly, whichever bytes change', async () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0xff, ...Buffer.from('-9e{}",*')));
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), byte), { minLength: 1, maxLength: 4 });
    const changed = fc.asyncProperty(anyFile, changes, async (bytes, edits) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of edits) copy[at % copy.length] = value;
      await open(copy).catch((error) => expect(error.message).toMatch(CLEAR));
    });
    await fc.assert(changed, SEEDED);
  });

  it('is not believed about the size of an array', async () => {
    const bytes = puppet().binary();
    bytes.writeUInt32LE(2 ** 32 - 1, bytes.indexOf('Verticesd') + 'Verticesd'.length);
    await expect(open(bytes)).rejects.toThrow(/the array before byte \d+ is broken/);
    const boastful = puppet().text().toString().replace('Vertices: *12', 'Vertices: *99999999999');
    expect((await open(Buffer.from(boastful))).meshes[0].geometry.attributes.position.count).toBe(4);
  });

  it('names a loop of parents, a face without its vertex, and a line that is not FBX', async () => {
    const [loop, lacking] = [new FbxFile(), new FbxFile()];
    const first = loop.model('A');
    loop.link(first, loop.model('B', {}, first));
    lacking.mesh('Torn', polygons([0, 0, 0], [[0, 1, 2]]));
    await expect(open(loop)).rejects.toThrow('its own ancestor');
    await expect(open(lacking)).rejects.toThrow('a face of "Torn" uses a vertex that it lacks');
    await expect(open(Buffer.from('; FBX\nObjects: {\n  :\n}'))).rejects.toThrow('line 3 is not FBX');
  });
});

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

describe('an FBX mesh', () => {
  it('fills a concave face exactly, and passes over edges and holes', async () => {
    const file = new FbxFile();
    const points = [2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0];
    const faces = [
      [0, 2],
      [0, 1, 2, 3, 4, 5],
      [0, 2, 1],
    ];
    file.mesh('Ell', [...polygons(points, faces), layer('Hole', 'ByPolygon', [ints('Hole', [0, 0, 1])])]);
    const { meshes, problems } = await open(file);
    expect([trianglesOf(meshes[0]).reduce((sum, one) => sum + one.getArea(), 0), problems]).toEqual([3, []]);
  });

  const marks = (mapping: string, values: number[]) => [
    layer('Smoothing', mapping, [ints('Smoothing', values)]),
    ints('Edges', [0, 1, 2, 4, 5]),
  ];
  it.each([
    ['groups that share a bit', marks('ByPolygon', [3, 6]), 0],
    ['groups that do not', marks('ByPolygon', [1, 2]), -Math.SQRT1_2],
    ['a soft edge', marks('ByEdge', [1, 0, 0, 0, 0]), 0],
    ['a hard edge', marks('ByEdge', [0, 1, 1, 1, 1]), -Math.SQRT1_2],
    ['nothing', [], -Math.SQRT1_2],
  ])('has normals from %s', async (_, records, lean) => {
    const file = new FbxFile();
    file.mesh('Roof', [
      ...polygons(
        [0, 0, 1, 0, 1, 1, -1, 0, 0, 1, 0, 0],
        [
          [0, 1, 2],
          [1, 0, 3],
        ],
      ),
      ...records,
    ]);
    expect((await open(file)).meshes[0].geometry.attributes.normal.getX(0)).toBeCloseTo(lean);
  });

  it('takes colours by vertex through their indices, as sRGB', async () => {
    const file = new FbxFile();
    const data = [doubles('Colors', [1, 0, 0, 1, 0, 0.5, 0, 1]), ints('ColorIndex', [1, 0, -1])];
    file.mesh('Painted', [...POINTER, layer('Color', 'ByVertice', data)]);
    const { color } = (await open(file)).meshes[0].geometry.attributes;
    expect([...color.array]).toEqual(near([0, 0.214, 0, 1, 0, 0, 1, 1, 1]));
  });

  it('uses the one material that all of its faces name', async () => {
    const file = new FbxFile();
    const { model } = file.mesh('Card', [...card(), layer('Material', 'AllSame', [ints('Materials', [1])])]);
    for (const name of ['Unused', 'Used']) file.material(model, {}, name);
    expect((await open(file)).meshes[0].geometry.groups).toEqual([{ start: 0, count: 6, materialIndex: 1 }]);
  });

  it('follows six bones at once', async () => {
    const file = new FbxFile();
    const bones = [0, 1, 2, 3, 4, 5].map((x) => file.model('Bone', { [T]: [x, 0, 0] }, 0, 'LimbNode'));
    file.skin(
      file.mesh('Pointer', POINTER).geometry,
      bones.map((bone) => ({ bone, points: [0], weight: 0.1 })),
    );
    expect((await open(file)).tip()).toEqual(near([3.5, 0, 0]));
  });

  it.each([
    ['the way from the mesh to the bone', -2],
    ["the mesh's own matrix", 0],
  ])('is bound where its bone was, with %s', async (_, y) => {
    const file = new FbxFile();
    const raised = (name: string, by: number) => doubles(name, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, by, 0, 1]);
    const more = [raised('Transform', y), raised('TransformLink', 2)];
    file.skin(file.mesh('Pointer', POINTER).geometry, [
      { bone: file.model('Bone', { [T]: [0, 3, 0] }), points: [0], more },
    ]);
    expect((await open(file)).tip()).toEqual(near([1, 1, 0]));
  });

  it.each([
    [25, [0.5, 0, 0]],
    [75, [0.5, 1, 0]],
    [150, [-1, 4, 0]],
  ])('passes through an in-between shape at %i percent', async (percent, [x, y, z]) => {
    const file = new FbxFile();
    file.blendShape(file.mesh('Card').geometry, percent, { 50: [1, 0, 0], 100: [0, 2, 0] });
    expect((await open(file)).tip()).toEqual(near([x - 1, y - 1, z]));
  });

  it('turns its normals with a shape that has none of its own', async () => {
    const file = new FbxFile();
    file.mesh('Lid', [
      ...card(),
      ['Shape', ['Open'], [ints('Indexes', [2, 3]), doubles('Vertices', [0, -2, -2, 0, -2, -2])]],
    ]);
    const [{ array }] = (await open(file)).meshes[0].geometry.morphAttributes.normal!;
    // From +Z to +Y.
    expect([...array]).toEqual(near(Array(4).fill([0, 1, -1]).flat()));
  });

  it.each([
    ['Maya', ['Independent']],
    ['Blender', ['Child', 'Independent']],
  ])('hides its children as %s does', async (application, shown) => {
    const file = new FbxFile(application);
    const { model } = file.mesh('Hidden', card(), { Visibility: 0 });
    file.mesh('Child', card(), {}, model);
    file.mesh('Independent', card(), { 'Visibility Inheritance': 0 }, model);
    file.link(file.mesh('On a layer').model, file.add('CollectionExclusive', 'Off', 'DisplayLayer', { Show: 0 }));
    expect((await open(file)).shown).toEqual(shown);
  });

  it('says why a file of NURBS shows nothing', async () => {
    const file = new FbxFile();
    file.link(file.add('Geometry', '', 'NurbsSurface'), file.model('Vase'));
    await expect(open(file)).rejects.toThrow(/no triangles. object "Vase": NURBS/);
  });

  it.each([
    [0, 'coatColor', 0],
    [1, 'coatColor', 1],
    [0, 'coat', 1],
  ])('names the maps of a clear coat that shows: weight %i, %s', async (weight, property, count) => {
    const file = new FbxFile('Maya');
    file.texture(file.material(file.mesh('Car').model, { 'Maya|coat': weight }), `Maya|${property}`, 'coat.png');
    expect((await open(file)).problems).toEqual(Array(count).fill(expect.stringContaining('clear coat')));
  });

  it('says once what it cannot show', async () => {
    const file = new FbxFile('Maya');
    for (const name of 'ABCDE') file.mesh(name, [...card(), ['Smoothness', [3]], ['PreviewDivisionLevels', [2]]]);
    const { model } = file.mesh('Ground');
    const material = file.material(model);
    const layers = file.link(file.add('LayeredTexture', '', ''), material, 'DiffuseColor');
    for (const path of ['under.png', 'over.png']) file.texture(layers, undefined, path);
    for (const property of ['DisplacementColor', 'SpecularColor']) file.texture(material, property, 'other.png');
    file.animate(file.take('Blink').layer, model, 'Visibility', 'Visibility', { 0: 1, 1: 0 });
    const { problems, materials } = await open(file);
    expect(problems).toEqual([
      expect.stringMatching(/^warning: objects "A", "B", "C", "D" and 1 more: subdivision/),
      expect.stringMatching(/^warning: clip "Blink": objects do not appear/),
      expect.stringMatching(/^warning: material "Paint": displacement/),
      expect.stringMatching(/^warning: material "Paint": of a layered texture/),
    ]);
    expect(materials.at(-1)!.maps.albedoMap?.image).toBe(folder.path('under.png'));
  });
});

describe('an FBX take', () => {
  it.each([
    ['linear', 4, [0, 0], 8],
    ['stepped', 2, [0, 0], 0],
    ['eased', 0x408, [0, 0], 5],
    ['thrown', 0x408, [32, 0], 14],
  ])('follows a curve that is %s', async (_, flags, slopes, x) => {
    const file = new FbxFile();
    file.animate(file.take('Go').layer, file.mesh('Pointer', POINTER).model, T, 'X', { 0: 0, 2: 32 }, flags, slopes);
    expect((await open(file)).tip(0.5)).toEqual(near([1 + x, 0, 0]));
  });

  // Hermite's curve at a half is the mean of its ends, and an eighth of the difference of their slopes.
  it.each([
    ['none', [0, 0, 0], 16 + (32 - 16) / 8, 32 + 16 / 8],
    ['tension', [1, 0, 0], 16, 32],
    ['continuity', [0, -1, 0], 16 + (64 - 32) / 8, 32],
    ['bias', [0, 0, 1], 16 + (0 - 32) / 8, 32 + 32 / 8],
  ])('follows TCB keys with %s', async (_, settings, early, late) => {
    const file = new FbxFile();
    const { model } = file.mesh('Pointer', POINTER);
    file.animate(file.take('Go').layer, model, T, 'X', { 0: 0, 1: 32, 2: 32 }, 0x208, settings);
    const { tip } = await open(file);
    expect([tip(0.5), tip(1.5)]).toEqual([near([1 + early, 0, 0]), near([1 + late, 0, 0])]);
  });

  it('names the objects whose constraints should move them, and were not baked', async () => {
    const file = new FbxFile();
    const { layer } = file.take('Swing');
    const [arm, post] = [file.model('Arm'), file.model('Post')];
    const hand = file.model('Hand', {}, arm);
    file.animate(layer, arm, R, 'Z', { 0: 0, 1: 90 });
    const constrained = (name: string, source: number, settings = {}, parent = 0) => {
      const constraint = file.add('Constraint', '', 'Parent-Child', settings);
      file.link(source, constraint, 'Source (Parent)');
      return file.link(file.mesh(name, card(), {}, parent).model, constraint, 'Constrained object (Child)');
    };
    constrained('Sword', hand);
    constrained('Still', post);
    constrained('Off', hand, { Active: 0 });
    constrained('Carried', hand, {}, arm);
    file.animate(layer, constrained('Baked', hand), R, 'Z', { 0: 0, 1: 90 });
    expect((await open(file)).problems).toEqual([expect.stringMatching(/^warning: object "Sword": constraints do/)]);
  });

  it('turns all the way round a pivot, and moves only its own of two namesakes', async () => {
    const file = new FbxFile();
    file.mesh('Twin', POINTER);
    const { model } = file.mesh('Twin', POINTER, { RotationPivot: [3, 0, 0] });
    file.animate(file.take('Spin').layer, model, R, 'Z', { 0: 0, 4: 360 });
    const { meshes, pointsOf } = await open(file);
    expect(meshes.map((mesh) => pointsOf(mesh, 3)[0].toArray())).toEqual([near([1, 0, 0]), near([3, 2, 0])]);
  });

  it('adds its layers by their weights, apart from other takes', async () => {
    const file = new FbxFile();
    const { model } = file.mesh('Pointer', POINTER);
    const { stack, layer } = file.take('Layered');
    file.animate(layer, model, T, 'X', { 0: 0, 2: 2 });
    file.animate(file.link(file.add('AnimationLayer', '', '', { Weight: 50 }), stack), model, T, 'X', { 0: 0, 2: 20 });
    file.animate(file.take('Other').layer, model, T, 'Y', { 0: 0, 4: 4 });
    const { clips, tip } = await open(file);
    expect(clips).toMatchObject([
      { name: 'Layered', duration: 2 },
      { name: 'Other', duration: 4 },
    ]);
    expect(clips.map((clip) => tip(1, clip))).toEqual([near([7, 0, 0]), near([1, 1, 0])]);
  });
});

describe("an FBX file's images", () => {
  it('are told apart by their folders, and only the lesser ones may be missing', async () => {
    const file = new FbxFile();
    const material = file.material(file.mesh('Card').model);
    const paths = {
      DiffuseColor: 'a\\Map.png',
      EmissiveColor: 'b\\Map.png',
      TransparentColor: 'gone.png',
      Bump: 'lost.png',
    };
    for (const [property, path] of Object.entries(paths)) file.texture(material, property, path);
    const [first, second] = ['a/map.png', 'b/map.png'].map((name) => folder.write(name, ''));
    const { materials, problems } = await open(file);
    expect(materials[0].maps).toMatchObject({
      albedoMap: { image: first },
      emissionMap: { image: second },
      opacityMap: { image: folder.path('gone.png') },
    });
    expect(problems).toEqual([expect.stringMatching(/^warning: the image "lost.png" is missing/)]);
  });

  it("are found in the last folder of a path from the author's machine", async () => {
    const file = new FbxFile();
    const image = folder.write('Maps/bark.png', '');
    file.texture(file.material(file.mesh('Tree').model), 'DiffuseColor', 'C:\\Art\\Tree\\Maps\\bark.png');
    expect((await open(file)).materials[0].maps.albedoMap?.image).toBe(image);
  });

  it('are a warning when Blender never saved them', async () => {
    const file = new FbxFile('Blender');
    const paths: FbxRecord[] = [
      ['FileName', [folder.path()]],
      ['RelativeFilename', ['.']],
    ];
    file.link(file.add('Texture', '', '', {}, paths), file.material(file.mesh('Card').model), 'DiffuseColor');
    expect((await open(file)).problems).toEqual([
      expect.stringMatching(/^warning: material "Paint": textures with no image/),
    ]);
  });

  it('are not guessed at when named in an old code page', async () => {
    const file = new FbxFile();
    file.texture(file.material(file.mesh('Card').model), 'DiffuseColor', 'tête.png');
    folder.write('t\ufffdte.png', '');
    const { materials, problems } = await open(Buffer.from(file.text().toString(), 'latin1'));
    expect([materials[0].maps.albedoMap, problems]).toEqual([undefined, [expect.stringMatching(/old code page/)]]);
  });
});

describe.skipIf(!HAS_CORPUS)('a real export (needs ../shared/corpus)', () => {
  const read = (name: string) => readFileSync(join(CORPUS, 'models/fbx/ufbx', name));
  const names = HAS_CORPUS ? readdirSync(join(CORPUS, 'models/fbx/ufbx')) : [];

  it.each(names.filter((name) => name.endsWith('.obj')))('has the shape of %s', async (obj) => {
    const fbx = names.find((name) => name.startsWith(`${obj.slice(0, -4)}_`))!;
    const { meshes, pointsOf } = await open(read(fbx));
    const ours = meshes.flatMap((mesh) => pointsOf(mesh));
    const truth = [...String(read(obj)).matchAll(/^v (.*)/gm)].map(
      ([, line]) => new Vector3(...line.trim().split(/\s+/).map(Number)),
    );
    const gap = (from: Vector3[], to: Vector3[]) =>
      Math.max(...from.map((one) => Math.min(...to.map((other) => one.distanceTo(other)))));
    const size = new Box3().setFromPoints(truth).getSize(new Vector3()).length();
    expect(Math.max(gap(ours, truth), gap(truth, ours)) / size).toBeLessThan(1e-4);
  });

  it('shows one level of each group, and nothing that is hidden', async () => {
    expect((await open(read('maya_lod_group_7500_binary.fbx'))).shown).toEqual(['pPlatonic1', 'pSphere1']);
    expect((await open(read('maya_cube_hidden_7500_binary.fbx'))).shown).toEqual([]);
  });
});
