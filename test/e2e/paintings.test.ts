// Paint programs' own files, and AVIF, from a slot to each kind of export.
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { exportBundle, exportScene } from '../support/exports';
import { quad } from '../support/models';
import { kraOf, psdOf } from '../support/paintings';
import { distance, encode, paintPng, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes();
const shown = async () => (await scene.studio.capture(16)).sample();
const solidPsd = (color: number[]) => psdOf({ at: () => color });
const DEEP = [0x1234, 0x8001, 0xfedc];
const deepPng = () =>
  sharp(Uint16Array.from(DEEP), { raw: { width: 1, height: 1, channels: 3 } })
    .toColourspace('rgb16')
    .png()
    .toBuffer();
const avif = (png: Buffer) => sharp(png).avif({ lossless: true }).toBuffer();

it.each([
  ['Été 1.PSD', 'Photoshop', solidPsd],
  ['skin.kra', 'Krita', (color: number[]) => kraOf(solidPng(color))],
])('%s reloads on save, and keeps its last good version while it is damaged', async (name, program, fileOf) => {
  const albedoMap = { file: scene.write(name, fileOf([200, 100, 50])) };
  const shader = scene.write('look.glsl', shaderOf('s.albedo'));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader, inputs: { albedoMap } } });
  expect(await shown()).toEqual([200, 100, 50]);

  const next = fileOf([10, 220, 30]);
  scene.write(name, next.subarray(0, -20));
  await expect.poll(() => scene.studio.problems).toEqual([`${name}: the ${program} file is incomplete or damaged`]);
  expect(await shown()).toEqual([200, 100, 50]);

  // Both programs write a temporary file. Photoshop then deletes the old one before it renames.
  scene.write('ps1A2B.tmp', next);
  rmSync(scene.path(name));
  renameSync(scene.path('ps1A2B.tmp'), scene.path(name));
  await expect.poll(shown).toEqual([10, 220, 30]);
  expect(await scene.studio.problems).toEqual([]);
});

it('a painting works as a panorama, in a post effect and as an occlusion map', async () => {
  const file = scene.write('paper.psd', solidPsd([200, 200, 200]));
  const shader = scene.write('look.glsl', shaderOf('vec3(s.occlusion)'));
  const post = `uniform sampler2D paper; // @param default=paper.kra
    vec4 post(vec2 uv) { return uv.y > 0.75 ? texture(paper, uv) : sceneColor(uv); }`;
  scene.write('paper.kra', kraOf(solidPng([10, 220, 30])));
  await scene.show([{ geometry: quad(1) }], {
    defaultLook: { shader, inputs: { occlusionMap: { file } } },
    environment: { sky: 'panorama', panorama: file },
    post: [{ id: 'paper', shader: scene.write('paper.glsl', post) }],
  });
  const picture = await scene.picture(16);
  expect(distance(picture.sample(0.5, 0.1), [10, 220, 30])).toBeLessThan(2);
  expect(distance(picture.sample(), Array(3).fill(encode(200 / 255)))).toBeLessThan(2);
  expect(distance(picture.sample(0.5, 0.9), [200, 200, 200])).toBeLessThan(2);
});

it('an AVIF embedded in a model keeps its colour where it is nearly transparent', async () => {
  const albedo = await avif(paintPng(4, 4, () => [200, 100, 50, 3]));
  const shader = scene.write('look.glsl', shaderOf('s.albedo'));
  await scene.show([{ geometry: quad(), material: { albedo } }], { defaultLook: { shader } });
  expect(distance((await scene.picture(16)).sample(), [200, 100, 50])).toBeLessThanOrEqual(2);
});

it('every kind draws, and reaches a bundle and Godot as pixels alone, at its own depth', async () => {
  const files = {
    'deep.psb': psdOf({ depth: 16, isLarge: true, at: () => DEEP }),
    'bright.psd': psdOf({ depth: 32, at: () => [2.5, 0, 0] }),
    'krita.kra': kraOf(await deepPng()),
    'photo.avif': await avif(solidPng([0, 0, 51])),
  };
  for (const face of ['px', 'nx', 'py', 'ny', 'pz', 'nz']) scene.write(`room_${face}.psd`, solidPsd([0, 0, 255]));
  const slots = Object.entries(files).map(([name, bytes]) => {
    scene.write(name, bytes);
    return `uniform sampler2D ${name.split('.')[0]}; // @param data default=${name}`;
  });
  const color = `vec3(
    texture(bright, s.uv).r / 10.0,
    (texture(deep, s.uv).r + texture(krita, s.uv).r) * 65535.0 - ${2 * DEEP[0]}.0 + 0.5,
    texture(photo, s.uv).b * texture(room, s.normal).b)`;
  const declarations = [...slots, 'uniform samplerCube room; // @param default=room_px.psd'].join('\n');
  await scene.show([{ geometry: quad() }], {
    defaultLook: { shader: scene.write('look.glsl', shaderOf(color, declarations)) },
  });
  expect(distance((await scene.picture(16)).sample(), [0.25, 0.5, 0.2].map(encode))).toBeLessThan(2);

  await exportBundle(scene.studio, scene.path('a.celadon.zip'));
  const textures = Object.entries(unzipSync(readFileSync(scene.path('a.celadon.zip'))))
    .filter(([name]) => name.startsWith('textures/'))
    .map(([name, bytes]) => [name.split('/').pop()!, Buffer.from(bytes)] as const);
  const packed = new Map(textures);
  expect([...packed.keys()].filter((name) => !name.endsWith('.png'))).toEqual(['bright.exr']);
  expect(packed.size).toBe(10);

  await exportScene(scene.studio, 'godot', scene.path('game'));
  const exported = readdirSync(scene.path('game'), { recursive: true, encoding: 'utf8' });
  expect(exported.filter((name) => /\.(ps[db]|kra|avif)$/.test(name))).toEqual([]);
  for (const name of ['deep.png', 'krita.png']) {
    const inGame = readFileSync(scene.path(`game/${exported.find((one) => one.endsWith(name))}`));
    for (const png of [packed.get(name)!, inGame])
      expect([...PNG.sync.read(png, { skipRescale: true }).data.subarray(0, 3)]).toEqual(DEEP);
  }
});
