// Fog, grading, the vignette, depth of field and contact shading, and what holds for every effect.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { cubeText } from '../support/luts';
import { quad, sphere, turnAbout, type MeshSpec } from '../support/models';
import { decode, distance, encode, paintPng, Pixels, solidPng } from '../support/pixels';
import { frontCamera, rampOf } from '../support/scenes';
import { ASSETS } from '../support/shaders';
import { shaderOf } from '../support/workspace';
import { effect, useProbedScenes } from './support';

const scene = useProbedScenes();
const colored = (color: string) => ({
  defaultLook: { shader: scene.write('color.glsl', shaderOf(color, '#include <celadon/color.glsl>')) },
});
const set = (values: object) => scene.change({ post: { 0: { values } } });
const expectColor = (found: number[], linear: number[], most = 1.2) =>
  expect(distance(found, linear.map(encode)), `${found}`).toBeLessThan(most);
const expectShown = (found: number[], shown: number[]) =>
  expect(
    distance(
      found,
      shown.map((value) => 255 * value),
    ),
    `${found}`,
  ).toBeLessThan(1.2);
const luminanceOf = ([red, green, blue]: number[]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

describe('fog', () => {
  const colors = {
    blend: 'smooth',
    stops: [
      { color: '#ff0000', position: 0 },
      { color: '#0000ff', position: 1 },
    ],
  };
  const fogged = (share: number) => [share * (1 - share), 1 - share, share * share];
  const plain = { colors, opacity: 1, mist: 0, onSky: 0, worldUnits: true };

  it('halves what shows with each depth, in the colour of its ramp and of the sun', async () => {
    const steps = [0, 1, 2, 3].map((at): MeshSpec => ({
      geometry: quad(0.5, 4),
      position: [at / 2 - 0.75, 0, 1 - 2 * at],
    }));
    await scene.show(steps, { ...colored('vec3(0, 1, 0)'), post: [effect('fog', { ...plain, start: 19, depth: 2 })] });
    const picture = await scene.picture(32);
    for (const at of [0, 1, 2, 3]) expectColor(picture.at(4 + 8 * at, 16), fogged(1 - 0.5 ** at));
    await scene.change({ sun: { intensity: 0.2 } });
    expectColor((await scene.picture(32)).at(12, 16), [0.05, 0.5, 0.05]);
  });

  it('halves the mist with each rise, and leaves a clear background clear', async () => {
    const values = { ...plain, start: 1, depth: 1e9, mist: 0.8, level: -0.5, height: 0.5 };
    await scene.show([{ geometry: quad(1, 4) }], { ...colored('vec3(0, 1, 0)'), post: [effect('fog', values)] });
    const picture = await scene.picture(64, 64, { transparent: true });
    for (const y of [8, 24, 40, 60])
      expectColor(picture.at(32, y), fogged(0.8 * Math.min(0.25 ** (1.5 - (y + 0.5) / 32), 1)));
    expect(picture.alphaAt(4, 32)).toBe(0);
  });

  it('lies on an outline at its own depth, and not at that of the sky or the wall behind it', async () => {
    const hull =
      'Hull hull(Vertex v) { return Hull(0.3, false); }\nvec4 shadeHull(Surface s) { return vec4(0, 1, 0, 1); }';
    const shader = scene.write('lined.glsl', shaderOf('vec3(0)', hull));
    const wall: MeshSpec = { geometry: quad(2, 4), position: [1, 0, -900], material: { name: 'wall' } };
    await scene.show([{ geometry: sphere(64, 0.5) }, wall], {
      defaultLook: { shader },
      materials: [{ name: 'wall', shader: 'unlit' }],
      post: [effect('fog', { ...plain, start: 0, depth: 100 })],
    });
    const picture = await scene.picture(64);
    // The far side of a shell of radius 0.8, moved back by its width, at 0.64 from the middle.
    const share = 1 - 0.5 ** ((20 + 0.3 + 0.48) / 100);
    for (const x of [11, 52]) expectColor(picture.at(x, 32), fogged(share));
  });

  describe('on transparent surfaces', () => {
    /** Green panes, nearest first, before a black wall. The fog hides 1/2, 3/4 and, of the wall, 7/8. */
    async function showPanes(state: string, color: string, count = 1, more: object = {}) {
      const panes = [-1, -3].slice(0, count).map((z) => ({ geometry: quad(4, 4), position: [0, 0, z] }) as MeshSpec);
      const wall: MeshSpec = { geometry: quad(4, 4), position: [0, 0, -5], material: { color: [0, 0, 0, 1] } };
      // Its names are the fog's own, and its macro one of the fog's variables.
      const clashes =
        '#include <celadon/ramp.glsl>\nuniform float opacity, depth;\n#define far 1.0\nfloat targetDepth;';
      const shader = scene.write('pane.glsl', `${state}\n${clashes}\nvec4 shade(Surface s) { return ${color}; }`);
      await scene.show([...panes, { ...wall, material: { ...wall.material, name: 'wall' } }], {
        defaultLook: { shader },
        materials: [{ name: 'wall', shader: 'unlit' }],
        post: [effect('fog', { ...plain, start: 19, depth: 2 })],
        ...more,
      });
    }
    const middle = async () => (await scene.picture(8)).sample();
    const WALL = [7 / 64, 0, 49 / 64];
    const over = (front: number[], alpha: number, back: number[]) =>
      front.map((value, at) => value * alpha + back[at] * (1 - alpha));

    it('hides each layer by its own depth, and follows a slider without compiling', async () => {
      await showPanes('#pragma state blend=alpha', 'vec4(0, 1, 0, 0.4)', 2);
      expectColor(await middle(), over(fogged(0.5), 0.4, over(fogged(0.75), 0.4, WALL)));
      const { links } = await scene.studio.glCalls;
      await set({ start: 21 });
      expectColor(await middle(), over(fogged(0), 0.4, over(fogged(0.5), 0.4, [3 / 16, 0, 9 / 16])));
      expect((await scene.studio.glCalls).links).toBe(links);
      await scene.change({ post: { 0: { enabled: false } } });
      expectColor(await middle(), [0, 0.64, 0]);
    });

    it.each([
      ['adds', '#pragma state blend=additive', 'vec4(0, 1, 0, 1)', [WALL[0], 0.5, WALL[2]]],
      ['multiplies', '#pragma state blend=multiply', 'vec4(0, 1, 0, 1)', [WALL[0] / 2, 0, WALL[2] / 2]],
      ['writes no depth', '#pragma state depthWrite=off', 'vec4(0, 1, 0, 1)', fogged(0.5)],
    ])('fades a surface that %s', async (_, state, color, expected) => {
      await showPanes(state, color);
      expectColor(await middle(), expected);
    });

    it('does not fog twice what shows through a surface that reads the scene', async () => {
      await showPanes('', 'vec4(sceneColor(s.screenUv).rgb * vec3(1, 1, 0.5), 1)');
      await set({ colors: rampOf(['#ffffff', 0], ['#ffffff', 1]) });
      // Of the wall's 7/8, a half lies before the glass and is not tinted.
      expectColor(await middle(), [7 / 8, 7 / 8, 1 / 2 + 3 / 16]);
    });

    it("keeps to the effect's layers, and leaves the work to an effect that runs after them", async () => {
      await showPanes('#pragma state blend=alpha', 'vec4(0, 1, 0, 1)');
      await scene.change({ post: { 0: { layers: 'background' } } });
      expectColor(await middle(), [0, 1, 0]);
      await scene.change({ post: { 0: { layers: 'foreground' } } });
      expectColor(await middle(), fogged(0.5));
      await scene.change({ post: { 0: { placement: 'afterTransparent' } } });
      expectColor(await middle(), fogged(7 / 8));
    });

    it("stacks a user's own veil on it, with a texture, a struct and a longer ramp, and survives a bad save", async () => {
      const code = (result: string) => `#pragma post placement=beforeTransparent
        uniform Ramp colors; // @param default="#000000 0, #000000 0.1, #000000 0.2, #000000 0.3, #ffffff 0.4"
        uniform sampler2D paper; // @param
        uniform float depth; // @param default=0.25
        struct Layer { float depth; vec3 color; };
        vec4 celadon_veil(Surface s) {
          Layer layer = Layer(depth, colors.stops[4].rgb * texture(paper, s.screenUv).rgb);
          return ${result};
        }
        vec4 post(vec2 uv) { return sceneColor(uv); }`;
      const file = scene.write('smoke.glsl', code('layer.depth * vec4(layer.color, 1)'));
      const paper = { file: scene.write('paper.png', solidPng([255, 255, 0])) };
      const post = [effect('fog', { ...plain, start: 19, depth: 2 }), { id: 'smoke', shader: file, values: { paper } }];
      await showPanes('#pragma state blend=alpha', 'vec4(0, 1, 0, 1)', 1, { post });
      const expected = over([1, 1, 0], 0.25, fogged(0.5));
      expectColor(await middle(), expected);

      // Each mistake is the only problem that is listed, whatever came before it.
      for (const [text, problem] of [
        [code('missing'), /^smoke.glsl:8: 'missing': undeclared/],
        [code('vec4(sceneDepth(s.screenUv))'), /^smoke.glsl:6: celadon_veil runs inside .* cannot use sceneDepth/],
        [code('vec3(0)').replace('vec4 celadon', 'vec3 celadon'), /^smoke.glsl:6: a veil must be vec4 celadon_veil/],
      ] as const) {
        await scene.studio.untilReloaded(file, () => scene.write('smoke.glsl', text));
        expectColor((await scene.studio.capture(8)).sample(), expected);
        expect(await scene.studio.problems).toEqual([expect.stringMatching(problem)]);
      }
    });
  });
});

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
