// The GLB with MToon, as the Khronos validator, three-vrm and the studio's own loader read it.
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { MToonMaterialLoaderPlugin } from '@pixiv/three-vrm';
import { BoxGeometry, BufferAttribute, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { celadon } from '../support/command-line';
import { errorsInGlb, exportScene, jsonOfGlb } from '../support/exports';
import { quad, sphere, writeModel } from '../support/models';
import { distance, paintPng, Pixels, solidPng } from '../support/pixels';
import { frontCamera, rampOf, useScenes } from '../support/scenes';
import { presetText, projectText, shaderOf } from '../support/workspace';

const scene = useScenes();
const PICTURE = paintPng(16, 16, (x, y) => [x * 16, y * 16, x < 4 ? 255 : 0]);
/** Every term that MToon lacks is off. */
const PLAIN_TOON = {
  ramp: rampOf(['#808080', 0], ['#ffffff', 0.75]),
  CORE_SHADOW: false,
  HALO: false,
  SIDE_SHINE: false,
  SPECULAR: false,
};

async function open(contents: object, name = 'a.celadon') {
  await scene.studio.run(({ document }) => document.edit((draft) => (draft.models = [])));
  expect(await scene.studio.open(scene.write(name, projectText({ camera: frontCamera(2), ...contents })))).toBe(true);
}

async function exported() {
  const losses = await exportScene(scene.studio, 'glb', scene.path('out.glb'));
  const bytes = readFileSync(scene.path('out.glb'));
  expect(await errorsInGlb(bytes)).toEqual([]);
  return { bytes, losses, json: jsonOfGlb(bytes) };
}

/** Node cannot decode images, so every texture is an empty one. */
async function inThreeVrm(bytes: Buffer) {
  const loader = new GLTFLoader()
    .register(() => ({ name: 'no images', loadTexture: async () => new Texture() }))
    .register((parser) => new MToonMaterialLoaderPlugin(parser));
  return (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene;
}

async function albedo() {
  await scene.view('albedo');
  return scene.picture(96);
}

/** The share of the open scene's albedo that differs once it has been through a GLB. */
async function changeOnTheWay(tolerance = 2) {
  const [before, result] = [await albedo(), await exported()];
  await open({ models: [{ id: 'back', file: 'out.glb' }] }, 'back.celadon');
  return { ...result, before, change: (await albedo()).differenceFrom(before, tolerance) };
}

async function writeGltf(meshes: Parameters<typeof writeModel>[1], change: (json: any) => unknown) {
  const json = JSON.parse(readFileSync(await writeModel(scene.path('model.gltf'), meshes), 'utf8'));
  change(json);
  scene.write('model.gltf', JSON.stringify(json));
}

it('loads as MToon with the fitted step, keeps skins and morphs, and says what is lost', async () => {
  await writeModel(scene.path('model.glb'), [
    {
      name: 'Bar',
      geometry: new BoxGeometry(),
      bone: { degrees: 25, moves: (_, y) => y > 0 },
      material: { color: [1, 0.5, 1, 1] },
    },
    { name: 'Blob', geometry: new BoxGeometry(), morph: () => [0, 1, 0] },
    { name: 'Hidden', geometry: new BoxGeometry() },
  ]);
  const materials = [
    { name: 'Bar', values: { ramp: PLAIN_TOON.ramp, softness: 0 } },
    { name: 'Blob', shader: 'cel', values: { diffuseCutoff: 1, diffuseFalloff: 0 } },
  ];
  scene.write(
    'a.celadon',
    projectText({ models: [{ id: 'a', file: 'model.glb', materials, objects: [{ name: 'Hidden', hidden: true }] }] }),
  );
  expect(await celadon(scene.path(), 'export', 'a.celadon', '-o', 'out.glb', '--format', 'glb')).toEqual({
    code: 0,
    stdout: 'out.glb\n',
    stderr: expect.stringMatching(
      /^Bar loses the core shadow, the backlight halo, the side shine, the painted specular\nBlob loses the specular/,
    ),
  });

  const loaded = await inThreeVrm(readFileSync(scene.path('out.glb')));
  const [bar, blob, hidden] = ['Bar', 'Blob', 'Hidden'].map((name) => loaded.getObjectByName(name) as any);
  expect([bar.isSkinnedMesh, blob.morphTargetInfluences, hidden]).toEqual([true, [1], undefined]);
  expect([bar, blob].map(({ material }) => [material.isMToonMaterial, material.shadingShiftFactor])).toEqual([
    [true, -0.5],
    [true, -1],
  ]);
  expect(distance(bar.material.shadeColorFactor.toArray(), [0.216, 0.108, 0.216])).toBeLessThan(0.001);
});

it("joins the demo's models in one valid file, with no colour left to vertices that MToon would ignore", async () => {
  await scene.studio.open(join(ROOT, 'assets/demo/demo.celadon'));
  const { json } = await exported();
  const ignored = json.meshes
    .flatMap(({ primitives }: any) => primitives)
    .filter(
      ({ attributes, material }: any) =>
        attributes.COLOR_0 && json.materials[material].extensions?.VRMC_materials_mtoon,
    );
  expect([json.scenes[0].nodes.length, json.animations[0].name, ignored]).toEqual([4, 'Idle', []]);
});

it('bakes vertex colours into a texture, or beside a map says that they are lost', async () => {
  const painted = () => {
    const geometry = sphere(12, 0.9);
    return geometry.setAttribute(
      'color',
      new BufferAttribute(
        geometry.attributes.normal.array.map((part) => 0.5 + 0.4 * part),
        3,
      ),
    );
  };
  await writeModel(scene.path('model.glb'), [
    {
      name: 'Painted',
      geometry: painted(),
      position: [-1, 1, 0],
      bone: { degrees: 10, moves: (_, y) => y > 0 },
      morph: (x) => [-x / 4, 0, 0],
    },
    { name: 'Mapped', geometry: painted(), position: [1, 1, 0], material: { albedo: PICTURE } },
    { name: 'Masks', geometry: painted(), position: [0, -1, 0] },
  ]);
  const materials = [{ name: 'Masks', values: PLAIN_TOON, inputs: { vertexTint: false } }];
  await open({ models: [{ id: 'a', file: 'model.glb', materials }], defaultLook: { values: PLAIN_TOON } });
  const { json, losses, change, before } = await changeOnTheWay(3);
  expect(losses.slice(0, 4)).toEqual([
    'Painted loses nothing',
    'Mapped loses its vertex colours, which MToon ignores',
    'Masks loses nothing',
    'MToon ignores vertex colours, so they are baked into a texture for Painted',
  ]);
  expect(json.meshes.map(({ primitives }: any) => 'COLOR_0' in primitives[0].attributes)).toEqual([false, true, false]);
  expect(distance(before.at(12, 24), before.at(34, 24))).toBeGreaterThan(50);
  expect(change).toBeLessThan(0.005);
});

it('keeps the colour of specular-glossiness, and no extension that stops three-vrm or spoils the file', async () => {
  await writeGltf(
    [
      { name: 'Glossy', geometry: quad() },
      { name: 'Coated', geometry: quad(), material: { albedo: PICTURE } },
    ],
    (json) => {
      const [glossy, coated] = json.materials;
      glossy.extensions = { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0.5, 0.25, 0, 1] } };
      coated.extensions = {
        KHR_materials_specular: { specularFactor: 0.5 },
        KHR_materials_clearcoat: { clearcoatFactor: 1 },
      };
      json.extensions = { KHR_materials_variants: { variants: [{ name: 'Other' }] } };
      json.meshes[1].primitives[0].extensions = {
        KHR_materials_variants: { mappings: [{ material: 0, variants: [0] }] },
      };
      json.extensionsRequired = ['KHR_mesh_quantization', 'EXT_texture_webp'];
      json.textures[0] = { extensions: { EXT_texture_webp: { source: 0 } } };
      json.extensionsUsed = [
        ...json.extensionsRequired,
        ...[glossy, coated, json].flatMap(({ extensions }) => Object.keys(extensions)),
      ];
    },
  );
  await open({ models: [{ id: 'a', file: 'model.gltf' }] });
  const { bytes, json } = await exported();
  expect([json.extensionsUsed, json.extensionsRequired, json.textures[0].source]).toEqual([
    ['VRMC_materials_mtoon'],
    undefined,
    0,
  ]);
  const loaded = await inThreeVrm(bytes);
  const [glossy, coated] = ['Glossy', 'Coated'].map((name) => (loaded.getObjectByName(name) as any).material);
  expect([glossy.color.toArray(), glossy.isMToonMaterial, coated.isMToonMaterial]).toEqual([
    [0.5, 0.25, 0],
    true,
    true,
  ]);
});

it('turns a VRM 0 avatar to face +Z', async () => {
  await writeGltf([{ name: 'Nose', geometry: quad(), position: [1, 2, -3] }], (json) =>
    Object.assign(json, { extensions: { VRM: {} }, extensionsUsed: ['VRM'] }),
  );
  await open({ models: [{ id: 'a', file: 'model.gltf' }] });
  const nose = (await inThreeVrm((await exported()).bytes)).getObjectByName('Nose')!;
  expect(distance(nose.getWorldPosition(new Vector3()).toArray(), [-1, 2, 3])).toBeLessThan(1e-6);
});

it.each(['Crate', 'Crate (2)'])(
  'drops only the removed one of two namesakes, %s, and nothing of it stays',
  async (name) => {
    const crates = [-1, 1].map((x) => ({
      name: 'Crate',
      geometry: quad(1),
      position: [x, 0, 0] as [number, number, number],
    }));
    await writeGltf([...crates, { name: 'Secret', geometry: quad() }], (json) => {
      Object.assign(json.nodes[2], {
        extras: { note: 'Secret' },
        children: [json.nodes.push({ name: 'Secret socket' }) - 1],
      });
    });
    await open({
      models: [{ id: 'a', file: 'model.gltf', objects: [name, 'Secret'].map((one) => ({ name: one, removed: true })) }],
    });
    const { json, bytes } = await exported();
    const kept = json.nodes.filter(({ mesh }: any) => mesh !== undefined);
    expect([kept.map(({ translation }: any) => translation[0]), bytes.includes('Secret')]).toEqual([
      [name === 'Crate' ? 1 : -1],
      false,
    ]);
  },
);

it('holds an OBJ, a preview shape and moved objects, skinned ones too, where the picture has them', async () => {
  scene.write(
    'card.obj',
    'mtllib card.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl Card\nf 1/1 2/2 3/3\n',
  );
  scene.write('card.mtl', 'newmtl Card\nmap_Kd card.png\n');
  scene.write('card.png', PICTURE);
  const bar = {
    geometry: new BoxGeometry(0.3, 1, 0.3, 1, 4),
    bone: { degrees: 40, moves: (_: number, y: number) => y > 0 },
  };
  await writeModel(scene.path('model.glb'), [
    { name: 'Bar', ...bar },
    { name: 'Still', ...bar, position: [1, -1, 0] },
  ]);
  const objects = [{ name: 'Bar', position: [-1, -1, 0], rotation: [0, 0, 70], scale: 1.5 }];
  await open({
    models: [
      { id: 'card', file: 'card.obj', position: [0.5, 0.5, 0] },
      { id: 'cube', shape: 'cube', scale: 0.4, position: [-1, 1, 0], rotation: [10, 20, 30] },
      { id: 'bars', file: 'model.glb', objects, rotation: [0, 0, 10] },
    ],
  });
  const { before, change } = await changeOnTheWay();
  expect(
    [
      [0.3, 0.25],
      [0.65, 0.33],
      [0.3, 0.8],
      [0.8, 0.75],
    ].map(([x, y]) => distance(before.sample(x, y), before.at(0, 0)) > 30),
  ).toEqual([true, true, true, true]);
  expect(change).toBeLessThan(0.002);
});

it("lays out each slot as the picture does, with the model's own images too, and names what glTF cannot say", async () => {
  const withSecondSet = () =>
    quad(1.8).setAttribute('uv1', new BufferAttribute(new Float32Array([1, 1, 1, 0, 0, 1, 0, 0]), 2));
  const names = ['Tiled', 'Borrowed', 'Flipped', 'Embedded'];
  await writeModel(
    scene.path('model.glb'),
    names.map((name, at) => ({
      name,
      geometry: withSecondSet(),
      position: [(at % 2) * 2 - 1, at < 2 ? 1 : -1, 0],
      material: { normal: PICTURE },
    })),
  );
  const file = scene.write('picture.png', PICTURE);
  const white = scene.write('white.png', solidPng([255, 255, 255]));
  const inputs = [
    { albedoMap: { file, tiling: [2, -3], rotation: 30, offset: [0.25, 0.1] } },
    { albedoMap: { file: null, modelMap: 'normalMap', uvSet: 1 } },
    {
      albedoMap: { file },
      flipMaps: true,
      drawOrder: 1,
      alphaMode: 'blend',
      opacityMap: { file: white, tiling: [2, 2] },
    },
    {
      albedoMap: { file: null, embedded: 'image 1', channel: 'g' },
      alphaMode: 'cutout',
      opacityMap: { file, channel: 'b' },
    },
  ];
  await open({
    models: [
      {
        id: 'a',
        file: 'model.glb',
        materials: names.map((name, at) => ({ name, values: PLAIN_TOON, inputs: inputs[at] })),
      },
    ],
  });
  const { losses, change, json, before } = await changeOnTheWay();
  // The last card is cut away, apart from a grey strip on its left.
  expect([before.sample(0.9, 0.75), new Set(before.sample(0.56, 0.9)).size]).toEqual([before.at(0, 0), 1]);
  expect(losses.slice(0, 4)).toEqual([
    'Tiled loses nothing',
    'Borrowed loses nothing',
    'Flipped loses its opacity map, its draw order',
    'Embedded loses nothing',
  ]);
  expect([
    json.materials.filter(({ pbrMetallicRoughness }: any) => pbrMetallicRoughness.baseColorTexture).length,
    change,
  ]).toEqual([4, 0]);
});

it('asks about no outside file that it does not hold', async () => {
  const mask = { file: scene.write('elsewhere/mask.png', PICTURE) };
  const environment = { sky: 'panorama', panorama: mask.file };
  await open(
    { models: [{ id: 'a', shape: 'cube' }], defaultLook: { values: { specularMask: mask } }, environment },
    'work/a.celadon',
  );
  await scene.studio.answerDialogs(scene.path('out.glb'));
  await scene.studio.menu('File/Export GLB with MToon…');
  await scene.studio.page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect.poll(() => scene.studio.status).toBe('Exported out.glb');
  expect(jsonOfGlb(readFileSync(scene.path('out.glb'))).images).toBe(undefined);
});

it('takes a texture that was relinked, or found by letter case', async () => {
  await writeModel(scene.path('model.gltf'), [
    { name: 'Card', geometry: quad(), material: { albedo: PICTURE, normal: solidPng([128, 128, 255]) } },
  ]);
  renameSync(scene.path('normal.png'), scene.path('NORMAL.PNG'));
  renameSync(scene.path('albedo.png'), scene.path('moved.png'));
  await open({
    models: [
      { id: 'a', file: 'model.gltf', materials: [{ name: 'Card', inputs: { albedoMap: { file: 'moved.png' } } }] },
    ],
  });
  const { bytes, json } = await exported();
  const images = json.images.map(({ bufferView }: any) => {
    const { byteOffset, byteLength } = json.bufferViews[bufferView];
    return Pixels.fromPng(bytes.subarray(28 + bytes.readUInt32LE(12) + byteOffset).subarray(0, byteLength)).at(1, 2);
  });
  expect(images).toEqual([
    [16, 32, 255],
    [128, 128, 255],
  ]);
});

it('fits a look that came in a bundle, and leaves a shader that says nothing of MToon plain', async () => {
  scene.write('mine.glsl', shaderOf('s.albedo'));
  await writeModel(
    scene.path('model.glb'),
    ['Sent', 'Own'].map((name) => ({ name, geometry: quad() })),
  );
  scene.write('presets/sent.preset.json', presetText({ values: PLAIN_TOON }));
  await celadon(scene.path(), 'export', 'model.glb', '--preset', 'sent', '-o', 'a.celadon.zip');
  await celadon(scene.path(), 'import', 'a.celadon.zip', '-o', 'theirs');
  const { shader } = JSON.parse(readFileSync(scene.path('theirs/presets/sent.preset.json'), 'utf8'));
  const materials = [
    { name: 'Sent', shader: join('theirs/presets', shader), values: PLAIN_TOON },
    { name: 'Own', shader: 'mine.glsl' },
  ];
  await open({ models: [{ id: 'a', file: 'model.glb', materials }] });
  const { losses, json } = await exported();
  expect(losses.slice(0, 2)).toEqual([
    'Sent loses nothing',
    'Own loses its whole shader: it stays an ordinary glTF material',
  ]);
  expect(json.materials.map(({ extensions }: any) => extensions?.VRMC_materials_mtoon.shadingShiftFactor)).toEqual([
    -0.5,
    undefined,
  ]);
});
