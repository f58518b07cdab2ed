import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { floor, quad, sphere, turnAbout } from '../support/models';
import { decode, distance, encode, paintPng, solidPng, type Pixels } from '../support/pixels';
import { frontCamera, rampOf, towards, TWO_BANDS, useScenes } from '../support/scenes';

const SIZE = 200;
const GREYS = { ...TWO_BANDS, ramp: rampOf(['#404040', 0], ['#c0c0c0', 0.5]) };
const scene = useScenes();

/** A unit sphere that fills the picture. */
const showSphere = (values: object, project = {}, material = {}) =>
  scene.show([{ geometry: sphere(), material }], { ...project, defaultLook: { values: { ...GREYS, ...values } } });
const radiusAt = (x: number, y: number) => Math.hypot(x + 0.5 - SIZE / 2, y + 0.5 - SIZE / 2) / (SIZE / 2);
const greysOf = (picture: Pixels) =>
  picture
    .tones()
    .map(([red]) => red)
    .filter(Boolean)
    .sort((a, b) => a - b);

/** The pixels that a keyword changes. */
async function effectOf(keyword: string) {
  await scene.set({ [keyword]: false });
  const off = await scene.picture(SIZE);
  await scene.set({ [keyword]: true });
  const on = await scene.picture(SIZE);
  return { on, off, changed: on.where((color, x, y) => distance(color, off.at(x, y)) > 2) };
}

describe('ramp', () => {
  it('is looked up by signed N·L', async () => {
    await showSphere(
      { ramp: { ...rampOf(['#000000', 0], ['#ffffff', 1]), blend: 'smooth' } },
      { sun: { direction: [1, 0, 0], shadows: false } },
    );
    const picture = await scene.picture(SIZE);
    for (const x of [20, 60, 100, 140, 180]) expect(decode(picture.at(x, 100)[0])).toBeCloseTo((x + 0.5) / SIZE, 1.7);
  });

  it('gives cast shadow and form shadow one colour, and by default reaches neither black nor white', async () => {
    const meshes = [
      { geometry: sphere(64, 0.5), position: [0, 0, 0.5] as [number, number, number] },
      { geometry: quad(4) },
    ];
    await scene.show(meshes, { sun: { direction: [1, 0, 0.6] } });
    const picture = await scene.picture(SIZE);
    const [cast, form, lit] = [picture.at(20, 100), picture.at(62, 100), picture.at(100, 10)];
    expect(cast).toEqual(form);
    expect(Math.min(...cast)).toBeGreaterThan(40);
    expect(Math.max(...lit)).toBeLessThan(255);
    expect(lit[0] - cast[0]).toBeGreaterThan(60);
  });

  it("fades a cube's face between bands as the light turns", async () => {
    await scene.show([{ geometry: new BoxGeometry() }]);
    const tones = [];
    for (let azimuth = 92; azimuth >= 80; azimuth -= 0.5) {
      await scene.light(towards(azimuth));
      tones.push((await scene.picture(16)).sample()[0]);
    }
    const largestJump = Math.max(...tones.slice(1).map((tone, index) => Math.abs(tone - tones[index])));
    expect(tones.at(-1)! - tones[0]).toBeGreaterThan(80);
    expect(largestJump).toBeLessThan((tones.at(-1)! - tones[0]) / 4);
  });
});

it('puts the core shadow in a small patch on the far side', async () => {
  await showSphere({ coreSize: 0.07 }, { sun: { direction: [0, 0, -1] } });
  const { on, off, changed } = await effectOf('CORE_SHADOW');
  // The lookup is 0.07 where N·L is −0.86.
  expect(Math.max(...changed.map(([x, y]) => radiusAt(x, y)))).toBeCloseTo(Math.sqrt(1 - 0.86 ** 2), 1.5);
  expect(on.sample()[0]).toBeLessThan(off.sample()[0]);
});

describe('backlight halo', () => {
  it('erases shadow along the contour, showing exactly the lit colour', async () => {
    await showSphere({ haloWidth: 0.5 }, { sun: { direction: [0, 0, -1] } });
    const { on, changed } = await effectOf('HALO');
    expect(Math.min(...changed.map(([x, y]) => radiusAt(x, y)))).toBeCloseTo(Math.sqrt(1 - 0.5 ** 2), 1.5);
    expect([on.at(6, 100), on.sample()]).toEqual([
      [192, 192, 192],
      [64, 64, 64],
    ]);
  });

  it.each([0, 40, 80])('is absent with the light %d° from behind the camera', async (azimuth) => {
    await showSphere({ haloWidth: 1 }, { sun: { direction: towards(azimuth) } });
    expect((await effectOf('HALO')).changed).toEqual([]);
  });

  it('leaves the cast shadow on a floor seen against the light', async () => {
    const meshes = [
      { geometry: new BoxGeometry(), position: [0, 0.5, -2] as [number, number, number] },
      { geometry: floor(20) },
    ];
    const camera = { position: [0, 1, 6], target: [0, 0, 0] };
    await scene.show(meshes, {
      camera,
      sun: { direction: towards(180, 12) },
      defaultLook: { values: { ...GREYS, HALO: true } },
    });
    expect((await scene.picture(SIZE)).sample()).toEqual([64, 64, 64]);
  });
});

describe('side shine', () => {
  it.each([50, 90, 130])('lies only on the lit silhouette with the light at %d°', async (azimuth) => {
    await showSphere({}, { sun: { direction: towards(azimuth) } });
    const { on, off, changed } = await effectOf('SIDE_SHINE');
    expect(changed.length).toBeGreaterThan(200);
    expect(
      changed.filter(([x, y]) => x < SIZE / 2 || radiusAt(x, y) < 0.85 || on.at(x, y)[0] < off.at(x, y)[0]),
    ).toEqual([]);
  });

  it('is absent from the front, and never reaches the centre at its widest', async () => {
    await showSphere({ shineWidth: 0.8 });
    expect((await effectOf('SIDE_SHINE')).changed).toEqual([]);
    await scene.light(towards(65));
    expect(Math.min(...(await effectOf('SIDE_SHINE')).changed.map(([x, y]) => radiusAt(x, y)))).toBeGreaterThan(0.55);
  });

  it('is not in the background program, whose ramp is softer and flatter', async () => {
    await scene.show([{ geometry: sphere() }], { sun: { direction: towards(90) } });
    const foreground = await scene.picture(SIZE);
    await scene.change({ defaultLook: { role: 'background' } });
    const { on, changed } = await effectOf('SIDE_SHINE');
    expect(changed).toEqual([]);
    expect(await scene.studio.run(({ engine }) => engine.status.publishedValues)).not.toContain('side shine');
    const [hard, soft] = [foreground, on].map((picture) => picture.row(100).slice(30, 170));
    expect(new Set(soft).size).toBeGreaterThan(2 * new Set(hard).size);
    expect(soft.at(-1)! - soft[0]).toBeLessThan(hard.at(-1)! - hard[0]);
  });
});

describe('painted specular', () => {
  const runsIn = (row: number[]) => row.filter((red, x) => red > 200 && !(row[x - 1] > 200)).length;
  const column = (picture: Pixels) => Array.from({ length: SIZE }, (_, y) => picture.at(100, y)[0]);

  it('steps after the strokes multiply it, so fainter strokes end sooner but are as bright', async () => {
    const reach = async (paint: number) => {
      scene.write(`${paint}.png`, solidPng([paint, paint, paint]));
      await showSphere({ SPECULAR: true, specularSize: 0.6, strokes: { file: `${paint}.png` } });
      const picture = await scene.picture(SIZE);
      return { radius: picture.row(100).filter((red) => red > 200).length / SIZE, tone: picture.sample() };
    };
    const [strong, faint] = [await reach(255), await reach(102)];
    // The step is where (1 − (1 − cos θ) / (size² / 2)) × paint = 0.3.
    const radiusFor = (paint: number) => Math.sin(Math.acos(1 - 0.18 * (1 - 0.3 / paint)));
    expect(strong.radius).toBeCloseTo(radiusFor(1), 1.3);
    expect(faint.radius).toBeCloseTo(radiusFor(0.4), 1.3);
    expect(faint.tone).toEqual(strong.tone);
  });

  it('breaks into strokes, except where the mask asks for a blob', async () => {
    await showSphere({ SPECULAR: true, specularSize: 0.6 });
    expect(runsIn(column(await scene.picture(SIZE)))).toBeGreaterThan(3);
    scene.write('hair.png', solidPng([255, 255, 255]));
    await showSphere({ SPECULAR: true, specularSize: 0.6, specularMask: { file: 'hair.png' } });
    expect(runsIn(column(await scene.picture(SIZE)))).toBe(1);
  });

  it('is added after the albedo multiplies the ramp', async () => {
    const values = {
      SPECULAR: true,
      strokes: { file: null },
      specularStrength: 0.25,
      specularTint: 0,
      specularColor: '#ffffff',
    };
    await showSphere(values, {}, { color: [0.5, 0, 0, 1] });
    expect(
      distance((await scene.picture(SIZE)).sample(), [decode(192) * 0.5 + 0.25, 0.25, 0.25].map(encode)),
    ).toBeLessThan(1);
  });
});

it('steps the occlusion map at its threshold, and adds emission', async () => {
  const material = { occlusion: paintPng(256, 4, (x) => [x, 0, 0]) };
  await scene.show([{ geometry: quad(), material }], {
    defaultLook: { values: { ...GREYS, occlusionColor: '#ffffff', occlusionThreshold: 0.3 } },
  });
  const row = (await scene.picture(SIZE)).row(100).slice(2, -2);
  expect(Math.abs(row.filter((red) => red === 64).length + 2 - 0.3 * SIZE)).toBeLessThanOrEqual(2);
  expect(row.filter((red) => red !== 64 && red !== 192).length).toBeLessThanOrEqual(2);
  await scene.change({ defaultLook: { inputs: { emissionColor: [0.25, 0, 0] } } });
  expect((await scene.picture(SIZE)).sample()[0]).toBeCloseTo(encode(decode(192) + 0.25), -0.3);
});

describe('additional lights', () => {
  const threeBands = { ramp: rampOf(['#404040', 0], ['#808080', 0.52], ['#c0c0c0', 0.8]) };

  it('leave three tones, none above the lit colour, when three shine from one spot', async () => {
    const direction = towards(70);
    await showSphere(threeBands, { sun: { direction } });
    expect(greysOf(await scene.picture(SIZE))).toEqual([64, 128, 192]);
    await showSphere(threeBands, {
      sun: { direction },
      lights: ['a', 'b'].map((id) => ({ id, type: 'directional', direction })),
    });
    const picture = await scene.picture(SIZE);
    expect(greysOf(picture)).toEqual([64, 128, 192]);
    expect(picture.count(([red]) => red > 192)).toBe(0);
  });

  it('number up to eight, each in its own colour, and end at their range', async () => {
    const colors = ['#ff0000', '#00ff00', '#0000ff', '#ffff00', '#ff00ff', '#00ffff', '#ffffff', '#ff0000'];
    const lights = colors.map((color, index) => ({
      id: `${index}`,
      color,
      position: [index * 2 - 7, 0, 0.3],
      range: 0.9,
    }));
    await scene.show([{ geometry: quad(16, 2) }], { lights, sun: { intensity: 0 }, defaultLook: { values: GREYS } });
    const picture = await scene.picture(512, 64);
    for (const [index, color] of colors.entries()) {
      expect(picture.at(index * 64 + 32, 32)).toEqual([1, 3, 5].map((at) => (color[at] === 'f' ? 192 : 0)));
      expect(picture.at(index * 64 + 1, 32)).toEqual([0, 0, 0]);
    }
  });
});

it('looks a matcap up by the normal as the camera sees it', async () => {
  scene.write(
    'matcap.png',
    paintPng(64, 64, (x, y) => [x < 32 ? 0 : 255, y < 32 ? 255 : 0, 0]),
  );
  await showSphere(
    { matcap: { file: 'matcap.png' }, matcapBlend: 'replace' },
    { camera: { ...frontCamera(), position: [20, 0, 0] } },
  );
  const picture = await scene.picture(SIZE);
  expect([picture.at(140, 60), picture.at(60, 60), picture.at(140, 140)]).toEqual([
    [255, 255, 0],
    [0, 255, 0],
    [255, 0, 0],
  ]);
});

describe('hull outline', () => {
  const outlined = (width: number) => ({
    environment: { color: '#0000ff' },
    defaultLook: { values: { ...GREYS, OUTLINE: true, outlineWidth: width, outlineColor: '#ff0000', outlineTint: 0 } },
  });
  const inkIn = (picture: Pixels, y: number) =>
    Array.from({ length: picture.width }, (_, x) => decode(picture.at(x, y)[0]) - decode(picture.at(x, y)[1])).reduce(
      (sum, ink) => sum + ink,
    );

  it.each([0, 45])('is closed around a 24-vertex cube on a bone turned %d°, whose faces stay flat', async (degrees) => {
    const bone = degrees ? { degrees, moves: () => true } : undefined;
    await scene.show([{ geometry: new BoxGeometry(), bone }], {
      ...outlined(4),
      camera: { position: [2, 1.5, 3], target: [0, 0, 0] },
      sun: { direction: [-2, 1, 3] },
    });
    const picture = await scene.picture(SIZE);
    const isBackdrop = (x: number, y: number) => picture.at(x, y)[0] === 0;
    const faces = picture.where(([red, green, blue]) => red === green && green === blue);
    expect(faces.length).toBeGreaterThan(5000);
    // Closed: no face pixel comes within 2 px of the backdrop.
    expect(
      faces.filter(([x, y]) =>
        [
          [2, 0],
          [-2, 0],
          [0, 2],
          [0, -2],
        ].some(([dx, dy]) => isBackdrop(x + dx, y + dy)),
      ),
    ).toEqual([]);
    expect(picture.tones(0.02).map(String).sort()).toEqual(['0,0,255', '192,192,192', '255,0,0', '64,64,64']);
  });

  it.each([
    [false, 1],
    [false, 4],
    [true, 1],
    [true, 4],
  ])('is 3 ± 1 px wide (orthographic: %s, zoom %d)', async (orthographic, zoom) => {
    for (const mesh of [
      { geometry: sphere(64, 0.5) },
      { geometry: new BoxGeometry(0.7, 0.7, 0.7), rotation: turnAbout([0, 1, 0], 30) },
    ]) {
      await scene.show([mesh], {
        ...outlined(3),
        camera: { position: [0, 0, 10 / zoom], target: [0, 0, 0], orthographic },
      });
      expect(Math.abs(inkIn(await scene.picture(256), 128) / 2 - 3)).toBeLessThanOrEqual(1);
    }
  });

  it('can be given in world units', async () => {
    await scene.show([{ geometry: sphere(64, 0.5) }], outlined(3));
    await scene.set({ outlineUnits: 'world', outlineWorldWidth: 0.1 });
    expect(inkIn(await scene.picture(SIZE), 100) / 2).toBeCloseTo(10, -0.1);
  });
});
