import { describe, expect, it } from 'vitest';
import { quad, sphere, type MeshSpec } from '../support/models';
import { blockMeans, channelOf, correlation, deviation, mean, stickiness } from '../support/patterns';
import { decode, distance, paintPng, type Pixels } from '../support/pixels';
import { frontCamera, towards, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { effect } from './support';

const scene = useScenes();

/** By the values that the screen shows, from 0 to 1. */
const painted = (...shown: number[]): MeshSpec['material'] => {
  const [red, green = red, blue = red] = shown.map((value) => decode(255 * value));
  return { color: [red, green, blue, 1] };
};
const sheet = (...shown: number[]): MeshSpec[] => [{ geometry: quad(8), material: painted(...shown) }];
const wearing = (shader: string, values = {}, more = {}) => ({
  defaultLook: { shader, values },
  sun: { shadows: false },
  ...more,
});
const inkOf = (picture: Pixels) => 1 - mean(channelOf(picture)) / 255;
const orbit = (degrees: number, size = 1) =>
  scene.look({ ...frontCamera(size), position: towards(degrees).map((part) => 20 * size * part) });

/** Dots are 8 pixels apart in a picture 200 high. */
const COARSE = { dotPitch: 40, hatchPitch: 40 };
const PLAIN_WASH = { unevenness: 0, separation: 0, blooms: 0, granulation: 0, looseness: 0, barePaper: 0, dilution: 0 };
const DRY = { tremor: 0, bleeding: 0, edgeDarkening: 0, skyWash: 0, grain: 0, margin: 0, paperColor: '#ffffff' };

describe('manga', () => {
  it('prints each lightness as paper, its stated share of ink, or solid black', async () => {
    await scene.show(sheet(1), wearing('manga', { ...COARSE, tones: [0.15, 0.4, 0.9] }));
    for (const [baseColor, share] of Object.entries({
      '#e0d0b0': 0,
      '#969696': 0.15,
      '#666666': 0.4,
      '#202020': 0.9,
    })) {
      await scene.change({ defaultLook: { inputs: { baseColor } } });
      const picture = await scene.picture(200);
      expect(Math.abs(inkOf(picture) - share), baseColor).toBeLessThan(0.02);
      expect(channelOf(picture, 2)).toEqual(channelOf(picture));
      // Black and white, and not a grey of the same mean.
      expect(picture.count(([red]) => red < 20 || red > 235) / 200 ** 2).toBeGreaterThan(0.65);
    }
    await scene.light(towards(120));
    expect(inkOf(await scene.picture(50))).toBe(1);
  });

  it('is lit where a face shadow map exceeds the share of a half turn', async () => {
    const inkWith = async (value: number) => {
      const faceShadowMap = { file: `face-${value}.png` };
      scene.write(
        faceShadowMap.file,
        paintPng(4, 4, () => [value, 0, 0]),
      );
      const values = { ...COARSE, FACE: true, faceShadowMap, shadowTone: 0.4, hatching: 0 };
      await scene.show([{ name: 'Head', geometry: sphere(48), material: painted(1) }], wearing('manga', values));
      await scene.look(frontCamera(0.3));
      await scene.light(towards(90));
      return inkOf(await scene.picture(200));
    };
    expect(await inkWith(150)).toBeLessThan(0.01);
    expect(await inkWith(105)).toBeCloseTo(0.4, 1);
  });

  it('keeps its tone and about its number of dots at any distance, and has no moiré when they are too fine', async () => {
    await scene.show(sheet(0.59), wearing('manga', { ...COARSE, tones: [0.15, 0.4, 0.9] }));
    for (const half of [0.001, 0.8, 0.87, 0.95, 1.05, 3]) {
      await scene.look(frontCamera(half));
      const picture = await scene.picture(200);
      expect(Math.abs(inkOf(picture) - 0.15)).toBeLessThan(0.015);
      // A dot of area a cuts √(4a / π) rows, so n dots of total area A make √(4An / π) runs of ink.
      const runs = picture.count(([red], x, y) => x > 0 && red < 128 && picture.at(x - 1, y)[0] >= 128);
      const dots = (runs ** 2 * Math.PI) / (4 * 0.15 * 200 ** 2);
      expect(Math.abs(Math.log2(dots / 25 ** 2))).toBeLessThan(0.75);
    }
    await scene.look(frontCamera());
    for (const size of [30, 50, 70, 90, 110]) {
      const blocks = blockMeans(await scene.picture(size), 10);
      expect(Math.max(...blocks.map((block) => Math.abs(block - 0.85 * 255)))).toBeLessThan(10);
    }
  });

  it('hatches shadow by its stated share, and crosses the lines in the deepest', async () => {
    await scene.show(sheet(1), wearing('manga', { ...COARSE, hatchPitch: 25, shadowTone: 0, hatching: 0.3 }));
    await scene.light(towards(130));
    expect(Math.abs(inkOf(await scene.picture(240)) - 0.3)).toBeLessThan(0.03);
    await scene.light(towards(180));
    expect(Math.abs(inkOf(await scene.picture(240)) - (1 - 0.7 ** 2))).toBeLessThan(0.04);
  });

  it("inks a map's line, which is too pale to be toned", async () => {
    const albedo = paintPng(512, 512, (x) => Array(3).fill(x === 257 ? 190 : 255));
    await scene.show([{ geometry: quad(), material: { albedo } }], wearing('manga'));
    const row = (await scene.picture(512, 512)).row(9);
    expect(Math.min(...row.slice(255, 259))).toBeLessThan(60);
    expect(new Set([...row.slice(0, 250), ...row.slice(264)])).toEqual(new Set([255]));
  });

  it('tones the sky, and what another shader leaves in colour', async () => {
    const project = { environment: { color: '#909090' }, post: [effect('screentone', { ...COARSE, skyTone: 0.3 })] };
    await scene.show([{ geometry: quad(0.01), material: painted(1, 0, 0) }], wearing('unlit', {}, project));
    expect(Math.abs(inkOf(await scene.picture(200)) - 0.3)).toBeLessThan(0.015);
    await scene.look(frontCamera(0.004));
    const red = await scene.picture(200);
    expect(channelOf(red, 1)).toEqual(channelOf(red));
    // Red's lightness is 0.498, which is 0.374 of the way through the default range.
    expect(Math.abs(inkOf(red) - 0.374 * (0.5 + 0.5 * 0.374 ** 2))).toBeLessThan(0.02);
  });
});

describe('comic', () => {
  it('goes from flat colour through growing dots to solid black', async () => {
    const values = { ...COARSE, saturation: 2, lift: 0, flats: 0, shadeColor: '#000000', halftoneRange: [0.8, 0.2] };
    await scene.show(sheet(0.8, 0.4, 0.2), wearing('comic', values));
    expect((await scene.picture(50)).tones().map((tone) => distance(tone, [204, 51, 12.75]) < 1.5)).toEqual([true]);
    for (const facing of [0.6, 0.3]) {
      await scene.light([Math.sqrt(1 - facing ** 2), 0, facing]);
      const dotted = 1 - mean(channelOf(await scene.picture(200))) / 204;
      expect(Math.abs(dotted - (0.45 * (0.8 - facing)) / 0.6)).toBeLessThan(0.015);
    }
    await scene.light(towards(130));
    expect((await scene.picture(50)).tones()).toEqual([[0, 0, 0]]);
  });

  it("prints the sky in dots that average to the sky's colour", async () => {
    const plain = { ...COARSE, skySaturation: 1, inkColor: '#000000', paperColor: '#ffffff' };
    const project = { environment: { color: '#60b0ff' }, post: [effect('newsprint', plain)] };
    await scene.show([{ geometry: quad(0.001) }], wearing('unlit', {}, project));
    const picture = await scene.picture(200);
    const average = [0, 1, 2].map((channel) => mean(channelOf(picture, channel)));
    expect(distance(average, [0x60, 0xb0, 0xff])).toBeLessThan(4);
    expect(deviation(channelOf(picture))).toBeGreaterThan(40);
  });
});

describe('watercolour', () => {
  it('thins and glazes as transparent paint does, and dries as unevenly as stated', async () => {
    await scene.show(sheet(1, 0.64, 1), wearing('watercolour', { ...PLAIN_WASH, pigment: 1, glazeColor: '#8080ff' }));
    const green = async () => (await scene.picture(20)).sample()[1] / 255;
    const full = await green();
    expect(Math.abs(full - 0.64)).toBeLessThan(0.02);
    await scene.set({ pigment: 0.5 });
    expect(await green()).toBeCloseTo(Math.sqrt(full), 2);

    await scene.set({ pigment: 1, unevenness: 0.2, washSize: 40 });
    const densities = channelOf(await scene.picture(200), 1).map((value) => Math.log(-Math.log(value / 255)));
    expect(deviation(densities)).toBeGreaterThan(0.14);
    expect(deviation(densities)).toBeLessThan(0.22);

    await scene.set({ pigment: 0, unevenness: 0 });
    await scene.change({ defaultLook: { inputs: { baseColor: '#ffffff' } } });
    await scene.light(towards(130));
    expect(distance((await scene.picture(20)).sample(), [128, 128, 255])).toBeLessThan(1.5);
  });

  it('leaves the paper bare in the highlight, and nowhere in shadow', async () => {
    await scene.show([{ geometry: sphere(64), material: painted(0.3, 0.6, 0.8) }], wearing('watercolour'));
    await scene.light(towards(-70));
    const bare = (await scene.picture(120)).where((color) => Math.min(...color) === 255);
    expect(bare.length).toBeGreaterThan(30);
    // Between the light and the eye, at 50°.
    expect(Math.abs(mean(bare.map(([x]) => x)) - 60 * (1 - Math.sin((50 * Math.PI) / 180)))).toBeLessThan(8);
    expect(Math.max(...bare.map(([x]) => x))).toBeLessThan(45);
  });

  it("darkens a wash's edge, bleeds it into the paper beside it, and shows the grain", async () => {
    const half = scene.write('half.glsl', shaderOf('s.position.x < 0.0 ? vec3(0.2) : vec3(1.0)'));
    const defaultLook = { shader: half, role: 'background' };
    await scene.show(sheet(1), { defaultLook, post: [effect('wet-paper', DRY)] });
    const columns = async (values: object) => {
      await scene.change({ post: { 0: { values: { ...DRY, ...values } } } });
      const picture = await scene.picture(60, 600);
      const rows = Array.from({ length: 600 }, (_, y) => picture.row(y));
      return (x: number) => rows.map((row) => row[x]);
    };
    const dry = await columns({});
    expect([5, 29, 30, 55].map((x) => Math.round(mean(dry(x))))).toEqual([124, 124, 255, 255]);

    const dried = await columns({ edgeDarkening: 1 });
    expect(mean(dried(29))).toBeLessThan(105);
    expect([5, 30].map((x) => Math.round(mean(dried(x))))).toEqual([124, 255]);

    // It runs where the paper is wet, and no further than 22 thousandths of the height.
    const wet = await columns({ bleeding: 1 });
    expect(Math.min(...wet(33))).toBeLessThan(225);
    expect(Math.max(...wet(33))).toBeGreaterThan(250);
    expect(Math.min(...wet(52))).toBe(255);

    const grainy = await columns({ grain: 1 });
    expect(Math.abs(mean(grainy(5)) - 124)).toBeLessThan(3);
    expect(deviation(grainy(5))).toBeGreaterThan(5);
  });

  it('washes clouds into the sky, and none into the ground', async () => {
    const post = [effect('wet-paper', { ...DRY, skyWash: 1 })];
    await scene.show([{ geometry: quad(0.01), position: [0, 0, 9] }], { environment: { color: '#80b0e0' }, post });
    async function cloudyShare(height: number) {
      await scene.look({ position: [0, 0, 0], target: [0, height, -1] });
      const reds = channelOf(await scene.picture(200));
      // A cloud takes most of the pigment away, which unevenness alone never does.
      return reds.filter((red) => red > 215).length / reds.length;
    }
    expect(await cloudyShare(1)).toBeGreaterThan(0.01);
    expect(await cloudyShare(-1)).toBe(0);
  });
});

const MEDIA = [
  { shader: 'watercolour', values: { granulation: 0.2, washSize: 200 }, paper: 'wet-paper' },
  { shader: 'manga', values: COARSE, paper: 'screentone' },
  { shader: 'comic', values: { ...COARSE, litDots: 0.3 }, paper: 'newsprint' },
];

describe.each(MEDIA)('$shader', ({ shader, values, paper }) => {
  const ball = (radius: number) => [{ geometry: sphere(64, radius), material: painted(0.5, 0.6, 0.7) }];

  it.each([0.01, 300])('sticks to a ball of radius %d as the camera and the light turn', async (radius) => {
    await scene.show(ball(radius), wearing(shader, { ...values, highlight: 0, barePaper: 0 }));
    await orbit(0, radius);
    const before = await scene.picture(240);
    await orbit(8, radius);
    expect(stickiness(before, await scene.picture(240), 8)).toBeGreaterThan(0.85);
    await orbit(0, radius);
    await scene.light(towards(10));
    expect(stickiness(before, await scene.picture(240), 0)).toBeGreaterThan(0.95);
  });

  it('is the same in tiles, with no seam, and leaves a clear background clear', async () => {
    const project = { environment: { color: '#80a0c0' }, post: [effect(paper, { margin: 0 })] };
    await scene.show(ball(0.8), wearing(shader, {}, project));
    await scene.light(towards(0, 70));
    const small = blockMeans(await scene.picture(16, 1080), 4);
    const tiled = blockMeans(await scene.picture(64, 4320), 16);
    const errors = small.map((value, at) => Math.abs(value - tiled[at]));
    expect(correlation(small, tiled)).toBeGreaterThan(0.97);
    expect(mean(errors)).toBeLessThan(4);
    // Tiles meet every 2,048 rows, and the blocks there are as good as the rest.
    for (const row of [224, 2048, 2272, 4096]) expect(mean(errors.slice(row / 4 - 4, row / 4 + 4))).toBeLessThan(9);

    const clear = await scene.picture(100, 100, { transparent: true });
    const outside = (x: number, y: number) => Math.hypot(x - 49.5, y - 49.5) - 40;
    expect(clear.count((_, x, y) => outside(x, y) > 2 && clear.alphaAt(x, y) > 0)).toBe(0);
    expect(clear.count((_, x, y) => outside(x, y) < -2 && clear.alphaAt(x, y) < 255)).toBe(0);
  });
});

it('lets dots on the page stay there while the model turns', async () => {
  const meshes = [{ geometry: sphere(64), material: painted(0.59) }];
  await scene.show(meshes, wearing('manga', { ...COARSE, dotsOnPage: true, highlight: 0 }));
  const before = await scene.picture(240);
  await orbit(8);
  const after = await scene.picture(240);
  expect(stickiness(before, after, 0)).toBeGreaterThan(0.99);
  expect(stickiness(before, after, 8)).toBeLessThan(0.5);
});
