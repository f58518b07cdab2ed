import { CylinderGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { quad, sphere, turnAbout } from '../support/models';
import { decode, distance, encode, paintPng, solidPng } from '../support/pixels';
import { frontCamera, rampOf, towards, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const SIZE = 200;
const scene = useScenes();

describe('cel', () => {
  const plain = { SPECULAR: false, FRESNEL: false, diffuseFalloff: 0, ambientFloor: 1, ambientTint: '#ffffff' };
  const showSphere = (values: object, project = {}) =>
    scene.show([{ geometry: sphere(), material: { color: [0.5, 0.5, 0.5, 1] } }], {
      ...project,
      defaultLook: { shader: 'cel', values: { ...plain, ...values } },
    });
  const linearAt = async (x: number) => (await scene.picture(SIZE)).at(x, 100).map(decode);

  it('steps diffuse from its cutoff across its falloff, and tints the albedo', async () => {
    await showSphere(
      { diffuseCutoff: 0.2, diffuseFalloff: 0.4, diffuseColor: '#ff00ff' },
      { sun: { direction: [1, 0, 0] } },
    );
    // N·L is x here, so 0.2, 0.4 and 0.6 lie at pixels 120, 140 and 160.
    expect(await linearAt(118)).toEqual([0, 0, 0]);
    expect((await linearAt(140))[0]).toBeCloseTo(0.25, 1.5);
    expect(distance(await linearAt(163), [0.5, 0, 0.5])).toBeLessThan(0.005);
  });

  it('takes ambient light as a floor, not an addition', async () => {
    await showSphere({}, { sun: { direction: [1, 0, 0] }, environment: { ambientIntensity: 0.3 } });
    expect((await linearAt(50))[0]).toBeCloseTo(0.15, 2);
    expect((await linearAt(150))[0]).toBeCloseTo(0.5, 2);
  });

  it.each([20, 2000])('sizes the highlight by a smoothness of %d', async (smoothness) => {
    await showSphere({ SPECULAR: true, smoothness, specularCutoff: 0.5, specularFalloff: 0, specularColor: '#00ff00' });
    const width = (await scene.picture(600)).row(300, 1).filter((green) => green > 200).length;
    // cos θ to the power smoothness, times the diffuse cos θ, is 0.5.
    expect(Math.abs(width - 600 * Math.sin(Math.acos(0.5 ** (1 / (smoothness + 1)))))).toBeLessThan(3.5);
  });

  it('shows specular and Fresnel in their own colours, and never in shadow', async () => {
    const values = {
      SPECULAR: true,
      FRESNEL: true,
      smoothness: 1,
      specularColor: '#00ff00',
      fresnelColor: '#0000ff',
      fresnelSize: 1,
      fresnelCutoff: 0.3,
    };
    await showSphere(values, { sun: { direction: [1, 0, 0] } });
    const picture = await scene.picture(SIZE);
    expect(picture.count((color, x) => x < 100 && color.some(Boolean))).toBe(0);
    expect(distance(picture.at(190, 100), [0.5, 0.85, 0.7].map(encode))).toBeLessThan(1);
  });

  it('adds lights before the step, each with its own highlight', async () => {
    const lights = [{ id: 'a', type: 'directional', direction: towards(-60) }];
    await showSphere({ diffuseCutoff: 0.8 }, { lights, sun: { direction: towards(60) } });
    // Each gives 0.5 at the centre, which passes the cutoff only in sum.
    expect((await linearAt(100))[0]).toBeCloseTo(0.5, 2);
    await scene.set({ SPECULAR: true });
    const [left, middle, right] = [await linearAt(50), await linearAt(100), await linearAt(150)].map(([red]) => red);
    expect([left, middle, right].map((red) => red > 0.6)).toEqual([true, false, true]);
  });

  it('can replace its cut by a ramp', async () => {
    await showSphere(
      { RAMP: true, diffuseRamp: rampOf(['#000000', 0], ['#ff0000', 0.2], ['#00ff00', 0.6]) },
      { sun: { direction: [1, 0, 0] } },
    );
    const picture = await scene.picture(SIZE);
    expect([picture.at(110, 100), picture.at(140, 100), picture.at(180, 100)]).toEqual([
      [0, 0, 0],
      [188, 0, 0],
      [0, 188, 0],
    ]);
  });
});

describe('interior', () => {
  const FACES = {
    posx: [255, 0, 0],
    negx: [0, 255, 255],
    posy: [0, 255, 0],
    negy: [255, 0, 255],
    posz: [0, 0, 255],
    negz: [255, 255, 0],
  };
  const writeFaces = () =>
    Object.entries(FACES).map(([face, color]) =>
      scene.write(
        `${face}.png`,
        paintPng(32, 32, () => color),
      ),
    )[0];
  const interior = (values: object) => ({
    defaultLook: { shader: 'interior', values: { VARIATION: false, REFLECTION: false, tiling: [1, 1], ...values } },
  });

  it('hits where a ray meets a box, worked out on the CPU', async () => {
    // Three by two rooms, each 2 wide, 1.5 high and 3 deep. The tiling rounds to that.
    const eye = [1.3, 0.4, 5];
    await scene.show([{ geometry: quad(6, 3) }], {
      ...interior({ tiling: [2.8, 2.3], roomDepth: 1.5 }),
      camera: { position: eye, target: [1.3, 0.4, 0], fov: 90 },
    });
    await scene.studio.run(({ views }) => (views.isProbing = true));
    await scene.studio.settle();
    for (const [x, y] of [
      [15, 45],
      [25, 60],
      [44, 48],
      [50, 66],
      [62, 41],
      [34, 52],
    ]) {
      const reading = await scene.studio.run(
        ({ engine, viewport }, at) => engine.engine.probe.read({ ...viewport.frame, width: 100, height: 100 }, ...at),
        [x, y],
      );
      const ray = [(x + 0.5) / 50 - 1, 1 - (y + 0.5) / 50, -1];
      const entry = eye.map((start, axis) => start + ray[axis] * 5);
      const low = [Math.floor((entry[0] + 3) / 2) * 2 - 3, Math.floor(entry[1] / 1.5) * 1.5, -3];
      const size = [2, 1.5, 3];
      const travel = Math.min(
        ...ray.map((step, axis) => (low[axis] + (step > 0 ? size[axis] : 0) - entry[axis]) / step),
      );
      const expected = entry.map((start, axis) => ((start + ray[axis] * travel - low[axis]) / size[axis]) * 2 - 1);
      expect(distance(reading.values.find(({ name }: any) => name === 'room hit').numbers, expected)).toBeLessThan(
        0.01,
      );
    }
    await scene.studio.run(({ views }) => (views.isProbing = false));
  });

  it.each([
    ['quad', () => quad(), [1, 1]],
    ['cylinder', () => new CylinderGeometry(1, 1, 2, 96).rotateY(Math.PI), [5, 1]],
  ])(
    'shows the back wall head-on on a %s, and the same when object and camera turn together',
    async (_, geometry, tiling) => {
      const project = interior({ roomCube: { file: writeFaces() }, tiling });
      await scene.show([{ geometry: geometry() }], { ...project, camera: { position: [0, 0, 4], target: [0, 0, 0] } });
      const before = await scene.picture(SIZE);
      expect(before.sample()).toEqual(FACES.posz);
      expect(before.tones().length).toBeGreaterThanOrEqual(5);
      await scene.show([{ geometry: geometry(), rotation: turnAbout([0, 1, 0], 130) }], {
        ...project,
        camera: { position: towards(130).map((part) => part * 4), target: [0, 0, 0] },
      });
      expect((await scene.picture(SIZE)).differenceFrom(before, 8)).toBeLessThan(0.002);
    },
  );

  it('finds the same walls in six faces, a cross, a panorama and an atlas', async () => {
    const { posx: right, negx: left, posy: up, negy: down, posz: front, negz: behind } = FACES;
    const cross = [
      [up, up, up, up],
      [left, front, right, behind],
      [down, down, down, down],
    ];
    const wallAt = (x: number, y: number) =>
      Math.max(Math.abs(x), Math.abs(y)) < 0.5
        ? front
        : Math.abs(x) > Math.abs(y)
          ? x > 0
            ? right
            : left
          : y > 0
            ? down
            : up;
    const sources = [
      { roomCube: { file: writeFaces() } },
      {
        roomCube: {
          file: scene.write(
            'cross.png',
            paintPng(128, 96, (x, y) => cross[y >> 5][x >> 5]),
          ),
        },
      },
      {
        roomCube: {
          file: scene.write(
            'panorama.png',
            paintPng(128, 64, (x, y) =>
              y < 18 ? up : y > 45 ? down : [behind, left, front, right, behind][(x + 16) >> 5],
            ),
          ),
        },
      },
      {
        roomAtlas: {
          file: scene.write(
            'atlas.png',
            paintPng(128, 128, (x, y) => wallAt(x / 64 - 1, y / 64 - 1)),
          ),
        },
        atlasTiles: [1, 1],
      },
    ];
    for (const source of sources) {
      await scene.show([{ geometry: quad() }], {
        ...interior(source),
        camera: { position: [0, 0, 1], target: [0, 0, 0], fov: 90 },
      });
      const picture = await scene.picture(SIZE);
      const walls = [
        picture.sample(),
        picture.sample(0.25),
        picture.sample(0.75),
        picture.sample(0.5, 0.25),
        picture.sample(0.5, 0.75),
      ];
      expect(walls).toEqual([front, left, right, up, down]);
    }
  });

  it('varies rooms by their cell, with no seam between cells', async () => {
    // Red and green rooms, dark on the left. The atlas's average, which a seam would show, is yellow.
    const atlas = scene.write(
      'atlas.png',
      paintPng(256, 128, (x) => (x < 128 ? [x < 64 ? 128 : 255, 0, 0] : [0, x < 192 ? 128 : 255, 0])),
    );
    const values = {
      VARIATION: true,
      tiling: [9, 9],
      roomAtlas: { file: atlas },
      atlasTiles: [2, 1],
      litShare: 0.7,
      darkRoomColor: '#000000',
    };
    await scene.show([{ geometry: quad() }], interior(values));
    const picture = await scene.picture(189);
    const kinds = Array.from({ length: 81 }, (_, cell) => {
      const [left, right] = [5, 15].map((x) => picture.at((cell % 9) * 21 + x, Math.floor(cell / 9) * 21 + 10));
      return left.some(Boolean)
        ? `${left[0] ? 'red' : 'green'} ${Math.max(...left) > Math.max(...right) ? 'mirrored' : 'plain'}`
        : 'dark';
    });
    expect(new Set(kinds).size).toBe(5);
    expect(kinds.filter((kind) => kind === 'dark').length / 81).toBeCloseTo(0.3, 0.5);
    expect(picture.count(([red, green]) => red > 8 && green > 8)).toBe(0);
  });

  it('screen-blends the outside face-on, and shows only the outside at a grazing angle', async () => {
    const values = {
      REFLECTION: true,
      reflectionStrength: 0.5,
      exterior: { file: writeFaces() },
      roomAtlas: { file: scene.write('grey.png', solidPng([128, 128, 128])) },
    };
    await scene.show([{ geometry: quad() }], interior(values));
    const grey = decode(128);
    const screened = (cosine: number) => encode(grey + 0.5 * cosine ** 0.7 * (1 - grey));
    // Behind a camera that looks down −Z lies the file's back face, which is yellow.
    expect(distance((await scene.picture(32)).sample(), [screened(1), screened(1), 128])).toBeLessThan(1);
    await scene.look({ ...frontCamera(), position: towards(55).map((part) => part * 20) });
    expect(
      distance((await scene.picture(32)).sample(), [128, screened(Math.cos(0.96)), screened(Math.cos(0.96))]),
    ).toBeLessThan(1.5);
    await scene.look({ position: towards(88).map((part) => part * 20), target: [0, 0, 0], fov: 0.1 });
    expect((await scene.picture(32)).sample()).toEqual(FACES.negx);
  });

  it('toon-shades the wall where the frame mask is black', async () => {
    const frameMask = {
      file: scene.write(
        'mask.png',
        paintPng(16, 16, (x) => (x < 8 ? [0, 0, 0] : [255, 255, 255])),
      ),
    };
    const values = {
      FRAME: true,
      frameMask,
      ramp: rampOf(['#404040', 0], ['#c0c0c0', 0.5]),
      roomCube: { file: writeFaces() },
    };
    await scene.show([{ geometry: quad() }], interior(values));
    const halves = async () => [(await scene.picture(64)).sample(0.25), (await scene.picture(64)).sample(0.75)];
    expect(await halves()).toEqual([[192, 192, 192], FACES.posz]);
    await scene.light([0, 0, -1]);
    expect(await halves()).toEqual([[64, 64, 64], FACES.posz]);
  });
});

it('keeps a cube map unmirrored and upright on every face', async () => {
  // Each face is red towards its right and green towards its top.
  const face = paintPng(16, 16, (x, y) => [x < 8 ? 0 : 255, y < 8 ? 255 : 0, 0]);
  for (const name of ['px', 'nx', 'py', 'ny', 'pz', 'nz']) scene.write(`sky_${name}.png`, face);
  const shader = scene.write(
    'cube.glsl',
    shaderOf(
      'texture(sky, -s.view).rgb',
      '#pragma state cull=front\nuniform samplerCube sky; // @param default=sky_px.png',
    ),
  );
  await scene.show([{ geometry: sphere(32) }], { defaultLook: { shader } });
  for (const target of [
    [0, 0, -1],
    [1, 0, 0],
    [0, 0, 1],
    [-1, 0, 0],
    [0, 1, -1e-3],
    [0, -1, -1e-3],
  ]) {
    await scene.look({ position: [0, 0, 0], target, fov: 90 });
    const picture = await scene.picture(32);
    expect([picture.sample(0.75, 0.25), picture.sample(0.25, 0.25), picture.sample(0.75, 0.75)]).toEqual([
      [255, 255, 0],
      [0, 255, 0],
      [255, 0, 0],
    ]);
  }
});

it('shades the standard material by the cosine, and gives metal no diffuse light', async () => {
  await scene.show([{ geometry: sphere(), material: { color: [0.5, 0.5, 0.5, 1] } }], {
    defaultLook: { shader: 'standard', values: { reflectance: 0 } },
  });
  const picture = await scene.picture(SIZE);
  for (const x of [100, 150, 180])
    expect(decode(picture.at(x, 100)[0])).toBeCloseTo(0.5 * Math.sqrt(1 - ((x + 0.5) / 100 - 1) ** 2), 1.7);
  await scene.change({ defaultLook: { inputs: { metalness: 1, roughness: 0.2 } } });
  const metal = await scene.picture(SIZE);
  expect([metal.sample()[0], metal.at(170, 100)[0] < 20]).toEqual([255, true]);
});

describe.each(['toon', 'cel', 'interior', 'standard'])('%s', (shader) => {
  it('gives no NaN or infinity with each parameter at either end of its range', async () => {
    const grey = { file: scene.write('grey.png', solidPng([128, 128, 128])) };
    const values = { OUTLINE: true, FRAME: true, matcap: grey };
    const lights = [{ id: 'a', position: [0, 0, 1] }];
    await scene.show([{ geometry: sphere(32), material: { occlusion: solidPng([128, 128, 128]) } }], {
      lights,
      defaultLook: { shader, values },
    });
    await scene.view('invalid');
    const ranged = await scene.studio.run(
      ({ engine }, name) => engine.shader('material', name).parameters.filter(({ range }: any) => range),
      shader,
    );
    expect(ranged.length).toBeGreaterThan(1);
    const at = (end: number, { name, range, components }: any) => [
      name,
      components ? Array(components).fill(range[end]) : range[end],
    ];
    const defaults = Object.fromEntries(ranged.map((parameter: any) => [parameter.name, parameter.default]));

    for (const end of [0, 1]) {
      for (const changed of [...ranged.map((parameter: any) => [parameter]), ranged]) {
        await scene.change({
          sun: { direction: end ? [0, 0, -1] : [1, 0, 0] },
          defaultLook: {
            values: { ...defaults, ...Object.fromEntries(changed.map((parameter: any) => at(end, parameter))) },
          },
        });
        const invalid = (await scene.picture(33)).count(([, , blue]) => blue === 255);
        expect(invalid, `${changed.map(({ name }: any) => name)} at end ${end}`).toBe(0);
      }
    }
  });
});
