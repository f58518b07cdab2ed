import { BoxGeometry, Box3, Ray, Vector3 } from 'three';
import { beforeEach, describe, expect, it } from 'vitest';
import { floor, quad, sphere, type MeshSpec } from '../support/models';
import { encode, type Pixels } from '../support/pixels';
import { frontCamera, rampOf, towards, TWO_BANDS, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { shadowRedraws } from './support';

const scene = useScenes([480, 320]);
const [SIZE, HALF] = [128, 3];
const above = (half = HALF, [x, z] = [0, 0]) => ({
  ...frontCamera(half),
  position: [x, 20 * half, z + 1e-5 * half],
  target: [x, 0, z],
});
const onFloor = (x: number, y: number) =>
  new Vector3(x + 0.5 - SIZE / 2, 0, y + 0.5 - SIZE / 2).multiplyScalar((2 * HALF) / SIZE);
const cube = (position: MeshSpec['position'], side = 0.6, name = 'Cube'): MeshSpec => ({
  name,
  geometry: new BoxGeometry(side, side, side),
  position,
});
const GROUND: MeshSpec = { name: 'Ground', geometry: floor(12) };

/** The sun's shadow in red and the lamps' in green, on the ground. What casts them is left out of the picture. */
let meter: object;
let shadowShader: string;
beforeEach(() => {
  const lamps = `float lamps(Surface s) {
    float lit = 1.0;
    for (int index = 0; index < additionalLightCount(); index++) {
      Light lamp = additionalLight(index, s);
      lit *= lamp.shadow * step(0.1, lamp.color.g);
    }
    return lit;
  }`;
  shadowShader = scene.write('meter.glsl', shaderOf('mainLight(s).shadow, lamps(s), 0.0', lamps));
  const unseen = scene.write('unseen.glsl', `#pragma state blend=additive castShadow=on\n${shaderOf('vec3(0.0)')}`);
  meter = { camera: above(), defaultLook: { shader: unseen }, materials: [{ name: 'Ground', shader: shadowShader }] };
});

/** Holds every pixel to a ray cast at the cubes, apart from those within `slack` of a cube's outline. */
function expectRayCast(picture: Pixels, cubes: MeshSpec[], toLight: (point: Vector3) => Vector3 | undefined) {
  const slack = 0.04;
  const hits = (x: number, y: number, grown: number) => {
    const point = onFloor(x, y);
    const offset = toLight(point);
    if (!offset) return undefined;
    const ray = new Ray(point, offset.clone().normalize());
    return cubes.some(({ position, geometry }) => {
      const side = (geometry as BoxGeometry).parameters.width + 2 * grown;
      const box = new Box3().setFromCenterAndSize(new Vector3(...position!), new Vector3(side, side, side));
      return (ray.intersectBox(box, new Vector3())?.distanceTo(point) ?? Infinity) < offset.length();
    });
  };
  expect(picture.count((_, x, y) => hits(x, y, -slack) === true)).toBeGreaterThan(100);
  expect(picture.count((color, x, y) => hits(x, y, -slack) === true && color[1] > 5)).toBe(0);
  expect(picture.count((color, x, y) => hits(x, y, slack) === false && color[1] < 250)).toBe(0);
}

describe("the sun's shadow", () => {
  const figure: MeshSpec[] = [
    { geometry: sphere(32, 0.12), position: [0, 1.6, 0] },
    { geometry: new BoxGeometry(0.3, 0.01, 0.3), position: [0, 1.67, 0.02] },
    { geometry: new BoxGeometry(0.4, 1.4, 0.2), position: [0, 0.7, 0], bone: { degrees: 3, moves: (_, y) => y > 0 } },
  ];
  const closeUp = { position: [0.2, 1.6, 0.8], target: [0, 1.55, 0] };
  const sun = { direction: towards(-40, 40) };

  it('is the same in a close-up with a cube 1 km or 1.4 km away, and with the scene 100 km out', async () => {
    const project = { camera: closeUp, sun, defaultLook: { values: { OUTLINE: true } } };
    await scene.show(figure, project);
    const alone = await scene.picture(192);
    await scene.change({ sun: { shadows: false } });
    expect((await scene.picture(192)).differenceFrom(alone)).toBeGreaterThan(0.02);

    for (const place of [
      [1000, 0, 0],
      [-1000, 0, -1000],
    ] as const) {
      await scene.show([...figure, cube([...place], 1)], project);
      expect((await scene.picture(192)).differenceFrom(alone)).toBeLessThan(0.001);
    }

    const lamp = { id: 'lamp', position: [0.5, 2, 0.5], shadows: true };
    await scene.show(figure, { ...project, lights: [lamp], sun: { ...sun, intensity: 0.3 } });
    const near = await scene.picture(192);
    const far = (point: number[]) => point.map((value, axis) => value + [1e5, 3e3, -7e4][axis]);
    await scene.change({
      models: { 0: { position: far([0, 0, 0]) } },
      lights: { 0: { position: far(lamp.position) } },
    });
    await scene.look({ position: far(closeUp.position), target: far(closeUp.target) });
    expect((await scene.picture(192)).differenceFrom(near, 8)).toBeLessThan(0.003);
  });

  it('gives shaders their places in the world, however far out', async () => {
    const shader = scene.write(
      'place.glsl',
      shaderOf(
        '(s.position.x - 5000.0) * 0.25 + 0.5, (scenePoint(s.screenUv).position.x - 5000.0) * 0.25 + 0.5, 0.0',
        'vec3 displace(Vertex v) { return vec3(0.0, v.position.x > 4000.0 ? 0.0 : 100.0, 0.0); }',
      ),
    );
    const project = { camera: frontCamera(1, [5000, 0]), defaultLook: { shader } };
    await scene.show([{ geometry: quad(), position: [5000, 0, 0] }], project);
    const [red, green] = (await scene.picture(64)).sample(0.75);
    for (const value of [red, green]) expect(value).toBeCloseTo(encode(0.5 + 0.25 * (48.5 / 32 - 1)), -0.4);
  });

  describe('in a wide scene', () => {
    // Its shadow starts at x = 0, and runs to the horizon.
    const wall = { geometry: new BoxGeometry(0.1, 3, 900), position: [3.05, 1.5, -440] } as MeshSpec;
    const posts = [-1, 0.4, 2].map((x) => cube([x - 4, 0.5, 0], 0.6, `At ${x}`));
    beforeEach(() =>
      scene.show([{ ...GROUND, geometry: floor(2000) }, wall, ...posts], { ...meter, sun: { direction: [1, 1, 0] } }),
    );

    it('holds across its levels, and across the tiles of a large picture', async () => {
      await scene.look({ position: [0, 1, 3], target: [0, 0, 0], fov: 36 });
      const picture = await scene.picture(128, 4160);
      // From 1.6 to 130 units away. A pixel is 0.009°.
      for (let y = 0; y < picture.height; y++) {
        const row = picture.row(y);
        expect([y, row[2], row[125]]).toEqual([y, 255, 0]);
        expect(row.every((red, x) => x === 0 || red <= row[x - 1])).toBe(true);
      }
    });

    it('stays put as the camera slides, and is not redrawn for an orbit', async () => {
      await scene.look(above(HALF, [-4.5, 0]));
      const before = await scene.picture(SIZE);
      // 48 pixels, which moves the finest window.
      expect(await shadowRedraws(scene, () => scene.look(above(HALF, [-2.25, 0])))).toBeGreaterThan(0);
      const after = await scene.picture(SIZE);
      expect(after.count(([red], x) => x < SIZE - 48 && red < 128)).toBeGreaterThan(300);
      expect(after.count(([red], x, y) => x < SIZE - 48 && Math.abs(red - before.at(x + 48, y)[0]) > 3)).toBe(0);
      await scene.look({ position: [-4, 3, 0], target: [0, 0, 0] });
      await scene.studio.settle();
      expect(await shadowRedraws(scene, () => scene.look({ position: [0, 3, -4], target: [0, 0, 0] }))).toBe(0);
    });
  });
});

describe("a lamp's shadow", () => {
  const cubes = [cube([0.9, 0.6, 0.2], 0.6, 'A'), cube([-0.9, 0.5, -0.9], 0.6, 'B'), cube([-0.2, 0.5, 1.2], 0.6, 'C')];
  const place = [0, 1.6, 0];
  const lamp = { id: 'lamp', position: place, range: 20, shadows: true };
  const toLamp = (point: Vector3) => new Vector3(...place).sub(point);
  const inCone = (degrees: number) => (point: Vector3) =>
    point.length() < 1.6 * Math.tan((degrees * Math.PI) / 360) - 0.05 ? toLamp(point) : undefined;
  const show = (lights: object[], meshes = cubes) =>
    scene.show([GROUND, ...meshes], { ...meter, sun: { shadows: false }, lights });

  it.each([
    ['point', {}, toLamp],
    ['spot', { coneAngle: 105 }, inCone(105)],
    ['spot', { coneAngle: 150 }, inCone(150)],
    ['directional', { direction: towards(70, 35) }, () => new Vector3(...towards(70, 35)).multiplyScalar(9)],
  ])('falls where rays say, from a %s lamp with %o', async (type, more, toLight) => {
    await show([{ ...lamp, type, ...more }]);
    expectRayCast(await scene.picture(SIZE), cubes, toLight);
  });

  it('is kept for each lamp until that lamp or a caster moves', async () => {
    const others = [1, 2].map((id) => ({ ...lamp, id: `${id}`, position: [0, 1.6 + id * 1e-3, 0] }));
    await show([{ id: 'plain' }, ...others, lamp]);
    expectRayCast(await scene.picture(SIZE), cubes, toLamp);
    expect(await shadowRedraws(scene, () => scene.look({ position: [3, 3, 3], target: [1, 0, 0] }))).toBe(0);
    expect(await shadowRedraws(scene, () => scene.change({ lights: { 1: { color: '#80ff80', intensity: 2 } } }))).toBe(
      0,
    );
    expect(await shadowRedraws(scene, () => scene.change({ lights: { 1: { position: [1, 2, 0] } } }))).toBe(1);
    expect(await shadowRedraws(scene, () => scene.change({ models: { 0: { position: [0, 0, 0.1] } } }))).toBe(3);
  });

  it('passes its own lantern and a pane of glass, but not the walls of a room', async () => {
    const dark = async () => (await scene.picture(32)).count(([, green]) => green < 128);
    const pane: MeshSpec = {
      geometry: floor(2),
      position: [0, 0.8, 0],
      material: { color: [1, 1, 1, 0.7], alphaMode: 'BLEND' },
    };
    await show([lamp], [cube([0, 1.6, 0], 0.4), pane]);
    expect(await dark()).toBe(0);
    await show([lamp], [cube([0, 1.6, 0], 2)]);
    expect(await dark()).toBe(32 * 32);
    await scene.change({ lights: { 0: { clearance: 1.05 } } });
    expect(await dark()).toBe(0);
  });

  it('costs nothing unless a lamp asks for it', async () => {
    const bytes = () => scene.studio.run(({ engine }) => engine.engine.statistics.targetBytes);
    await show([{ ...lamp, shadows: undefined }]);
    const without = await bytes();
    expect((await scene.picture(32)).count(([, green]) => green < 255)).toBe(0);
    expect(await shadowRedraws(scene, () => scene.change({ lights: { 0: { position: [1, 2, 0] } } }))).toBe(0);
    await shadowRedraws(scene, () => scene.change({ lights: { 0: { shadows: true } } }));
    expect((await bytes()) - without).toBe(3072 * 2048 * 5);
    await shadowRedraws(scene, () => scene.change({ lights: { 0: { shadows: false } } }));
    expect(await bytes()).toBe(without);
  });

  it('follows the switches in the window, for a new lamp beside the selection', async () => {
    await scene.show([GROUND, cube([2, 0.5, 0])], { ...meter, sun: { direction: [0, 1, 0] } });
    const { page } = scene.studio;
    const select = (object?: string) =>
      scene.studio.run(
        ({ selection }, name) => selection.select({ modelId: 'model', object: name }, { showIn: 'object' }),
        object,
      );
    await scene.look({ position: [0, 3, 9], target: [0, 0, 0] });
    await select('Cube');
    await scene.studio.run(({ sceneEdits }) => sceneEdits.addLight('point'));
    const [added] = await scene.studio.run(({ document }) => document.project.lights);
    const away = new Vector3(...added.position).distanceTo(new Vector3(2, 0.5, 0));
    expect([added.shadows, away > 0.52 && away < 1, added.range > 2 * away && added.range < 3]).toEqual([
      true,
      true,
      true,
    ]);

    await scene.look(above());
    await scene.change({ lights: { 0: { position: [2, 2, 0], range: 9 } } });
    const underCube = async () => (await scene.picture(48)).sample(5 / 6).slice(0, 2);
    const toggle = (label: string) => page.getByLabel(label, { exact: true }).dispatchEvent('click');
    expect(await underCube()).toEqual([0, 0]);
    await select('Cube');
    await toggle('Cast shadows');
    expect(await underCube()).toEqual([255, 255]);
    await toggle('Cast shadows');
    expect(await underCube()).toEqual([0, 0]);
    await select('Ground');
    await toggle('Receive shadows');
    expect(await underCube()).toEqual([255, 255]);

    await toggle('Receive shadows');
    await select();
    for (const label of ['Cast shadows', 'Receive shadows']) {
      await toggle(label);
      expect(await underCube()).toEqual([255, 255]);
      await scene.studio.run(({ document }) => document.undo());
      expect(await underCube()).toEqual([0, 0]);
    }
  });
});

it('keeps a lamp to the foreground or the background', async () => {
  const shader = scene.write('lamps.glsl', shaderOf('additionalLight(0, s).color + additionalLight(1, s).color'));
  const lights = [
    { id: 'a', color: '#ff0000', layers: 'foreground' },
    { id: 'b', color: '#0000ff', layers: 'background' },
  ];
  await scene.show(
    [
      { geometry: quad(1, 2), position: [-0.5, 0, 0] },
      { name: 'Back', geometry: quad(1, 2), position: [0.5, 0, 0] },
    ],
    {
      lights,
      defaultLook: { shader },
      materials: [{ name: 'Back', shader, role: 'background' }],
    },
  );
  const picture = await scene.picture(32);
  expect([picture.sample(0.25), picture.sample(0.75)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
});

it.each(['toon', 'cel'])(
  "keeps a bright lamp's bands and the sun's shadow in %s, unless the project is older",
  async (shader) => {
    const values = { ...TWO_BANDS, ramp: rampOf(['#000000', 0], ['#ffffff', 0.5]), FRESNEL: false };
    const ground = { ...GROUND, material: { color: [0.5, 0.5, 0.5, 1] } } as MeshSpec;
    await scene.show([ground, { geometry: new BoxGeometry(12, 0.1, 6), position: [0, 2, 3] }], {
      ...meter,
      materials: [{ name: 'Ground', shader, values }],
      sun: { direction: [0, 1, 0], intensity: 0.5 },
      lights: [{ id: 'lamp', position: [0, 1, 0], range: 3, intensity: 20 }],
    });
    const spots = [0.1, 1.4, 2.1, 2.9].map((x) => 0.5 + x / 6);
    const tones = (picture: Pixels, down: number) => spots.map((across) => picture.sample(across, down)[0]);
    const flat = await scene.picture(SIZE);
    for (const down of [0.47, 0.53]) expect(tones(flat, down).slice(0, 2)).toEqual([255, 255]);

    await scene.change({ globals: { flatLamps: false } });
    const banded = await scene.picture(SIZE);
    // The lamp is held to 2, where this grey turns white, and covers 0.8 of each step's share.
    for (const [down, sun] of [
      [0.47, 0.5],
      [0.53, 0],
    ]) {
      for (const [band, share] of [1, 0.5, 0.2, 0].entries())
        expect(tones(banded, down)[band]).toBeCloseTo(encode(0.5 * (sun + (2 - sun) * 0.8 * share)), -0.4);
    }
  },
);
