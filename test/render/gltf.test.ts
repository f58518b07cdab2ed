import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, it } from 'vitest';
import { celadonOnDisplay, readPicture } from '../support/command-line';
import { errorsInGlb, exportScene, jsonOfGlb } from '../support/exports';
import { hullOf, objOf } from '../support/hulls';
import { sphere, writeModel } from '../support/models';
import { distance, encode, solidPng, type Pixels } from '../support/pixels';
import { RawGltf } from '../support/raw-gltf';
import { frontCamera, useScenes } from '../support/scenes';
import { projectText, shaderOf } from '../support/workspace';

const scene = useScenes([760, 520]);
const [RED, GREEN, BLUE, BLACK] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];
const bytesOf = (color: number[]) => color.map((value) => Math.round(encode(value)));
const HIDDEN = { extensions: { KHR_node_visibility: { visible: false } } };

/** In its albedo on black, from −4 to 4. */
async function open(file: string, more = {}, ofModel = {}) {
  const project = {
    models: [{ id: 'model', file, ...ofModel }],
    defaultLook: { shader: scene.write('flat.glsl', shaderOf('s.albedo')) },
    camera: frontCamera(4),
    sun: { shadows: false },
    environment: { color: '#000000' },
    ...more,
  };
  expect(await scene.studio.open(scene.write('scene.celadon', projectText(project)))).toBe(true);
}
const show = (file: RawGltf, more = {}, ofModel = {}) => open(scene.write('model.gltf', file.text), more, ofModel);
const exportAgain = (file: RawGltf) =>
  scene.studio.untilReloaded(scene.path('model.gltf'), () => scene.write('model.gltf', file.text));
const colorAt = (picture: Pixels, x = 0, y = 0) => picture.sample(0.5 + x / 8, 0.5 - y / 8);
const middle = async () => colorAt(await scene.picture(32));
const undo = () => scene.studio.run(({ document }) => document.undo());

async function saveAndReopen() {
  await scene.studio.run(({ files }) => files.save());
  await scene.studio.open(scene.path('scene.celadon'));
}

async function exportedGlb() {
  await exportScene(scene.studio, 'glb', scene.path('out.glb'));
  const glb = readFileSync(scene.path('out.glb'));
  expect(await errorsInGlb(glb)).toEqual([]);
  return glb;
}

it('starts with hidden nodes hidden, until they are shown or the file shows them', async () => {
  const file = new RawGltf();
  const collider = file.add('nodes', { name: 'Thing', mesh: file.square(6, file.material('Red', RED)) });
  const parent = file.show({ children: [collider], translation: [0, 0, 1], ...HIDDEN });
  file.show({ name: 'Thing', mesh: file.square(2, file.material('Green', GREEN)) });
  const lit = scene.write('lit.glsl', shaderOf('s.albedo * mainLight(s).shadow'));
  await show(file, { defaultLook: { shader: lit }, sun: { direction: [0, 0, 1] } });
  expect(await middle()).toEqual(bytesOf(GREEN));
  expect(await scene.studio.run(({ engine }) => engine.engine.scene.extent(0).max)).toEqual([1, 1, 0]);
  expect(jsonOfGlb(await exportedGlb()).meshes.map(({ name }: any) => name)).toEqual(['Thing (2)']);

  const showIt = scene.studio.page.getByRole('button', { name: 'Show Thing', exact: true });
  await showIt.click();
  await undo();
  expect(await middle()).toEqual(bytesOf(GREEN));
  await showIt.click();
  await saveAndReopen();
  expect(await middle()).toEqual(bytesOf(RED));

  await scene.studio.run(({ sceneEdits }) => sceneEdits.toggleObjects('model', ['Thing']));
  expect((await scene.studio.project).models[0].objects).toEqual([]);
  delete file.json.nodes[parent].extensions;
  await exportAgain(file);
  expect(await middle()).toEqual(bytesOf(RED));
});

describe('a modelled hull', () => {
  const [body, hull] = [sphere(24, 3), hullOf(sphere(24, 3), 0.6)];
  const ink = { color: [0, 0, 1, 1] as [number, number, number, number], doubleSided: true };
  const bone = { degrees: 30, moves: () => true };
  const obj = (first: string, second: string) => {
    scene.write('m.mtl', 'newmtl Skin\nKd 1 1 1\nnewmtl Ink\nKd 0 0 1\n');
    return scene.write('m.obj', objOf([`mtllib m.mtl\n${first}`, hull], [second, body]));
  };
  const WHITE = [1, 1, 1];

  it.each<[string, () => string | Promise<string>, number[]]>([
    [
      'skinned in glTF',
      () =>
        writeModel(scene.path('m.glb'), [
          { geometry: body, bone },
          { geometry: hull, bone, material: ink },
        ]),
      BLUE,
    ],
    [
      'in the same glTF primitive',
      () => writeModel(scene.path('m.glb'), [{ geometry: mergeGeometries([hull, body]) }]),
      WHITE,
    ],
    ['as an OBJ material', () => obj('o Ball\nusemtl Ink', 'usemtl Skin'), BLUE],
    ['in the same OBJ material', () => obj('o Ball\nusemtl Skin', ''), WHITE],
  ])('neither shadows nor hides its body, %s', async (_, write, rim) => {
    // A look that asks for both sides and an outline of its own would hide the body too.
    const look = `#pragma state cull=none
      Hull hull(Vertex v) { return Hull(0.01, false); }
      vec4 shadeHull(Surface s) { return vec4(1, 0, 0, 1); }
      ${shaderOf('s.albedo * (length(s.position) > 3.3 ? 1.0 : mainLight(s).shadow)')}`;
    await open(await write(), {
      defaultLook: { shader: scene.write('lit.glsl', look) },
      sun: { direction: [1, 0.5, 0.8] },
    });
    const picture = await scene.picture(64);
    expect([colorAt(picture, 1), colorAt(picture, 3.3)]).toEqual([bytesOf(WHITE), bytesOf(rim)]);
    if (rim === BLUE) return;
    const { materials } = jsonOfGlb(await exportedGlb());
    expect(materials.map(({ doubleSided = false }: any) => doubleSided)).toEqual([true, false]);
  });
});

it('follows eight bones, and exports them', async () => {
  const file = new RawGltf();
  const joints = [0, 0, 0, 0, 4, 8].map((x) => file.show({ translation: [x, 0, 0] }));
  const attributes = {
    JOINTS_0: file.atCorners([0, 1, 2, 3], Uint8Array),
    WEIGHTS_0: file.atCorners([0.2, 0.2, 0.1, 0.1]),
    JOINTS_1: file.atCorners([4, 5, 0, 0], Uint8Array),
    WEIGHTS_1: file.atCorners([0.35, 0.05, 0, 0]),
  };
  const mesh = file.square(1, file.material('Green', GREEN), { attributes });
  file.show({ mesh, skin: file.add('skins', { joints }) });
  file.show({ mesh, translation: [-2, 0, 0] });
  await show(file);
  // 0.35 × 4 + 0.05 × 8 = 1.8, at ten pixels to the unit.
  const columns = (await scene.picture(80)).row(40, 1).flatMap((value, x) => (value > 128 ? x : []));
  expect([columns[0], columns.at(-10), columns.at(-1)]).toEqual([15, 53, 62]);

  const exported = await new NodeIO().readBinary(new Uint8Array(await exportedGlb()));
  const [primitive] = exported.getRoot().listMeshes()[0].listPrimitives();
  const first = (name: string) => primitive.getAttribute(name)!.getElement(0, [] as number[]);
  expect(first('JOINTS_1')).toEqual([3, 5, 0, 0]);
  expect(distance([...first('WEIGHTS_0'), ...first('WEIGHTS_1')], [0.35, 0.2, 0.2, 0.1, 0.1, 0.05, 0, 0])).toBeLessThan(
    1e-6,
  );
  const lost = await exportScene(scene.studio, 'unitypackage', scene.path('out.unitypackage'));
  expect(JSON.stringify(lost)).toContain('four strongest bones');
});

it('wears the chosen variant, and keeps each look on its material', async () => {
  const file = new RawGltf();
  const [blue, green] = [file.material('Cloth', BLUE), file.material('Cloth', GREEN)];
  const extensions = { KHR_materials_variants: { mappings: [{ material: blue, variants: [1] }] } };
  file.show({ mesh: file.square(2, green, { extensions }) });
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Spring' }, { name: 'Winter' }] } };
  const dim = { shader: scene.write('dim.glsl', shaderOf('s.albedo * 0.5')) };
  await show(file, {}, { materials: [{ name: 'Cloth', ...dim }] });
  const choose = (variant: string) => scene.studio.page.getByLabel('Variant of model.gltf').selectOption(variant);
  const dimGreen = bytesOf([0, 0.5, 0]);

  await choose('Spring');
  expect(await middle()).toEqual(dimGreen);
  await scene.studio.menu('Look/Material Variant/Winter');
  await expect.poll(middle).toEqual(bytesOf(BLUE));
  await undo();
  expect(await middle()).toEqual(dimGreen);
  await choose('Winter');
  await saveAndReopen();
  expect(await middle()).toEqual(bytesOf(BLUE));
  expect((await scene.studio.project).models[0].materials).toMatchObject([{ name: 'Cloth' }]);

  file.json.extensions.KHR_materials_variants.variants[1].name = 'Frost';
  await exportAgain(file);
  expect(await scene.studio.problems).toEqual([
    'scene.celadon: model.gltf has no variant "Winter". There are: Spring, Frost',
  ]);
});

it("offers the file's cameras and lights, where the project has put the model", async () => {
  const file = new RawGltf();
  file.show({ mesh: file.square(2, file.material('Green', GREEN)) });
  file.show({ mesh: file.square(2, file.material('Blue', BLUE)), translation: [20, 0, 0] });
  const camera = file.add('cameras', { type: 'perspective', perspective: { yfov: Math.PI / 6, znear: 0.1 } });
  file.show({ name: 'Close', camera, translation: [20, 0, 2] });
  const lights = [
    { type: 'directional', intensity: 683, color: RED },
    { type: 'point', intensity: 1000 },
  ];
  file.json.extensions = { KHR_lights_punctual: { lights } };
  for (let at = 0; at < 10; at++)
    file.show({
      name: `Lamp ${at}`,
      translation: [at, 0, 3],
      extensions: { KHR_lights_punctual: { light: Math.min(at, 1) } },
    });
  await show(file, {}, { position: [0, 5, 0], scale: 2 });
  const { page } = scene.studio;

  await page.getByRole('button', { name: 'Close', exact: true }).click();
  const pose = await scene.studio.run(({ viewport }) => viewport.camera);
  expect(pose).toMatchObject({ position: [40, 5, 4], fov: expect.closeTo(30) });
  expect(await middle()).toEqual(bytesOf(BLUE));

  const before = await scene.studio.project;
  const takeOver = () => page.getByRole('button', { name: 'Use the lights of model.gltf' }).click();
  await takeOver();
  await undo();
  expect(await scene.studio.project).toEqual(before);
  await takeOver();
  await saveAndReopen();
  await takeOver();
  const after = await scene.studio.project;
  expect(after.sun).toMatchObject({ color: '#ff0000', direction: [0, 0, 1], intensity: 1 });
  expect(after.lights.map(({ position }) => position)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((at) => [2 * at, 5, 6]));
  expect(await scene.studio.problems).toEqual([expect.stringMatching(/^model.gltf: .* 8 lights .* left out: Lamp 9$/)]);
  expect(await scene.studio.run(({ sceneEdits }) => sceneEdits.bookmarks.map(({ name }) => name))).toEqual(['Close']);

  const options = '--bookmark Close --size 16x16 --shader flat.glsl -o out.png'.split(' ');
  expect(await celadonOnDisplay(scene.path(), 'render', 'model.gltf', ...options)).toMatchObject({ code: 0 });
  expect(readPicture(scene.path('out.png')).sample()).toEqual(bytesOf(BLUE));
});

it('gives materials the colour that is in their other layers and images', async () => {
  const file = new RawGltf();
  const layered = (color: number[], name: string, layer: object) =>
    file.material(name, color, { extensions: { [`KHR_materials_${name}`]: layer } });
  const greenPng = solidPng([0, 255, 0]);
  const png = file.add('textures', { source: file.image(greenPng, 'image/png') });
  const source = file.image(await sharp(greenPng).resize(16).avif({ lossless: true }).toBuffer(), 'image/avif');
  const avif = file.add('textures', { extensions: { EXT_texture_avif: { source } } });
  file.json.extensionsRequired = ['EXT_texture_avif'];
  const cases: [number, number[]][] = [
    [layered(BLACK, 'sheen', { sheenColorFactor: RED }), [0.6, 0, 0]],
    [layered(BLACK, 'sheen', { sheenColorFactor: [1, 1, 1], sheenColorTexture: { index: png } }), [0, 0.6, 0]],
    [layered([0, 0, 0.1], 'sheen', { sheenColorFactor: [1, 1, 1] }), [0, 0, 0.1]],
    [layered(GREEN, 'sheen', { sheenColorFactor: RED }), GREEN],
    [
      layered(BLACK, 'pbrSpecularGlossiness', { diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.7, 0.3] }),
      [1, 0.7, 0.3],
    ],
    [file.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index: avif } } }), GREEN],
  ];
  for (const [at, [material]] of cases.entries())
    file.show({ mesh: file.square(0.9, material), translation: [at - 3, 0, 0] });
  await show(file, { version: 2 });
  const picture = await scene.picture(64);
  for (const [at, [, color]] of cases.entries())
    expect(distance(colorAt(picture, at - 3), bytesOf(color)), `case ${at}`).toBeLessThan(4);
});

it('draws each way that glTF has of putting a square in a place', async () => {
  const file = new RawGltf();
  const green = file.material('Green', GREEN);
  const square = (more = {}, ofMesh = {}) => file.square(0.6, green, more, ofMesh);
  const [up, none] = [{ POSITION: file.atCorners([0, 2, 0]) }, { POSITION: file.atCorners([0, 0, 0]) }];
  const raised = [-0.3, 2.3, 0, 0.3, 2.3, 0, -0.3, 1.7, 0, 0.3, 1.7, 0];
  const order = (...corners: number[]) => file.accessor(corners, 1, Uint16Array);

  // Half of its corners are wrong in an interleaved buffer, and put right by a sparse accessor.
  const sparse = file.accessor(raised, 3);
  const padded = [0, 1, 2, 3].flatMap((at) => [...(at < 2 ? raised.slice(3 * at, 3 * at + 3) : [0, 0, 0]), 9]);
  Object.assign(file.json.accessors[sparse], {
    bufferView: file.view(Float32Array.from(padded), { byteStride: 16 }),
    sparse: {
      count: 2,
      indices: { bufferView: file.view(Uint16Array.of(2, 3)), componentType: 5123 },
      values: { bufferView: file.view(Float32Array.from(raised.slice(6))) },
    },
  });
  const instances = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: file.accessor([0, 1, 0], 3) } } };
  const nodes = [
    { mesh: square({ mode: 5, indices: order(0, 2, 1, 3), attributes: { POSITION: file.accessor(raised, 3) } }) },
    { mesh: square({ mode: 6, indices: order(0, 2, 3, 1), attributes: { POSITION: file.accessor(raised, 3) } }) },
    { mesh: square({ attributes: { POSITION: sparse, COLOR_1: file.atCorners(RED) } }) },
    {
      mesh: square({ targets: [...Array(11).fill(none), up] }, { weights: Array(12).fill(0) }),
      weights: Array(12).fill(1),
    },
    { mesh: square({ targets: [up, { NORMAL: none.POSITION }] }, { weights: [1, 1] }) },
    { mesh: square({ targets: [up] }, { weights: [0.5] }), extensions: instances },
    { mesh: square() },
  ];
  for (const [at, node] of nodes.entries()) file.show({ ...node, translation: [at - 3, 0, 0] });
  const pointer = { KHR_animation_pointer: { pointer: '/nodes/6/translation' } };
  file.add('animations', {
    name: 'Rise',
    samplers: [{ input: file.accessor([0, 2], 1), output: file.accessor([3, 0, 0, 3, 4, 0], 3) }],
    channels: [{ sampler: 0, target: { path: 'pointer', extensions: pointer } }],
  });
  await show(file, { time: 1 }, { clip: 'Rise' });
  const picture = await scene.picture(80);
  const green6By6 = (at: number) =>
    picture.count(([, value], x, y) => value > 128 && Math.abs(x + 0.5 - 10 * (at + 1)) < 5 && Math.abs(y - 19.5) < 5);
  expect(nodes.map((_, at) => green6By6(at))).toEqual(nodes.map(() => 36));
  expect(picture.count(([, value]) => value > 128)).toBe(36 * nodes.length);
});

it('takes a grey normal map, which Blender exports for a Bump node, for heights', async () => {
  const file = new RawGltf();
  const index = file.add('textures', { source: file.image(solidPng([60, 60, 60]), 'image/png') });
  const extensions = { KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: { index } } };
  file.show({ mesh: file.square(2, file.material('Stone', GREEN, { normalTexture: { index }, extensions })) });
  await show(file, { defaultLook: { shader: scene.write('facing.glsl', shaderOf('vec3(s.normal.z)')) } });
  expect(await middle()).toEqual([255, 255, 255]);
});

it('says what differs, and nothing of what does not', async () => {
  const file = new RawGltf();
  const png = file.add('textures', { source: file.image(solidPng([0, 255, 0]), 'image/png') });
  const dds = file.add('textures', { name: 'Rust', extensions: { ACME_texture_dds: { source: 0 } } });
  const material = file.material('Shell', GREEN, {
    emissiveTexture: { index: png, texCoord: 4 },
    normalTexture: { index: dds },
    extensions: {
      KHR_materials_iridescence: { iridescenceFactor: 1 },
      KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatTexture: { index: png } },
    },
  });
  const unworn = file.material('Unworn', RED, { extensions: { KHR_materials_iridescence: { iridescenceFactor: 1 } } });
  const mesh = file.square(2, material, { targets: [{ TEXCOORD_0: file.atCorners([1, 0]) }] });
  const shown = file.show({ name: 'Beetle', mesh, extensions: { ACME_physics: {} } });
  const elsewhere = file.add('nodes', { mesh: file.square(2, unworn) });
  file.json.scenes.push({ name: 'Empty' }, { name: 'Same', nodes: [shown] }, { name: 'Night', nodes: [elsewhere] });
  file.json.extensionsRequired = ['ACME_fur'];
  const pointer = { KHR_animation_pointer: { pointer: '/materials/0/emissiveFactor' } };
  file.add('animations', {
    name: 'Glow',
    samplers: [{ input: file.accessor([0], 1), output: file.accessor(RED, 3) }],
    channels: [{ sampler: 0, target: { path: 'pointer', extensions: pointer } }],
  });
  await show(file);
  expect((await scene.studio.problems).map((line) => line.replace('model.gltf: ', ''))).toEqual([
    'texture "Rust" is of a kind that Celadon does not read (ACME_texture_dds), so it is left out',
    'it needs the extension ACME_fur, which Celadon does not read, so it may look wrong. Export it without',
    'only the scene "Scene 1" is shown, and not "Night". Export a scene alone to see it',
    'clip "Glow": the animation of materials does not play',
    'object "Beetle": morph targets do not move UVs',
    'material "Shell": a map on a UV set past the first 4 is drawn with the first set',
    'material "Shell": the rainbow colours of iridescence are not drawn',
    'material "Shell": the maps of the clear coat are not drawn',
  ]);
  expect(colorAt(await scene.studio.capture(32))).toEqual(bytesOf(GREEN));
});
