import { PNG } from 'pngjs';
import { BufferAttribute } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, it } from 'vitest';
import { floor, quad, sphere } from '../support/models';
import { decode, distance, encode, paintPng, solidPng } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes();
const showing = (color: string, declarations?: string, more = {}) => ({
  defaultLook: { shader: scene.write('test.glsl', shaderOf(color, declarations)), ...more },
});
const centre = async () => (await scene.picture(32)).sample();
const CORNERS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
const cornersPng = (colors = CORNERS) => paintPng(16, 16, (x, y) => colors[(x >> 3) + 2 * (y >> 3)]);
const corners = async () => {
  const picture = await scene.picture(64);
  return [
    picture.sample(0.25, 0.25),
    picture.sample(0.75, 0.25),
    picture.sample(0.25, 0.75),
    picture.sample(0.75, 0.75),
  ];
};

it('shows an unlit #808080 as 128', async () => {
  // `color` and `normal` are also names of vertex attributes.
  await scene.show(
    [{ geometry: quad() }],
    showing('color + normal', 'uniform vec3 color; // @param color default=#808080\nuniform vec3 normal;'),
  );
  expect(await centre()).toEqual([128, 128, 128]);
});

it('reads one grey-128 image as 0.502 in a data slot and 0.216 in a colour slot', async () => {
  scene.write('grey.png', solidPng([128, 128, 128]));
  const slots =
    'uniform sampler2D a; // @param data default=grey.png\nuniform sampler2D b; // @param color default=grey.png';
  await scene.show([{ geometry: quad() }], showing('vec3(texture(a, s.uv).r, texture(b, s.uv).r, 0)', slots));
  const [data, color] = (await centre()).map(decode);
  expect(data).toBeCloseTo(0.502, 2);
  expect(color).toBeCloseTo(0.216, 2);
});

it('keeps all 16 bits of a data map', async () => {
  const data = Buffer.from(new Uint16Array([32_800, 32_800, 32_800, 65_535]).buffer);
  scene.write('deep.png', PNG.sync.write({ width: 1, height: 1, data } as PNG, { bitDepth: 16 }));
  const slot = 'uniform sampler2D deep; // @param data default=deep.png';
  await scene.show([{ geometry: quad() }], showing('vec3(texture(deep, s.uv).r * 65535.0 - 32768.0) / 64.0', slot));
  expect(decode((await centre())[0])).toBeCloseTo(0.5, 2);
});

it('keeps the corners of a quad in place when its image is assigned from disk and saved again', async () => {
  await scene.show([{ geometry: quad(), material: { albedo: cornersPng() } }], showing('s.albedo'));
  expect(await corners()).toEqual(CORNERS);

  await scene.studio.answerDialogs(scene.write('corners.png', cornersPng()));
  await scene.studio.page.getByRole('button', { name: 'Albedo map', exact: true }).click();
  await expect.poll(async () => (await scene.studio.project).models[0].materials.length).toBe(1);
  expect(await corners()).toEqual(CORNERS);

  const repainted = CORNERS.with(3, [255, 255, 255]);
  scene.write('corners.png', cornersPng(repainted));
  await expect.poll(corners).toEqual(repainted);
});

it('puts an image the same way up on an OBJ, however the files were saved', async () => {
  scene.write('Textures/Cöins 1.PNG', cornersPng());
  scene.write(
    'my quad.MTL',
    '\ufeffnewmtl Coins\r\nKd 0 0 0\r\nmap_Kd -s 1 1 1 -bm 1 C:\\Users\\artist\\cöins 1.png\r\n',
  );
  const lines = [
    'mtllib my quad.mtl',
    'v -1 -1 0',
    'v 1 -1 0',
    'v 1 1 0',
    'v -1 1 0',
    'vt 0 0',
    'vt 1 0',
    'vt 1 1',
    'vt 0 1',
  ];
  await scene.studio.open(
    scene.write('QUAD.OBJ', `\ufeff${[...lines, 'usemtl Coins', 'f 1/1 2/2 3/3 4/4'].join('\r\n')}`),
  );
  await scene.look(frontCamera());
  await scene.view('albedo');
  expect(await corners()).toEqual(CORNERS);
});

it.each([true, false])(
  'lights both domes of mirrored UVs from the same side (stored tangents: %s)',
  async (hasTangents) => {
    const dome = paintPng(64, 64, (px, py) => {
      const [x, y] = [(px - 31.5) / 46, (31.5 - py) / 46];
      return [x, y, Math.sqrt(1 - x * x - y * y)].map((part) => 127.5 + 127.5 * part);
    });
    const halves = [1, -1].map((mirror) => {
      const half = quad().translate(-mirror, 0, 0);
      if (mirror < 0) half.setAttribute('uv', new BufferAttribute(new Float32Array([1, 0, 0, 0, 1, 1, 0, 1]), 2));
      if (hasTangents)
        half.setAttribute(
          'tangent',
          new BufferAttribute(new Float32Array(Array(4).fill([mirror, 0, 0, mirror]).flat()), 4),
        );
      return half;
    });
    await scene.show(
      [{ geometry: mergeGeometries(halves), material: { normal: dome } }],
      showing('0.5 + 0.5 * s.normal'),
    );
    const picture = await scene.picture(256, 128);
    for (const middle of [64, 192]) {
      // 32 px right and 16 px up from a dome's middle.
      const [x, y] = picture.at(middle + 32, 64 - 16).map((byte) => decode(byte) * 2 - 1);
      expect(x).toBeCloseTo(16 / 46, 1);
      expect(y).toBeCloseTo(8 / 46, 1);
    }
  },
);

it('turns the normals of back faces and of mirrored meshes towards the eye', async () => {
  const meshes = [
    { geometry: quad(1).rotateY(Math.PI).translate(-0.5, 0, 0), material: { doubleSided: true } },
    { geometry: quad(1).translate(-0.5, 0, 0), scale: [-1, 1, 1] as [number, number, number] },
  ];
  await scene.show(meshes, showing('max(s.normal, 0.0)'));
  const picture = await scene.picture(64);
  expect([picture.sample(0.25), picture.sample(0.75)]).toEqual([
    [0, 0, 255],
    [0, 0, 255],
  ]);
});

it('gives depth along the camera axis, the view towards the eye, and screen UVs', async () => {
  const camera = { position: [0, 0, 4], target: [0, 0, 0], fov: 90 };
  await scene.show([{ geometry: quad(20) }], { ...showing('vec3(s.depth / 10.0, s.view.z, s.screenUv.y)'), camera });
  const [depth, viewZ, up] = (await scene.picture(100)).at(99, 24).map(decode);
  expect(depth).toBeCloseTo(0.4, 2);
  expect(viewZ).toBeCloseTo(1 / Math.hypot(0.99, 0.51, 1), 1.7);
  expect(up).toBeCloseTo(0.755, 1.7);
});

describe('lights', () => {
  const lights = [
    { id: 'a', type: 'point', position: [0, 0, 1], range: 2, color: '#ff0000', intensity: 0.5 },
    { id: 'b', type: 'spot', position: [0, 0, 1], direction: [0, 0, 1], range: 1000, coneAngle: 60, coneBlend: 0 },
  ];

  it('keep colour, attenuation and shadow apart', async () => {
    const expression =
      'vec3(additionalLight(0, s).color.r, additionalLight(0, s).attenuation, additionalLight(1, s).attenuation)';
    await scene.show([{ geometry: quad() }], { ...showing(expression), lights });
    const picture = await scene.picture(200);
    expect(distance(picture.sample(), [0.5, (1 - 1 / 4) ** 2, 1].map(encode))).toBeLessThan(1.5);
    // The cone's edge lies tan 30° from the middle.
    expect(picture.row(100, 2).filter((blue) => blue > 127).length / 200).toBeCloseTo(Math.tan(Math.PI / 6), 1.7);
  });

  it('are black out of range, and white for intensity 1', async () => {
    const expression =
      'vec3(additionalLight(2, s).color.r + additionalLight(-1, s).color.r, mainLight(s).color.g, float(additionalLightCount()) / 2.0)';
    await scene.show([{ geometry: quad() }], { ...showing(expression), lights });
    expect(await centre()).toEqual([0, 255, 255]);
  });
});

describe('the sky', () => {
  it('is the backdrop and lights surfaces from its side', async () => {
    const environment = {
      sky: 'gradient',
      zenith: '#0000ff',
      horizon: '#000000',
      ground: '#ff0000',
      ambientIntensity: 1,
    };
    await scene.show([{ geometry: sphere() }], { ...showing('ambientLight(s)'), environment });
    const picture = await scene.picture(128);
    const [top, bottom] = [picture.at(64, 4), picture.at(64, 123)];
    expect(top[2] - top[0]).toBeGreaterThan(100);
    expect(bottom[0] - bottom[2]).toBeGreaterThan(100);
    expect(picture.at(0, 0)[2]).toBeGreaterThan(100);
  });

  it('turns a panorama and its light together', async () => {
    scene.write(
      'sky.png',
      paintPng(64, 32, (x) => (x < 32 ? [0, 0, 0] : [255, 255, 255])),
    );
    const environment = { sky: 'panorama', panorama: 'sky.png', ambientIntensity: 1 };
    await scene.show([{ geometry: sphere() }], { ...showing('ambientLight(s)'), environment });
    const sides = async () => {
      const picture = await scene.picture(128);
      return [picture.at(8, 64), picture.at(119, 64), picture.at(0, 0), picture.at(127, 0)].map(([red]) => red > 187);
    };
    expect(await sides()).toEqual([false, true, false, true]);
    await scene.change({ environment: { rotation: 90 } });
    // The bright half is now ahead of the camera, so the side that we see is unlit.
    expect(await sides()).toEqual([false, false, true, true]);
    expect((await scene.picture(128)).sample()[0]).toBeLessThan(40);
  });
});

describe('a shader file', () => {
  it('gets a value for every kind of parameter', async () => {
    const declarations = `#include <celadon/ramp.glsl>
      #pragma keyword EXTRA
      uniform float amount; // @param default=0.25 background=0.125 was=oldAmount
      uniform int count; // @param default=2
      uniform int mode; // @param enum=first,second,third default=third
      uniform bool isOn; // @param default=true
      uniform vec2 pair; // @param default=0.5,0.25
      uniform float everywhere; // @param global default=1
      uniform Ramp gradient; // @param default="smooth #000 0, #fff 1"
      #if defined(EXTRA) && defined(FOREGROUND)
      const float BONUS = 0.5;
      #else
      const float BONUS = 0.0;
      #endif`;
    const color =
      'vec3(amount * float(count), float(mode) * pair.y * float(isOn) * everywhere, sampleRamp(gradient, 0.25, 0.0).r + BONUS)';
    await scene.show([{ geometry: quad() }], showing(color, declarations));
    const expectLinear = async (expected: number[]) =>
      expect(distance(await centre(), expected.map(encode))).toBeLessThan(1);
    await expectLinear([0.5, 0.5, 0.25]);
    await scene.change({
      globals: { everywhere: 2 },
      defaultLook: { values: { oldAmount: 0.1, mode: 'second', EXTRA: true } },
    });
    await expectLinear([0.2, 0.5, 0.75]);
    await scene.change({ defaultLook: { role: 'background' } });
    await expectLinear([0.25, 0.5, 0.25]);
  });

  it.each([
    ['alpha', 0.35],
    ['additive', 0.6],
    ['multiply', 0.3],
  ])('blends by %s', async (blend, expected) => {
    const shader = scene.write(
      'glass.glsl',
      `#pragma state blend=${blend}\nvec4 shade(Surface s) { return vec4(vec3(0.2), 0.5); }`,
    );
    await scene.show([{ geometry: quad() }], { defaultLook: { shader }, environment: { color: '#bcbcbc' } });
    expect(decode((await centre())[0])).toBeCloseTo(expected, 1.8);
  });

  it('displaces vertices by time, in the shadow too, beside code that only a fragment shader can run', async () => {
    const declarations = 'vec3 displace(Vertex v) { return vec3(v.position.y > 0.5 ? time : 0.0, 0, 0); }';
    const meshes = [{ geometry: floor(1), position: [0, 1, 0] as [number, number, number] }, { geometry: floor(8) }];
    const camera = { ...frontCamera(2), position: [0, 40, 1e-3] };
    await scene.show(meshes, {
      ...showing('vec3(mainLight(s).shadow, s.position.y, fwidth(s.alpha))', declarations),
      camera,
      sun: { direction: [0, 1, -1] },
    });
    await scene.studio.run(({ playback }) => Object.assign(playback, { isPlaying: false, time: 0.25 }) && 0);
    const picture = await scene.picture(128);
    const spanOf = (row: boolean[]) => [row.indexOf(true), row.lastIndexOf(true)];
    expect(spanOf(picture.row(64, 1).map((green) => green > 127))).toEqual([56, 87]);
    expect(spanOf(picture.row(96).map((red) => red < 187))).toEqual([56, 87]);
  });
});

it('writes straight alpha on a transparent background', async () => {
  await scene.show(
    [{ geometry: quad(1), material: { color: [1, 0, 0, 0.5], alphaMode: 'BLEND' } }],
    showing('s.albedo'),
  );
  const picture = await scene.picture(32, 32, { transparent: true });
  expect([picture.alphaAt(0, 0), ...picture.at(16, 16)]).toEqual([0, 255, 0, 0]);
  expect(Math.abs(picture.alphaAt(16, 16) - 127.5)).toBeLessThan(1);
});

it('draws a picture wider than one tile without a seam', async () => {
  await scene.show([{ geometry: quad(5000, 2) }], showing('vec3(s.screenUv.x, s.position.x / 1100.0 + 0.5, s.uv.y)'));
  const picture = await scene.picture(4400, 8);
  for (const x of [100, 2047, 2048, 4095, 4096, 4399]) {
    const across = (x + 0.5) / 4400;
    expect(distance(picture.at(x, 1), [across, across, 1.5 / 8].map(encode))).toBeLessThan(1.1);
  }
});
