import { readdirSync } from 'node:fs';
import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { quad, sphere, type MeshSpec } from '../support/models';
import { pick } from '../support/pick';
import { decode, distance, encode, paintPng, type Pixels } from '../support/pixels';
import { frontCamera, TWO_BANDS, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const VIEWS = readdirSync(new URL('../../assets/shaders/views', import.meta.url)).map((file) =>
  file.replace('.glsl', ''),
);
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const scene = useScenes();

/** Three quads side by side, and the colour at the middle of each. */
const trio = (materials: MeshSpec['material'][] = []): MeshSpec[] =>
  ['A', 'B', 'C'].map((name, index) => ({
    name,
    geometry: quad(),
    position: [index * 2 - 2, 0, 0],
    material: materials[index],
  }));
const middles = async () => {
  const picture = await scene.picture(96, 32);
  return [16, 48, 80].map((x) => picture.at(x, 16));
};
const subShader = (values: string, color: string, more = '') =>
  `#pragma subshader ${values}\n${shaderOf(`vec3(${color})`, more)}`;

describe('matching', () => {
  const teams = {
    materials: [
      { name: 'A', tags: { Team: 'Red' } },
      { name: 'B', tags: { Team: 'Blue' } },
    ],
  };
  const subShaders = subShader('Blue', '0, 0, 1') + subShader('Red Blue', '1, 0, 0') + subShader('Red', '0, 1, 0');

  it('takes the first sub-shader with the tag value, and draws nothing without one', async () => {
    await scene.show(trio(), teams);
    await scene.view(await pick(scene, 'teams.glsl', `#pragma view match=Team\n${subShaders}`));
    expect(await middles()).toEqual([RED, BLUE, BLACK]);
  });

  it('draws everything with the first sub-shader when no tag is named', async () => {
    await scene.show(trio(), teams);
    await scene.view(await pick(scene, 'all.glsl', `#pragma view\n${subShaders}`));
    expect(await middles()).toEqual([BLUE, BLUE, BLUE]);
  });

  it("derives RenderType from the alpha mode, under the shader's tag, under the material's", async () => {
    const view = `#pragma view match=RenderType\n${subShader('Opaque', '1, 0, 0')}${subShader('Cutout', '0, 1, 0')}${subShader('Transparent', '0, 0, 1')}`;
    await scene.show(trio([{}, { alphaMode: 'MASK' }, { alphaMode: 'BLEND' }]));
    await scene.view(await pick(scene, 'types.glsl', view));
    expect(await middles()).toEqual([RED, GREEN, BLUE]);

    const shader = scene.write('tagged.glsl', shaderOf('s.albedo', '#pragma tag RenderType=Cutout'));
    await scene.show(trio(), {
      materials: [
        { name: 'B', shader },
        { name: 'C', shader, tags: { RenderType: 'Transparent' } },
      ],
    });
    await scene.view(await pick(scene, 'types.glsl', view));
    expect(await middles()).toEqual([RED, GREEN, BLUE]);
  });

  it('gives each sub-shader its own render state', async () => {
    const meshes: MeshSpec[] = [
      { name: 'A', geometry: quad(6, 2) },
      { name: 'B', geometry: quad(), position: [0, 0, -1] },
    ];
    await scene.show(meshes, teams);
    const view = `#pragma view match=Team\n${subShader('Red', '1, 0, 0')}${subShader('Blue', '0, 0, 1', '#pragma state blend=additive depthTest=off')}`;
    await scene.view(await pick(scene, 'xray.glsl', view));
    expect(await middles()).toEqual([RED, [255, 0, 255], RED]);
  });
});

it("leaves a view's own depthOffset at its default", async () => {
  await scene.show(trio([{}, {}, {}]));
  const declarations = '#pragma view\nuniform float depthOffset; // @param default=1';
  await scene.view(await pick(scene, 'own.glsl', shaderOf('vec3(depthOffset)', declarations)));
  expect((await middles())[0]).toEqual([255, 255, 255]);
});

it("carries a material's properties over by name, and sets globals on the view", async () => {
  const shader = scene.write(
    'own.glsl',
    shaderOf('vec3(0)', 'uniform float heat; // @param default=0.25\nuniform float gain; // @param default=0'),
  );
  const materials = [
    { name: 'A', shader, values: { heat: 1 } },
    { name: 'B', shader },
  ];
  await scene.show(trio([{}, {}, { color: [1, 0.5, 1, 1] }]), { materials });
  const declarations =
    '#pragma view\nuniform float heat; // @param default=0.5\nuniform vec3 baseColor; // @param color\nuniform float gain; // @param global default=1';
  await scene.view(await pick(scene, 'heat.glsl', shaderOf('vec3(heat, baseColor.g, gain)', declarations)));
  const expectLinear = async (expected: number[][]) =>
    expect(distance((await middles()).flat(), expected.flat().map(encode))).toBeLessThan(1);
  await expectLinear([
    [1, 1, 1],
    [0.25, 1, 1],
    [0.5, 0.5, 1],
  ]);
  await scene.studio.run(({ views }) => views.editValues((values: any) => (values.gain = 0.5)));
  await expectLinear([
    [1, 1, 0.5],
    [0.25, 1, 0.5],
    [0.5, 0.5, 0.5],
  ]);
});

describe('built-in views', () => {
  it('depth is linear from white to black, with glass blended over it', async () => {
    const meshes = trio().map((mesh, index): MeshSpec => ({
      ...mesh,
      position: [index * 2 - 2, 0, [0, -1, -4][index]],
    }));
    await scene.show(meshes);
    await scene.view('depth');
    expect(
      distance(
        (await middles()).map(([red]) => red),
        [255, 0.75 * 255, 0],
      ),
    ).toBeLessThan(1);

    await scene.show([
      ...meshes,
      { geometry: quad(), position: [2, 0, 0], material: { color: [1, 0, 0, 0.5], alphaMode: 'BLEND' } },
    ]);
    await scene.view('depth');
    expect(distance((await middles())[2], [encode(0.5), 0, 0])).toBeLessThan(1);
  });

  it('overdraw counts 1, 2 and 3 layers, as its legend says', async () => {
    await scene.show(
      [0, 1, 2].map((layer): MeshSpec => ({ geometry: quad(6 - 2 * layer, 2), position: [layer, 0, -layer] })),
    );
    await scene.view('overdraw');
    const layer = [0x6b, 0x33, 0x18].map(decode);
    const expected = [1, 2, 3].flatMap((count) => layer.map((channel) => encode(channel * count)));
    expect(distance((await middles()).flat(), expected)).toBeLessThan(1);
    const swatches = await scene.studio.page
      .getByLabel('Legend')
      .locator('i')
      .evaluateAll((all) => all.map((swatch) => swatch.style.background));
    expect(distance(swatches.slice(0, 3).join().match(/\d+/g)!.map(Number), expected)).toBeLessThan(1);
  });

  it.each([
    ['ndotl', [0.495 * 255, 0, 0], [0, 0, 0.505 * 255]],
    ['normals', [64, 127, 238], [192, 127, 238]],
    ['tangents', [238, 127, 191], [238, 127, 63]],
    ['albedo', [255, 0, 0], [255, 0, 0]],
    ['shadow', [0x3f, 0x6f, 0xd8], [0xf2, 0xee, 0xe4]],
    ['values', [0, 0, 0], Array(3).fill(encode(0.2126))],
    ['value:lookup', [0, 0, 64], [0, 0, 192]],
    ['value:ramp', [0, 0, 0], [255, 255, 255]],
  ])('%s shows a side-lit red sphere as worked out', async (view, left, right) => {
    await scene.show([{ geometry: sphere(), material: { color: [1, 0, 0, 1] } }], {
      sun: { direction: [1, 0, 0] },
      defaultLook: { values: TWO_BANDS },
    });
    await scene.view(view);
    const picture = await scene.picture(200);
    expect(distance([...picture.at(50, 100), ...picture.at(150, 100)], [...left, ...right])).toBeLessThan(2.5);
  });

  it('uv, occlusion, roles and wireframe show their inputs', async () => {
    const occlusion = paintPng(256, 4, (x) => [x, x, x]);
    await scene.show([{ geometry: quad(), material: { occlusion } }], {
      defaultLook: { role: 'background', values: { occlusionThreshold: 0.8 } },
    });
    const shown = async (view: string) => (await scene.view(view), scene.picture(200));
    expect(distance((await shown('uv')).at(50, 150), [64, 192])).toBeLessThan(1.5);
    const stepped = await shown('occlusion');
    expect([stepped.at(140, 9)[0], stepped.at(180, 9)[0]]).toEqual([0, 255]);
    expect((await shown('roles')).sample()).toEqual([79, 127, 184]);
    const wires = await shown('wireframe');
    expect([wires.at(60, 139)[1] > 150, wires.at(60, 60)[1] > 150]).toEqual([true, false]);
  });

  it('invalid marks NaN and infinity', async () => {
    const color =
      'vec3(s.position.x < -1.0 ? uintBitsToFloat(0x7fc00000u + uint(zero)) : s.position.x > 1.0 ? 1.0 / zero : 1.0)';
    await scene.show(trio(), {
      defaultLook: { shader: scene.write('bad.glsl', shaderOf(color, 'uniform float zero;')) },
    });
    await scene.view('invalid');
    expect(await middles()).toEqual([
      [255, 0, 255],
      [108, 108, 108],
      [0, 255, 255],
    ]);
  });
});

it('keeps the silhouettes of skinned, morphed, displaced and static meshes in every view', async () => {
  const meshes: MeshSpec[] = [
    {
      geometry: new BoxGeometry(0.4, 1.6, 0.4, 1, 8),
      position: [-2.2, 0, 0],
      bone: { degrees: 40, moves: (_, y) => y > 0 },
    },
    {
      geometry: new BoxGeometry(0.6, 0.6, 0.6),
      position: [-0.8, 0, 0],
      morph: (_, y) => (y > 0 ? [0.3, 0.4, 0] : [0, 0, 0]),
    },
    { geometry: new BoxGeometry(0.6, 0.6, 0.6), position: [0.8, 0, 0] },
    { name: 'Lifted', geometry: new BoxGeometry(0.6, 0.6, 0.6), position: [2.2, 0, 0] },
  ];
  const shader = scene.write(
    'lift.glsl',
    shaderOf(
      'vec3(1)',
      'uniform float lift; // @param default=0.5\nvec3 displace(Vertex v) { return vec3(0, lift, 0); }',
    ),
  );
  await scene.show(meshes, { materials: [{ name: 'Lifted', shader }] });
  const shaded = await scene.picture(300, 100, { transparent: true });
  const covers = (picture: Pixels, x: number, y: number) => picture.alphaAt(x, y) > 0;
  // Where the bend, the morph and the lift take each mesh.
  expect([covers(shaded, 20, 26), covers(shaded, 125, 20), covers(shaded, 260, 15), covers(shaded, 260, 55)]).toEqual([
    true,
    true,
    true,
    false,
  ]);

  const strays = (from: Pixels, to: Pixels) =>
    from.count(
      (_, x, y) => covers(from, x, y) && ![-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => covers(to, x + dx, y + dy))),
    );
  for (const view of [...VIEWS, 'value:lookup']) {
    await scene.view(view);
    const picture = await scene.picture(300, 100, { transparent: true });
    expect(strays(picture, shaded) + strays(shaded, picture), view).toBe(0);
  }
});

it('keeps the holes of a cutout in the picture, in views, in the outline and in the shadow', async () => {
  const albedo = paintPng(64, 64, (x, y) => [
    255,
    0,
    0,
    Math.max(Math.abs(x - 31.5), Math.abs(y - 31.5)) < 16 ? 0 : 255,
  ]);
  const meshes: MeshSpec[] = [
    { geometry: quad(), position: [-1.5, 0, 3], material: { albedo, alphaMode: 'MASK' } },
    { geometry: quad(12).rotateX(0.01) },
  ];
  await scene.show(meshes, {
    camera: frontCamera(1.5),
    sun: { direction: [-1, 0, 1] },
    defaultLook: { values: TWO_BANDS },
  });
  // The quad spans pixels 25 to 125 with its hole from 50 to 100. Its shadow falls 150 px to the right.
  const edges = async (channel: number, from: number, to: number) => {
    const row = (await scene.picture(300, 150)).row(75, channel);
    const onQuad = row.map((value) => Math.abs(value - row[from + 37]) < Math.abs(value - row[from + 10]));
    return onQuad.flatMap((is, x) => (x > from && x < to && is !== onQuad[x - 1] ? [x - from] : []));
  };
  const expectHole = (found: number[]) =>
    expect(found.length === 4 && distance(found, [25, 50, 100, 125]) <= 1, String(found)).toBe(true);
  expectHole(await edges(1, 0, 150));
  expectHole(await edges(1, 150, 300));
  for (const view of ['depth', 'normals']) {
    await scene.view(view);
    expectHole(await edges(1, 0, 150));
  }
  await scene.view(undefined);
  await scene.change({
    post: [
      { id: 'ink', shader: 'outline', enabled: true, layers: 'all', values: { lineColor: '#0000ff', distanceFade: 0 } },
    ],
  });
  const lines = (await scene.picture(300, 150))
    .where(([red, , blue], _, y) => y === 75 && blue > red + 100)
    .map(([x]) => x);
  expect([...new Set(lines.map((x) => Math.round(x / 25) * 25))]).toEqual([25, 50, 100, 125]);
  expect(lines.filter((x) => Math.abs(x - Math.round(x / 25) * 25) > 2)).toEqual([]);
});

it('probes true float values on an analytic sphere', async () => {
  const body =
    'publish("big", 300.0 * s.normal.x); publish("pair", vec2(-2.5, 1e-4)); return vec4(5.0, -1.0, 0.25, 1.0);';
  const shader = scene.write('hot.glsl', `vec4 shade(Surface s) { ${body} }`);
  const ball: MeshSpec = { name: 'Ball', geometry: sphere(256), position: [10, 0, -3], material: { name: 'Hot' } };
  await scene.show([ball], { defaultLook: { shader }, camera: frontCamera(1, [10, 0]), sun: { direction: [1, 0, 0] } });
  await scene.studio.run(({ views }) => (views.isProbing = true));
  await scene.studio.settle();
  const probe = (at: number[]) =>
    scene.studio.run(
      ({ engine, viewport }, pixel) =>
        engine.engine.probe.read({ ...viewport.frame, width: 100, height: 100 }, ...pixel),
      at,
    );

  for (const [px, py] of [
    [10, 50],
    [70, 20],
    [50, 85],
  ]) {
    const [x, y] = [(px + 0.5) / 50 - 1, 1 - (py + 0.5) / 50];
    const z = Math.sqrt(1 - x * x - y * y);
    const { object, material, values } = await probe([px, py]);
    const read = Object.fromEntries(values.map(({ name, numbers }) => [name, numbers]));
    expect([object, material]).toEqual(['Ball', 'Hot']);
    expect(
      distance(
        [...read.position, ...read.normal, ...read['N·L'], read.big[0] / 300],
        [10 + x, y, z - 3, x, y, z, x, x],
      ),
    ).toBeLessThan(0.003);
    expect([read.pair, read.colour, read.shadow]).toEqual([
      [-2.5, Math.fround(1e-4)],
      [5, -1, 0.25, 1],
      [x < -0.75 ? 0 : 1],
    ]);
  }
  expect(await probe([1, 1])).toBeUndefined();
  await scene.studio.run(({ views }) => (views.isProbing = false));
});
