import { describe, expect, it } from 'vitest';
import { quad, sphere, type MeshSpec } from '../support/models';
import { decode, distance, encode, type Pixels } from '../support/pixels';
import { frontCamera } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { useProbedScenes } from './support';

const scene = useProbedScenes();
const unlit = (color: string) => ({
  defaultLook: { shader: scene.write('unlit.glsl', shaderOf(color)) },
  sun: { shadows: false },
});
const effectOf = (name: string, code: string, values = {}) => ({
  id: name,
  shader: scene.write(`${name}.glsl`, code),
  values,
});
const worstOf = (row: number[], expected: (x: number) => number) =>
  Math.max(...row.map((value, x) => Math.abs(value - expected(x))));

describe('a post file with passes', () => {
  it('draws each at its own size, in order, and keeps what they store as it is', async () => {
    const code = `
      #pragma pass first scale=0.25
      #pragma pass second height=10
      vec4 first(vec2 uv) { return vec4(-sceneColor(uv).r, 0.0, 0.0, 8.0); }
      vec4 second(vec2 uv) { vec4 c = passColor(firstPass, uv); return vec4(-c.r * c.a / 16.0); }
      vec4 post(vec2 uv) { return vec4(passColor(secondPass, uv).r, passPixel(firstPass).x * 10.0, passPixel(secondPass).y, 1.0); }`;
    await scene.show([{ geometry: quad() }], { ...unlit('vec3(s.uv.x)'), post: [effectOf('steps', code)] });
    const picture = await scene.picture(200);
    for (const x of [30, 100, 170])
      expect(distance(picture.at(x, 50), [(x + 0.5) / 400, 10 / 50, 1 / 10].map(encode))).toBeLessThan(1.5);
  });

  it("shares its library with a file that has none, and leaves such a file's own names alone", async () => {
    const inked = `#include <celadon/ink.glsl>
      vec4 post(vec2 uv) { return inkOver(sceneColor(uv), vec3(0.0), 0.5); }`;
    const own = `struct Pass { float gain; };
      vec4 passColor(Pass pass, vec2 uv) { return vec4(sceneColor(uv).rgb * pass.gain, 1.0); }
      vec4 post(vec2 uv) { return passColor(Pass(0.5), uv); }`;
    const post = [effectOf('inked', inked), effectOf('own', own)];
    await scene.show([{ geometry: quad() }], { ...unlit('vec3(1.0)'), post });
    expect(await scene.studio.problems).toEqual([]);
    expect((await scene.picture(16)).sample()[0]).toBeCloseTo(encode(0.25), -0.4);
  });

  it('draws no pass that nothing reads', async () => {
    const code = `
      #pragma keyword BOTH
      #pragma pass used
      #pragma pass spare
      vec4 used(vec2 uv) { return sceneColor(uv); }
      vec4 spare(vec2 uv) { return vec4(sceneDepth(uv)); }
      vec4 post(vec2 uv) {
      #ifdef BOTH
        if (passColor(sparePass, uv).r < 0.0) return vec4(0.0);
      #endif
        return passColor(usedPass, uv);
      }`;
    await scene.show([{ geometry: quad() }], {
      ...unlit('vec3(1.0)'),
      post: [effectOf('spare', code, { BOTH: false })],
    });
    // The quad, the used pass, post and the last copy. Then the spare pass too, and the quad's depth for it.
    expect(await scene.drawCalls()).toBe(4);
    await scene.change({ post: { 0: { values: { BOTH: true } } } });
    expect(await scene.drawCalls()).toBe(6);
  });
});

describe('a picture in tiles', () => {
  /** Red rises and falls once in this many pixels, along both axes. */
  const PERIOD = 700;
  const wave = (pixel: number) => 0.5 + 0.4 * Math.sin((2 * Math.PI * pixel) / PERIOD);
  const waves = () => unlit(`vec3(0.5 + 0.4 * sin(6.2831853 * s.screenUv * pictureSize() / ${PERIOD}.0), 0.0)`);
  const wall = [{ geometry: quad(400) }];
  /** Moves the picture left and down. */
  const shift = (name: string, pixels: number, reach = '') =>
    effectOf(
      name,
      `#pragma post ${reach}\nvec4 post(vec2 uv) { return sceneColor(uv + ${pixels}.0 / pictureSize()); }`,
    );

  async function expectShifted(pixels: number, tolerance = 1) {
    const [wide, tall] = [await scene.picture(4500, 40), await scene.picture(40, 4500)];
    const upwards = Array.from({ length: 4500 }, (_, y) => tall.at(20, 4499 - y)[1]);
    for (const line of [wide.row(20), upwards])
      expect(worstOf(line.slice(8, 4480 - pixels), (x) => encode(wave(x + 8.5 + pixels)))).toBeLessThan(tolerance);
  }

  it('allows a file that states no reach 128 pixels', async () => {
    await scene.show(wall, { ...waves(), post: [shift('plain', 126)] });
    await expectShifted(126);
  });

  it('adds up the reach of stacked effects', async () => {
    await scene.show(wall, { ...waves(), post: [shift('a', 120), shift('b', 300, 'reach=300'), shift('c', 120)] });
    await expectShifted(540);
  });

  it.each([
    ['near', 40, 20],
    ['far, and so kept whole', 150, 400],
  ])('has no seam in scaled passes that are read from %s', async (_, first, second) => {
    const code = `
      #pragma post reach=${second}
      #pragma pass third scale=0.3 reach=${first}
      #pragma pass seventh scale=0.14 reach=${first}
      vec4 third(vec2 uv) { return sceneColor(uv + ${first}.0 / pictureSize()); }
      vec4 seventh(vec2 uv) { return passColor(thirdPass, uv + ${first}.0 / pictureSize()); }
      vec4 post(vec2 uv) { return passColor(seventhPass, uv + ${second}.0 / pictureSize()); }`;
    await scene.show(wall, { ...waves(), post: [effectOf('scaled', code), shift('after', 30, 'reach=30')] });
    await expectShifted(2 * first + second + 30, 1.5);
  });
});

describe('bloom', () => {
  const lamp: MeshSpec[] = [{ geometry: sphere(32, 0.05) }];
  const bloom = (color: string, values = {}) => ({ ...unlit(color), post: [{ id: 'bloom', shader: 'bloom', values }] });
  /** Linear red, so many hundredths of the height to the right of the middle. */
  function glowAt(picture: Pixels, hundredths: number) {
    const x = picture.width / 2 + (hundredths * picture.height) / 100 - 0.5;
    const [left, right] = [x, x + 1].map((column) => decode(picture.at(column, picture.height / 2)[0]));
    return left + (right - left) * (x % 1);
  }

  it('leaves alone what is below the threshold', async () => {
    await scene.show([{ geometry: quad(1) }], bloom('vec3(0.38)'));
    expect((await scene.picture(128)).tones(0).sort()).toEqual([[0, 0, 0], Array(3).fill(Math.round(encode(0.38)))]);
  });

  it.each([
    [{ spread: 0, adaptation: 0 }, 2],
    [{ spread: 1, adaptation: 0 }, 2],
    [{ adaptation: 0.25 }, 2 / (1 + 0.25 * (5 * (0.2126 * 0.5 + 0.7152 * 0.25)) ** 4)],
  ])('screens an even field with its own light, with %o', async (values, gain) => {
    await scene.show(
      [{ geometry: quad(4) }],
      bloom('vec3(0.5, 0.25, 0.0)', { threshold: 0.2, strength: 2, overSun: 0, richness: 0, ...values }),
    );
    const expected = [0.5, 0.25, 0].map((light) => encode(light + (1 - Math.exp(-gain * light)) * (1 - light)));
    expect(distance((await scene.picture(128)).sample(0.3, 0.9), expected)).toBeLessThan(1);
  });

  it('is round, fades steadily, and is the same from 200 to 2160 rows', async () => {
    await scene.show(lamp, bloom('vec3(8.0)'));
    const usual = await scene.picture(720, 720);
    const distances = [4, 6, 9, 13, 18];
    const profile = distances.map((far) => glowAt(usual, far));
    expect(profile).toEqual(profile.toSorted((a, b) => b - a));
    expect(profile.at(-1)).toBeGreaterThan(0.003);
    for (const [index, far] of distances.entries()) {
      const diagonal = Math.round(359.5 + (far * 7.2) / Math.SQRT2);
      expect(Math.abs(usual.at(diagonal, diagonal)[0] - encode(profile[index]))).toBeLessThan(7);
    }
    for (const [width, height] of [
      [400, 200],
      [1200, 2160],
    ]) {
      const other = await scene.picture(width, height);
      expect(
        distance(
          distances.map((far) => encode(glowAt(other, far))),
          profile.map(encode),
        ),
      ).toBeLessThan(6);
    }
  });

  it('has no seam where tiles meet', async () => {
    // Both pictures have the same grid of passes, and the lamp 2048 pixels from the left of the wider one.
    const lampAt = async (width: number) => {
      await scene.show(lamp, { ...bloom('vec3(8.0)'), camera: frontCamera(1, [(width / 2 - 2048) / 256, 0]) });
      return (await scene.picture(width, 512)).row(240).slice(1700, 2400);
    };
    const [whole, tiled] = [await lampAt(4096), await lampAt(4608)];
    expect(whole[348 + 60]).toBeGreaterThan(20);
    expect(distance(tiled, whole)).toBeLessThanOrEqual(1);
  });

  it('gives a clear background the light that it gives a black one', async () => {
    await scene.show(lamp, bloom('vec3(8.0, 3.0, 1.0)'));
    const [black, clear] = [await scene.picture(256), await scene.picture(256, 256, { transparent: true })];
    for (const x of [128, 137, 142, 150, 165]) {
      const over = clear.at(x, 128).map((value) => (decode(value) * clear.alphaAt(x, 128)) / 255);
      expect(distance(over, black.at(x, 128).map(decode))).toBeLessThan(0.008);
      // Pure light, which darkens no background more than its hue must.
      expect(clear.at(x, 128)[0]).toBe(255);
    }
    expect(clear.alphaAt(0, 0)).toBe(0);
  });

  it('is not put out by a pixel that is not a number', async () => {
    await scene.show([{ geometry: quad(4) }], bloom('vec3(length(s.position) < 0.05 ? sqrt(-1.0 - s.uv.x) : 0.3)'));
    expect(distance((await scene.picture(128)).at(72, 64), Array(3).fill(encode(0.3)))).toBeLessThan(1);
  });
});
