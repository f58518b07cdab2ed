// Grading, the vignette, depth of field and contact shading, and what holds for every effect.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { cubeText } from '../support/luts';
import { quad, sphere, turnAbout, type MeshSpec } from '../support/models';
import { decode, distance, encode, paintPng, Pixels } from '../support/pixels';
import { frontCamera } from '../support/scenes';
import { ASSETS } from '../support/shaders';
import { shaderOf } from '../support/workspace';
import { effect, expectColor, useProbedScenes } from './support';

const scene = useProbedScenes();
const colored = (color: string) => ({
  defaultLook: { shader: scene.write('color.glsl', shaderOf(color, '#include <celadon/color.glsl>')) },
});
const set = (values: object) => scene.change({ post: { 0: { values } } });
const expectShown = (found: number[], shown: number[]) =>
  expect(
    distance(
      found,
      shown.map((value) => 255 * value),
    ),
    `${found}`,
  ).toBeLessThan(1.2);
const luminanceOf = ([red, green, blue]: number[]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

describe('grade', () => {
  const COLOR = [0.4, 0.2, 0.1];
  it('is neutral at first, and then exposes, contrasts, desaturates and rolls off', async () => {
    await scene.show([{ geometry: quad() }], { ...colored(`vec3(${COLOR})`), post: [effect('grade')] });
    const withOnly = async (values: object) => {
      await set({ exposure: 0, contrast: 1, saturation: 1, warmth: 0, rollOff: 0, ...values });
      return (await scene.picture(8)).sample();
    };
    expectColor(await withOnly({}), COLOR);
    expectColor(await withOnly({ exposure: 1 }), [0.8, 0.4, 0.2]);
    expectColor(
      await withOnly({ contrast: 2 }),
      COLOR.map((light) => light ** 2 / 0.18),
    );
    expectColor(await withOnly({ saturation: 0 }), Array(3).fill(luminanceOf(COLOR)));
    const balance = [2 ** 0.5, 1, 2 ** -0.7];
    expectColor(
      await withOnly({ warmth: 1 }),
      COLOR.map((light, at) => (light * balance[at]) / luminanceOf(balance)),
    );
    // A peak of 1.6 is 1.1 past the knee at 0.5.
    expect((await withOnly({ exposure: 2, rollOff: 1 }))[0]).toBeCloseTo(encode(1 - 0.25 / 1.6), -0.3);
  });

  const SHOWN = [0.8, 0.3, 0.55];
  async function graded(name: string, contents: string | Uint8Array) {
    const lut = { file: scene.write(name, contents) };
    await scene.show([{ geometry: quad() }], {
      ...colored(`fromDisplay(vec3(${SHOWN}))`),
      post: [effect('grade', { lut })],
    });
    return shown();
  }
  const shown = async () => (await scene.studio.capture(8)).sample();

  it('blends a cube by tetrahedra, follows saves, and keeps the last good table', async () => {
    // Only the white corner has red, so red is its weight: the smallest of the three shares.
    const name = 'Été 1.CUBE';
    expectShown(
      await graded(
        name,
        cubeText(2, (r, g, b) => [r * g * b, r * b, g]),
      ),
      [0.3, 0.55, 0.3],
    );
    const save = (text: string) => scene.studio.untilReloaded(scene.path(name), () => scene.write(name, text));
    await save('LUT_3D_SIZE 2\n0 0 0\n1 0');
    expectShown(await shown(), [0.3, 0.55, 0.3]);
    expect(await scene.studio.problems).toEqual([`${name}: line 3: a row takes 3 numbers`]);
    await save(cubeText(17, (r, g, b) => [1 - g, b, 0.5 * r], [-1, 2]));
    expectShown(await shown(), [0.7, 0.55, 0.4]);
    await set({ lutAmount: 0.5 });
    expectShown((await scene.picture(8)).sample(), [0.75, 0.425, 0.475]);
  });

  it('travels in a bundle', async () => {
    await graded(
      'my look.cube',
      cubeText(3, (r, g, b) => [1 - g, b, 0.5 * r], [0, 2]),
    );
    await scene.studio.answerDialogs(scene.path('a.celadon.zip'));
    await scene.studio.run(async ({ exports }) => {
      await exports.prepareBundle();
      await exports.write({ agreed: [] });
    });
    const files = Object.entries(unzipSync(readFileSync(scene.path('a.celadon.zip'))));
    const [, packed] = files.find(([name]) => name.endsWith('.exr'))!;
    expectShown(await graded('packed.exr', packed), [0.7, 0.55, 0.4]);
  });

  it('reads a curve, a shaper before a cube, and a strip of squares, and names any other image', async () => {
    const curve = 'LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 2\n';
    const entries = '0 1 0\n0.5 0 1\n1 1 1\n';
    expectShown(await graded('curve.cube', curve + entries), [0.4, 0.7, 0.55]);
    const turned = cubeText(2, (r, g, b) => [g, b, r]).replace(/^[A-Z].*\n/gm, '');
    expectShown(await graded('both.cube', `${curve}LUT_3D_SIZE 2\n${entries}${turned}`), [0.7, 0.55, 0.4]);
    const strip = paintPng(16, 4, (x, y) => [85 * y, 85 * Math.floor(x / 4), 85 * (x % 4)]);
    expectShown(await graded('strip.png', strip), [0.3, 0.55, 0.8]);
    expectShown(
      await graded(
        'photo.png',
        paintPng(8, 8, () => [0, 0, 0]),
      ),
      SHOWN,
    );
    expect(await scene.studio.problems).toEqual([expect.stringMatching(/^photo.png: "LUT" takes a .cube file/)]);
  });
});

it('the vignette falls smoothly from the middle to the corners', async () => {
  const values = { amount: 0.8, shade: '#000000', extent: [0.2, 1], roundness: 1 };
  await scene.show([{ geometry: quad(9) }], { ...colored('vec3(1.0)'), post: [effect('vignette', values)] });
  const picture = await scene.picture(80, 60);
  const wrong = picture.count(([red], x, y) => {
    const along = Math.min(Math.max((Math.hypot(x - 39.5, y - 29.5) / 50 - 0.2) / 0.8, 0), 1);
    return Math.abs(red - 255 * (1 - 0.8 * along * along * (3 - 2 * along))) > 1;
  });
  expect(wrong).toBe(0);
});

describe('depth of field', () => {
  const camera = { position: [0, 0, 4], target: [0, 0, 0], fov: 30 };
  const lens = (values = {}) => ({ camera, post: [effect('depth-of-field', { blur: 3, sharpRange: 0, ...values })] });
  /** The share of a disc that lies left of a line this many radii right of its middle. */
  const leftOf = (at: number) =>
    Math.abs(at) >= 1 ? Number(at > 0) : 0.5 + (at * Math.sqrt(1 - at * at) + Math.asin(at)) / Math.PI;

  it.each([
    ['behind', -12, 0.75],
    ['before', 2, 1],
  ])("spreads an edge %s the focus over a thin lens's disc", async (_, z, share) => {
    await scene.show([{ geometry: quad(20), position: [0, 0, z] }], {
      ...colored('vec3(step(0.0, s.position.x))'),
      ...lens(),
    });
    const row = (await scene.picture(48, 400)).row(200).map(decode);
    expect(
      distance(
        row,
        row.map((_, x) => leftOf((x - 23.5) / (12 * share))),
      ),
    ).toBeLessThan(0.04);
    await set({ fixedDistance: 4 - z, sharpRange: 0.01 });
    expect((await scene.picture(48, 400)).row(200).slice(23, 25)).toEqual([0, 255]);
  });

  it('focuses where the viewport is Alt-clicked, and leaves the camera where it is', async () => {
    await scene.show([{ geometry: quad(20), position: [0, 0, -3] }], { ...colored('vec3(0.5)'), camera });
    await scene.studio.viewport.click({ modifiers: ['Alt'] });
    const { position, target } = await scene.studio.run(({ viewport }) => viewport.camera);
    expect(distance([...position, ...target], [0, 0, 4, 0, 0, -3])).toBeLessThan(1e-4);
  });

  it('keeps the subject sharp, and gives it no halo', async () => {
    const subject: MeshSpec = { geometry: quad(2, 4), position: [-1, 0, 0] };
    const wall: MeshSpec = { geometry: quad(20), position: [0, 0, -12] };
    await scene.show([subject, wall], { ...colored('vec3(step(-1.0, s.position.z))'), ...lens({ sharpRange: 0.05 }) });
    expect((await scene.picture(48, 400)).row(200)).toEqual([...Array(24).fill(255), ...Array(24).fill(0)]);
  });

  it('blurs into a clear background with no dark fringe', async () => {
    await scene.show([{ geometry: quad(20), position: [10, 0, -12] }], {
      ...colored('vec3(0.8, 0.4, 0.1)'),
      ...lens(),
    });
    const picture = await scene.picture(48, 400, { transparent: true });
    for (const x of [20, 24, 28]) {
      expectColor(picture.at(x, 200), [0.8, 0.4, 0.1], 2);
      expect(Math.abs(picture.alphaAt(x, 200) / 255 - leftOf((x - 23.5) / 9))).toBeLessThan(0.12);
    }
  });
});

describe('contact shading', () => {
  const values = { shade: '#808080', richness: 0, size: 12 };
  const shaded = (more = {}) => ({ ...colored('vec3(1.0)'), post: [effect('contact-shading', values)], ...more });
  /** An inside corner up the middle of the picture. */
  const corner = [-1, 1].map((side): MeshSpec => ({ geometry: quad(8), rotation: turnAbout([0, 1, 0], 45 * side) }));

  it('gives a corner straight bands of exactly its steps, and nothing beyond its size', async () => {
    await scene.show(corner, shaded());
    const picture = await scene.picture(72, 216);
    const tones = picture
      .tones(0.02)
      .map(([red]) => red)
      .sort((a, b) => a - b);
    expect(distance(tones, [128, encode(Math.sqrt(decode(128))), 255])).toBeLessThan(1);
    const row = picture.row(108);
    expect(row.slice(0, 36)).toEqual(row.slice(0, 36).sort((a, b) => b - a));
    expect(row.slice(0, 36 - 0.12 * 216).every((red) => red === 255)).toBe(true);
    for (let y = 40; y < 176; y++) expect(distance(picture.row(y), row)).toBeLessThan(3);
  });

  it('leaves alone a ball, a wall far behind it, and a face', async () => {
    await scene.show([{ geometry: sphere(16, 0.5) }, { geometry: quad(8), position: [0, 0, -2] }], shaded());
    expect((await scene.picture(108)).tones(0)).toEqual([[255, 255, 255]]);
    await scene.show(corner, shaded({ defaultLook: { shader: 'unlit', inputs: { inkInside: false } } }));
    expect((await scene.picture(108)).tones(0)).toEqual([[255, 255, 255]]);
  });
});

describe('the whole stack', () => {
  const stack = [
    effect('contact-shading', { size: 2 }),
    effect('fog'),
    effect('ink'),
    effect('depth-of-field', { blur: 0.6, sharpRange: 0.01 }),
    effect('grade', { contrast: 1.2 }),
  ];
  /** Nine units high, and the same in each. */
  function beads(scale = 1): [MeshSpec[], object] {
    const sized = (mesh: MeshSpec): MeshSpec => ({
      ...mesh,
      position: mesh.position!.map((part) => part * scale) as MeshSpec['position'],
      scale: [scale, scale, scale],
    });
    const meshes = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].flatMap((y): MeshSpec[] => [
      { geometry: sphere(24, 0.15), position: [0, y + 0.3, 0], material: { color: [0.9, 0.5, 0.2, 1] } },
      {
        geometry: new BoxGeometry(0.3, 0.3, 0.3),
        position: [0.05, y + 0.1, -0.1],
        rotation: turnAbout([0.6, 0.8, 0], 40),
      },
      { geometry: quad(0.1, 0.4), position: [-0.1, y + 0.25, -60], material: { color: [0.2, 0.9, 0.4, 1] } },
    ]);
    const more = { ...colored('s.albedo'), environment: { color: '#406080' }, sun: { shadows: false } };
    return [meshes.map(sized), { ...more, camera: frontCamera(4.5 * scale), post: stack }];
  }

  function shrunk(picture: Pixels, by: number) {
    const meanAt = (x: number, y: number) => {
      const block = Array.from({ length: by * by }, (_, at) => picture.at(by * x + (at % by), by * y + at / by));
      return [0, 1, 2].map((channel) =>
        encode(block.reduce((sum, color) => sum + decode(color[channel]), 0) / by ** 2),
      );
    };
    return Pixels.fromPng(paintPng(picture.width / by, picture.height / by, meanAt));
  }

  it('looks at 8K as it does at 720p, with no seam between tiles', async () => {
    await scene.show(...beads());
    const [small, large] = [await scene.picture(32, 720), await scene.picture(192, 4320)];
    // The first tile ends at row 2048, among the beads, and the next beads are 480 rows on.
    for (let y = 1990; y < 2110; y++) {
      const [near, far] = [large.row(y), large.row(y + 480)];
      // Rounding moves the odd sample across an edge, while a seam runs along a row.
      expect(near.filter((red, x) => Math.abs(red - far[x]) > 3).length, `row ${y}`).toBeLessThan(4);
    }
    // Single pixels on an edge differ with the sampling, so blocks of 4 × 4 are compared.
    expect(shrunk(large, 24).differenceFrom(shrunk(small, 4), 12)).toBeLessThan(0.02);
  });

  it('is the same in a scene of any scale', async () => {
    const pictures = [];
    for (const scale of [2 ** -10, 2 ** 10]) {
      await scene.show(...beads(scale));
      pictures.push(await scene.picture(24, 360));
    }
    expect(pictures[0].tones(0).length).toBeGreaterThan(100);
    expect(pictures[1].differenceFrom(pictures[0], 3)).toBeLessThan(0.002);
  });

  it('costs no draw, program or memory while it is off', async () => {
    const costs = async () => {
      const draws = await scene.drawCalls();
      const { programs, targetBytes, textureBytes } = await scene.studio.run(({ engine }) => engine.engine.statistics);
      return { draws, programs, targetBytes, textureBytes, links: (await scene.studio.glCalls).links };
    };
    await scene.show([{ geometry: sphere(16) }], colored('s.albedo'));
    const without = await costs();
    const lut = {
      file: scene.write(
        'a.cube',
        cubeText(2, (...input) => input),
      ),
    };
    const off = readdirSync(join(ASSETS, 'shaders/post')).map((file) => {
      return { ...effect(file.replace('.glsl', ''), { lut }), enabled: false, layers: 'all' };
    });
    await scene.change({ post: off });
    expect(await costs()).toEqual(without);
    await scene.change({ post: { [off.findIndex(({ id }) => id === 'vignette')]: { enabled: true } } });
    expect((await costs()).draws).toBe(without.draws + 1);
  });
});
