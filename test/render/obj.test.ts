import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { celadon } from '../support/command-line';
import { distance, encode, paintPng, Pixels, solidPng } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { projectText, shaderOf } from '../support/workspace';
import { expectAcross, grey, halves } from './support';

const scene = useScenes();
const CARD =
  'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Paint\nf 1/1 2/2 3/3 4/4\n';
const [NORMAL, ALBEDO, FINISH] = ['s.normal * 0.5 + 0.5', 's.albedo', 'vec3(s.roughness, s.metalness, 0.0)'];
const BACKDROP = [0, 0, 255];
const shownAs = (linear: number[]) => linear.map(encode);
const facing = (...direction: number[]) => shownAs(direction.map((part) => 0.5 + part / Math.hypot(...direction) / 2));

async function show(shown: string, material: string, { head = '', obj = CARD, version = 2, look = {} } = {}) {
  scene.write('card.mtl', `${head}\nnewmtl Paint\n${material}`);
  scene.write('card.obj', Buffer.from(`mtllib card.mtl\n${obj}`, 'latin1'));
  const project = {
    version,
    models: [{ id: 'card', file: 'card.obj' }],
    defaultLook: { shader: scene.write('look.glsl', shaderOf(shown)), ...look },
    camera: frontCamera(),
    environment: { color: '#0000ff' },
    sun: { shadows: false },
  };
  await scene.studio.run(({ document }) => document.edit((draft) => (draft.models = [])));
  expect(await scene.studio.open(scene.write('scene.celadon', projectText(project)))).toBe(true);
}

const expectSeen = (...colors: number[][]) => expectAcross(scene, colors);

const save = (name: string, contents: string | Buffer) =>
  scene.studio.untilReloaded(scene.path(name), () => scene.write(name, contents));

describe('a bump map', () => {
  it('is heights or normals, as its pixels are after each save', async () => {
    // Up by 2 to the right and by 4 to the top with each texel. White stands 1/64 of the width above black.
    const slope = paintPng(256, 32, (x, y) => grey(2 * (x % 64) + 4 * (31 - y)));
    scene.write('bump.png', slope);
    await show(NORMAL, 'bump bump.png -bm 2 -s 0.2 1');
    await expectSeen(facing((-2 * 2 * 4) / 255, (-2 * 4 * 4) / 255, 1));
    await save('bump.png', solidPng(grey(201)));
    await save('card.mtl', 'newmtl Paint\nmap_Bump bump.png');
    await expectSeen(facing(0, 0, 1));
    await save('bump.png', solidPng([150, 100, 60]));
    await expectSeen(facing(0, 0, 1));
    await save(
      'bump.png',
      paintPng(16, 16, (x) => (x < 4 ? grey(0) : [218, 128, 218])),
    );
    await expectSeen(facing(1, 0, 1));
    await save('card.mtl', 'newmtl Paint\nmap_Bump -bm 0 bump.png');
    await expectSeen(facing(0, 0, 1));
  });

  it('is completed from two channels, and is left out, with a word, in object space', async () => {
    scene.write('bump.png', solidPng([204, 128, 0]));
    await show(NORMAL, 'norm bump.png');
    await expectSeen(facing(0.6, 0, 0.8));
    await save('bump.png', solidPng([255, 128, 128, 204]));
    await expectSeen(facing(0.6, 0, 0.8));
    // Too short to be taken for a direction, had the file not called it one.
    await save('bump.png', solidPng([166, 128, 179]));
    await expectSeen(facing(77, 1, 103));
    await save('bump.png', halves([218, 128, 218], [128, 218, 37]));
    expect(await scene.studio.problems).toEqual([expect.stringMatching(/^card.obj: material "Paint": .*object space/)]);
    expect(distance((await scene.studio.capture(8)).sample(0.3), facing(0, 0, 1))).toBeLessThan(2);
  });

  it('reaches an exported GLB as normals, with DirectX green flipped', async () => {
    scene.write('down.png', solidPng([128, 37, 218]));
    await show(NORMAL, 'bump down.png', { look: { inputs: { flipNormalGreen: true } } });
    await expectSeen(facing(0, 1, 1));

    scene.write('flat.png', solidPng(grey(90)));
    scene.write('card.mtl', 'newmtl Paint\nbump down.png\nnewmtl Flat\nbump flat.png');
    scene.write('card.obj', `mtllib card.mtl\n${CARD}usemtl Flat\nf 1/1 2/2 3/3`);
    const { code, stderr } = await celadon(scene.path(), 'export', 'scene.celadon', '--format', 'glb', '-o', 'a.glb');
    expect(code, stderr).toBe(0);
    const glb = readFileSync(scene.path('a.glb'));
    const { images, bufferViews } = JSON.parse(String(glb.subarray(20, 20 + glb.readUInt32LE(12))));
    const texels = images.map(({ bufferView }: any) => {
      const { byteOffset = 0, byteLength } = bufferViews[bufferView];
      return Pixels.fromPng(glb.subarray(28 + glb.readUInt32LE(12) + byteOffset).subarray(0, byteLength)).at(1, 1);
    });
    expect(texels).toEqual([
      [128, 218, 218],
      [128, 127, 255],
    ]);
  });

  it("leaves alone a shader's own flipNormalGreen", async () => {
    scene.write('down.png', solidPng([128, 37, 218]));
    const shader = scene.write(
      'own.glsl',
      shaderOf(`flipNormalGreen ? ${NORMAL} : vec3(0.0)`, 'uniform bool flipNormalGreen;'),
    );
    await show(NORMAL, 'norm down.png', { look: { shader, values: { flipNormalGreen: true } } });
    await expectSeen(facing(0, -1, 1));
  });
});

it("cuts out by a colour map's alpha only where that is a shape", async () => {
  const green = (alpha: number) => [0, 255, 0, alpha];
  const alphaMode = () =>
    scene.studio.run(({ engine }) => engine.status.models.get('card')!.materials[0].inputs.alphaMode);
  scene.write('leaf.png', halves([0, 0, 0, 0], green(255)));
  await show(ALBEDO, 'map_Kd leaf.png');
  await expectSeen(BACKDROP, [0, 255, 0]);
  expect(await alphaMode()).toBe('cutout');
  for (const image of [solidPng(green(0)), solidPng(green(255))]) {
    await save('leaf.png', image);
    await expectSeen([0, 255, 0], [0, 255, 0]);
    expect(await alphaMode()).toBe('opaque');
  }
  await save('leaf.png', solidPng(green(102)));
  expect(await alphaMode()).toBe('opaque');
  expect(await scene.studio.problems).toEqual([expect.stringMatching(/^card.obj: material "Paint": .*half transp/)]);
  await scene.change({ defaultLook: { inputs: { alphaMode: 'blend' } } });
  await expectSeen(shownAs([0, 0.4, 0.6]));
});

it("takes Blender's word on whether a colour map's alpha counts", async () => {
  const head = '# Blender 4.3.2 MTL File';
  scene.write('packed.png', halves([0, 255, 0, 0], [0, 255, 0, 255]));
  await show(ALBEDO, 'map_Kd packed.png', { head });
  await expectSeen([0, 255, 0], [0, 255, 0]);
  await save('card.mtl', `${head}\nnewmtl Paint\nmap_Kd packed.png\nmap_d packed.png`);
  await expectSeen(BACKDROP, [0, 255, 0]);
});

it('reads a mask in its alpha, its grey or a named channel, and blends a soft one', async () => {
  const RED = [255, 0, 0];
  scene.write('alpha.png', halves([255, 255, 255, 0], [0, 90, 0, 255]));
  scene.write('grey.png', halves(grey(0), grey(255)));
  scene.write('packed.png', halves([0, 255, 0], [255, 0, 0]));
  scene.write('veil.png', solidPng(grey(102)));
  scene.write(
    'smoke.png',
    paintPng(16, 16, (x) => grey(x < 10 ? 0 : 102)),
  );
  await show(ALBEDO, 'Kd 1 0 0\nmap_d alpha.png');
  await expectSeen(BACKDROP, RED);
  for (const [line, ...colors] of [
    ['map_Tr grey.png', RED, BACKDROP],
    ['map_d -imfchan g packed.png', RED, BACKDROP],
    ['map_d smoke.png', BACKDROP, shownAs([0.4, 0, 0.6])],
    ['map_d veil.png', shownAs([0.4, 0, 0.6])],
  ] as [string, ...number[][]][]) {
    await save('card.mtl', `newmtl Paint\nKd 1 0 0\n${line}`);
    await expectSeen(...colors);
  }
});

it('joins separate maps of roughness and metalness, and follows a save of either', async () => {
  scene.write('rough.png', halves(grey(51), grey(204)));
  scene.write('metal.png', solidPng(grey(153)));
  await show(FINISH, 'Pr 0.5\nmap_Pr rough.png\nmap_Pm metal.png');
  await expectSeen(shownAs([0.2, 0.6, 0]), shownAs([0.8, 0.6, 0]));
  await save('metal.png', solidPng(grey(255)));
  await expectSeen(shownAs([0.2, 1, 0]), shownAs([0.8, 1, 0]));
  await save('card.mtl', 'newmtl Paint\nPm 0.4\nmap_Ns rough.png');
  await expectSeen(shownAs([0.8, 0.4, 0]), shownAs([0.2, 0.4, 0]));
});

it("keeps Blender's colours dark in a version 1 project, until the user updates it", async () => {
  await show(ALBEDO, 'Kd 0.215861 0.215861 0.215861', { head: '# Blender 4.2.0 MTL File', version: 1 });
  await expectSeen(grey(55));
  await scene.studio.run(({ selection }) => (selection.subjects = [{ modelId: 'card', material: 'Paint' }]));
  const button = scene.studio.page.getByRole('button', { name: 'Update', exact: true });
  await button.click();
  await expectSeen(grey(128));
  await button.waitFor({ state: 'detached' });
});

it('names the encoding where that is why a file cannot be read', async () => {
  const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  await show(ALBEDO, 'Kd 1 0 0');
  await save('card.mtl', wide('newmtl Paint\nKd 0 1 0'));
  await save('look.glsl', wide(shaderOf(ALBEDO)));
  await scene.studio.settle();
  expect((await scene.studio.problems).sort()).toEqual([
    expect.stringMatching(/^card.mtl: .*UTF-16/),
    expect.stringMatching(/^look.glsl: .*UTF-16/),
  ]);

  // Both names read as this one, which a bad unzip can leave on disk.
  scene.write('\ufffd\ufffd.png', solidPng([255, 0, 0]));
  await show(ALBEDO, '', { obj: `mtllib \xba\xec.mtl\n${CARD}` });
  await save('card.mtl', Buffer.from('newmtl Paint\nmap_Kd \xc0\xb6.png', 'latin1'));
  await scene.studio.settle();
  expect(await scene.studio.problems).toEqual([
    expect.stringMatching(/material file .* old code page/),
    expect.stringMatching(/image .* old code page/),
  ]);
  expect((await scene.studio.capture(32)).sample()).toEqual(grey(255));
});
