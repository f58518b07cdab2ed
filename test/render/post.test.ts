import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { floor, quad, sphere, type MeshSpec } from '../support/models';
import { decode, distance, type Pixels } from '../support/pixels';
import { frontCamera, towards, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { effect } from './support';

const scene = useScenes();
const unlit = (color = 's.albedo') => ({
  defaultLook: { shader: scene.write('unlit.glsl', shaderOf(color, '#include <celadon/color.glsl>')) },
});
const postOf = (name: string, color: string) =>
  scene.write(name, `vec4 post(vec2 uv) { vec4 c = sceneColor(uv); return vec4(${color}, c.a); }`);

describe('posterize', () => {
  it('rounds each channel to n steps, and fades back to the real colour', async () => {
    await scene.show([{ geometry: quad() }], {
      ...unlit('fromDisplay(vec3(s.uv.x, 0.3, 0.9))'),
      post: [effect('posterize', { levels: 4 })],
    });
    const picture = await scene.picture(200);
    for (const x of [10, 40, 90, 130, 190]) {
      expect(
        distance(
          picture.at(x, 9),
          [x / 200, 0.3, 0.9].map((value) => (Math.round(value * 4) / 4) * 255),
        ),
      ).toBeLessThan(1);
    }
    await scene.change({ post: { 0: { values: { amount: 0.5 } } } });
    expect((await scene.picture(200)).sample()[2]).toBeCloseTo(0.95 * 255, -0.3);
  });

  it('keeps the hue when it steps lightness', async () => {
    await scene.show([{ geometry: quad() }], {
      ...unlit('vec3(0.8, 0.4, 0.1) * s.uv.x'),
      post: [effect('posterize', { levels: 4, mode: 'lightness' })],
    });
    const tones = (await scene.picture(200)).tones().filter(([red]) => red > 0);
    expect(tones.length).toBe(3);
    for (const [red, green, blue] of tones.map((tone) => tone.map(decode)))
      expect(distance([green / red, blue / red], [0.5, 0.125])).toBeLessThan(0.015);
  });
});

describe('outline', () => {
  const ink = (values = {}) => ({
    ...unlit(),
    environment: { color: '#ffffff' },
    post: [effect('outline', { lineColor: '#000000', distanceFade: 0, width: 3, ...values })],
  });
  const inkAcross = (picture: Pixels) => picture.row(picture.height / 2).reduce((sum, red) => sum + 1 - decode(red), 0);
  const cubeOnFloor: MeshSpec[] = [{ geometry: new BoxGeometry(), position: [0, 0.5, 0] }, { geometry: floor(50) }];

  it.each([
    [false, 1],
    [false, 4],
    [true, 1],
    [true, 4],
  ])('is 3 ± 1 px wide (orthographic: %s, zoom %d)', async (orthographic, zoom) => {
    await scene.show([{ geometry: sphere(64, 0.5) }], {
      ...ink(),
      camera: { position: [0, 0, 10 / zoom], target: [0, 0, 0], orthographic },
    });
    expect(Math.abs(inkAcross(await scene.picture(256)) / 2 - 3)).toBeLessThanOrEqual(1);
  });

  it('keeps its width at another size, and scales with the pixel ratio', async () => {
    await scene.show([{ geometry: sphere(64, 0.5) }], ink());
    const usual = inkAcross(await scene.picture(128));
    expect(inkAcross(await scene.picture(400))).toBeCloseTo(usual, -0.2);
    expect(inkAcross(await scene.picture(256, 256, { pixelRatio: 2 })) / 2).toBeCloseTo(usual, -0.2);
  });

  it('draws nothing inside a floor seen at 5°, whatever the far plane', async () => {
    const camera = { position: towards(30, 5).map((part) => part * 8), target: [0, 0, 0] };
    await scene.show(cubeOnFloor, { ...ink(), camera: { ...camera, far: 100 } });
    const near = await scene.picture(320);
    await scene.look({ ...camera, far: 10_000 });
    expect((await scene.picture(320)).differenceFrom(near)).toBeLessThan(0.01);
    // The floor's far edge lies above row 135, and the cube within 55 px of the middle.
    expect(near.count(([red], x, y) => red < 255 && y > 135 && (Math.abs(x - 160) > 55 || y > 172))).toBe(0);
    expect(near.count(([red]) => red < 100)).toBeGreaterThan(500);
  });

  it('adds creases by normals, and fades with distance', async () => {
    await scene.show([{ geometry: new BoxGeometry().rotateY(Math.PI / 4) }], ink());
    expect((await scene.picture(200)).sample()[0]).toBeLessThan(50);
    await scene.change({ post: { 0: { values: { CREASES: false } } } });
    expect((await scene.picture(200)).sample()[0]).toBe(255);

    await scene.show(
      [-1, 1].map((side) => ({ geometry: quad(0.5), position: [side / 2, 0, side * 3] })),
      ink({ distanceFade: 0.75 }),
    );
    const row = (await scene.picture(200)).row(100).map(decode);
    expect(Math.min(...row.slice(0, 100))).toBeCloseTo(0.75, 1.7);
    expect(Math.min(...row.slice(100))).toBe(0);
  });
});

it('builds hatching up in layers as shadow deepens', async () => {
  const post = [effect('hatch', { inkColor: '#000000', inkOpacity: 1 })];
  await scene.show([{ geometry: quad() }], { ...unlit(), post, sun: { shadows: false } });
  const cover = [];
  for (const azimuth of [0, 100, 125, 180]) {
    await scene.light(towards(azimuth));
    cover.push((await scene.picture(128)).count(([red]) => red < 200) / 128 ** 2);
  }
  expect(cover[0]).toBe(0);
  expect(cover.slice(1).map((share, index) => share > cover[index] + 0.04)).toEqual([true, true, true]);
});

it('antialiases the stair steps that an effect leaves', async () => {
  const stairs = postOf('stairs.glsl', 'vec3(step(uv.y, 0.401 + 0.2 * uv.x))');
  const errorOf = async (post: object[]) => {
    await scene.show([{ geometry: quad() }], { post });
    const picture = await scene.picture(100);
    const heightAt = (x: number) =>
      Array.from({ length: 100 }, (_, y) => decode(picture.at(x, y)[0])).reduce((sum, white) => sum + white);
    return Array.from({ length: 80 }, (_, index) =>
      Math.abs(heightAt(index + 10) - 40.1 - 0.2 * (index + 10.5)),
    ).reduce((sum, error) => sum + error);
  };
  expect(await errorOf([effect(stairs), effect('antialias')])).toBeLessThan((await errorOf([effect(stairs)])) / 2.5);
});

describe('the stack', () => {
  it('runs in order and skips what is switched off', async () => {
    const [halve, add] = [effect(postOf('halve.glsl', 'c.rgb * 0.5')), effect(postOf('add.glsl', 'c.rgb + 0.2'))];
    const resultOf = async (post: object[]) => {
      await scene.show([{ geometry: quad() }], { ...unlit('vec3(0.4)'), post });
      return decode((await scene.picture(16)).sample()[0]);
    };
    expect(await resultOf([halve, add])).toBeCloseTo(0.4, 2);
    expect(await resultOf([add, halve])).toBeCloseTo(0.3, 2);
    expect(await resultOf([add, { ...halve, enabled: false }])).toBeCloseTo(0.6, 2);
  });

  it.each([
    ['all', [255, 255]],
    ['foreground', [255, 0]],
    ['background', [0, 255]],
  ])('masks an effect to the %s layer', async (layers, reds) => {
    const { defaultLook } = unlit('vec3(0)');
    const meshes: MeshSpec[] = [
      { geometry: quad(1), position: [-0.5, 0, 0] },
      { name: 'Far', geometry: quad(1), position: [0.5, 0, 0] },
    ];
    await scene.show(meshes, {
      defaultLook,
      materials: [{ name: 'Far', ...defaultLook, role: 'background' }],
      post: [effect(postOf('red.glsl', '1, 0, 0'), {}, { layers })],
    });
    const picture = await scene.picture(32);
    expect([picture.sample(0.25)[0], picture.sample(0.75)[0]]).toEqual(reds);
  });

  it.each([
    ['beforeTransparent', [188, 0, 188]],
    ['afterTransparent', [255, 0, 0]],
  ])('runs an effect %s', async (placement, color) => {
    const glass = { color: [0, 0, 1, 0.5], alphaMode: 'BLEND' } as MeshSpec['material'];
    const meshes: MeshSpec[] = [
      { geometry: quad(1, 2), position: [0.5, 0, 1] },
      { geometry: quad(), material: glass },
    ];
    await scene.show(meshes, {
      ...unlit(),
      camera: frontCamera(),
      post: [effect(postOf('red.glsl', '1, 0, 0'), {}, { placement })],
    });
    const picture = await scene.picture(32);
    expect(distance(picture.sample(0.25), color)).toBeLessThanOrEqual(1);
    // The glass is still hidden where the solid quad is in front of it.
    expect(picture.sample(0.75)).toEqual([255, 0, 0]);
  });

  it("reloads a user's file, and keeps the last good one", async () => {
    await scene.show([{ geometry: quad() }], { post: [effect(postOf('tint.glsl', '1, 0, 0'))] });
    const shown = async () => (await scene.studio.capture(8)).sample();
    postOf('tint.glsl', '0, 1, 0');
    await expect.poll(shown).toEqual([0, 255, 0]);
    postOf('tint.glsl', 'typo');
    await expect.poll(() => scene.studio.problems).toEqual(["tint.glsl:1: 'typo': undeclared identifier"]);
    expect(await shown()).toEqual([0, 255, 0]);
  });
});
