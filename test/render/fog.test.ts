// Fog, on solid surfaces, on outlines and as a veil over transparent ones.
import { describe, expect, it } from 'vitest';
import { quad, sphere, type MeshSpec } from '../support/models';
import { solidPng } from '../support/pixels';
import { rampOf, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { effect, expectColor } from './support';

const scene = useScenes();
const green = () => ({ defaultLook: { shader: scene.write('green.glsl', shaderOf('vec3(0, 1, 0)')) } });
const set = (values: object) => scene.change({ post: { 0: { values } } });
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
  await scene.show(steps, { ...green(), post: [effect('fog', { ...plain, start: 19, depth: 2 })] });
  const picture = await scene.picture(32);
  for (const at of [0, 1, 2, 3]) expectColor(picture.at(4 + 8 * at, 16), fogged(1 - 0.5 ** at));
  await scene.change({ sun: { intensity: 0.2 } });
  expectColor((await scene.picture(32)).at(12, 16), [0.05, 0.5, 0.05]);
});

it('halves the mist with each rise, and leaves a clear background clear', async () => {
  const values = { ...plain, start: 1, depth: 1e9, mist: 0.8, level: -0.5, height: 0.5 };
  await scene.show([{ geometry: quad(1, 4) }], { ...green(), post: [effect('fog', values)] });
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
    const clashes = '#include <celadon/ramp.glsl>\nuniform float opacity, depth;\n#define far 1.0\nfloat targetDepth;';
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
