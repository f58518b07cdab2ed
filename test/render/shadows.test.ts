import { BoxGeometry, SphereGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { floor, sphere } from '../support/models';
import { frontCamera, rampOf, towards, TWO_BANDS, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';
import { shadowRedraws } from './support';

const scene = useScenes();
const twoBands = { defaultLook: { values: TWO_BANDS } };

describe.each([0.01, 1, 100])('a sphere on a plane, scaled by %d', (scale) => {
  const [SIZE, HALF] = [384, 3];
  const toWorld = (pixel: number) => ((pixel + 0.5) / SIZE - 0.5) * 2 * HALF;
  const meshes = [
    { geometry: sphere(64, scale), position: [0, scale, 0] as [number, number, number] },
    { geometry: floor(8 * scale) },
  ];

  it.each([10, 45, 80])('has no acne and no missing shadow with the sun at %d°', async (elevation) => {
    const [lx, ly] = towards(90, elevation);
    const fromAbove = { ...frontCamera(HALF * scale), position: [0, 60 * scale, 1e-4 * scale] };
    await scene.show(meshes, { ...twoBands, camera: fromAbove, sun: { direction: [lx, ly, 0] } });
    const picture = await scene.picture(SIZE);

    // Above 0 where the light arrives: N·L on the sphere, and how far the ray clears it on the floor.
    const clearance = (px: number, py: number) => {
      const [x, z] = [toWorld(px), toWorld(py)];
      const fromAxis = Math.hypot(x, z);
      // At the silhouette, one antialiased pixel spans a wide range of N·L.
      if (Math.abs(fromAxis - 1) < 0.05) return 0;
      return fromAxis < 1 ? x * lx + Math.sqrt(1 - fromAxis ** 2) * ly : Math.hypot(x * ly + lx, z) - 1;
    };
    const lit = picture.count((_, x, y) => clearance(x, y) > 0.03);
    expect(picture.count(([red], x, y) => clearance(x, y) > 0.03 && red < 250) / lit).toBeLessThan(0.001);
    expect(picture.count(([red], x, y) => clearance(x, y) < -0.03 && red > 5)).toBe(0);
  });

  it.each([10, 45, 80])('is met by its shadow with the sun at %d°', async (elevation) => {
    const [lx, ly] = towards(90, elevation);
    // From below the sphere's equator, along the floor, at the point of contact.
    const camera = { position: [0, 0.25 * scale, 5 * scale], target: [0, 0, 0], fov: 10 };
    await scene.show(meshes, { ...twoBands, camera, sun: { direction: [lx, ly, 0] } });
    const row = (await scene.picture(256)).row(129);
    expect(Math.max(...row.slice(0, 128))).toBeLessThan(5);
  });
});

describe('a lone 32-segment sphere in side light', () => {
  it.each([0.5, 0.4, 0.6])('keeps its terminator at ramp position %d when shadows go on', async (edge) => {
    const values = { ...TWO_BANDS, ramp: rampOf(['#000000', 0], ['#ffffff', edge]) };
    await scene.show([{ geometry: sphere(32) }], {
      defaultLook: { values },
      camera: frontCamera(1.05),
      sun: { direction: [1, 0.2, 0.13] },
    });
    const on = await scene.picture(512);
    await scene.change({ sun: { shadows: false } });
    const off = await scene.picture(512);

    for (let y = 30; y < 482; y++) {
      const [withShadows, without] = [on, off].map((picture) => picture.row(y).map((red) => red > 127));
      expect(Math.abs(withShadows.indexOf(true) - without.indexOf(true))).toBeLessThanOrEqual(2);
      // One unbroken run of light means no speckle.
      expect(withShadows.filter((isLit, x) => isLit && !withShadows[x - 1]).length).toBeLessThanOrEqual(1);
    }
    expect(on.count(([red]) => red > 127)).toBeGreaterThan(50_000);
  });
});

it.each([1.1, 0.1])('blends a band edge over 1 to 2 px when %d units are in view', async (half) => {
  await scene.show([{ geometry: sphere() }], {
    ...twoBands,
    camera: frontCamera(half),
    sun: { direction: [1, 0.13, 0] },
  });
  const picture = await scene.picture(256);
  const rows = Array.from({ length: 100 }, (_, y) => picture.row(78 + y).slice(60, 196));
  const blended = rows.map((row) => row.filter((red) => red > 0 && red < 255).length);
  expect(Math.max(...blended)).toBeLessThanOrEqual(2);
  expect(blended.reduce((sum, count) => sum + count) / rows.length).toBeGreaterThanOrEqual(1);
  expect(picture.tones().map(String).sort()).toEqual(['0,0,0', '255,255,255']);
});

it('draws no lines along the edges of a hollow, where multisampling shades outside the triangles', async () => {
  const bowl = new SphereGeometry(1, 12, 6, 0, 2 * Math.PI, 2.3, Math.PI - 2.3).rotateX(Math.PI / 2);
  const shader = scene.write('shadow.glsl', shaderOf('vec3(mainLight(s).shadow)'));
  await scene.show([{ geometry: bowl, material: { doubleSided: true } }], {
    defaultLook: { shader },
    camera: frontCamera(0.45),
    sun: { direction: towards(25) },
  });
  expect((await scene.picture(128)).count(([red]) => red < 255)).toBe(0);
});

it('redraws the shadow map for a moved light, but not for a moved camera or a colour', async () => {
  await scene.show([{ geometry: new BoxGeometry(), position: [0, 0.5, 0] }, { geometry: floor(4) }], {
    sun: { direction: [1, 1, 1] },
  });
  expect(await shadowRedraws(scene, () => scene.look({ position: [3, 3, 3], target: [0, 0, 0] }))).toBe(0);
  expect(
    await shadowRedraws(scene, () =>
      scene.change({ defaultLook: { inputs: { baseColor: '#ff0000' }, values: { softness: 0.2 } } }),
    ),
  ).toBe(0);
  expect(await shadowRedraws(scene, () => scene.light([-1, 1, 1]))).toBe(1);
});

it.each([
  [
    'the camera, which moves its vertices',
    'vec3 displace(Vertex v) { return vec3(0, 0, cameraAxes()[2].y > 0.95 ? 0.0 : 50.0); }',
    '',
    () => scene.look({ position: [0, 9, 5], target: [0, 0, 0] }),
  ],
  [
    'the ambient light, which cuts it away',
    '',
    'if (ambientLight(s).r > 0.5) discard;',
    () => scene.change({ environment: { ambientIntensity: 1 } }),
  ],
  [
    'its opacity',
    '#pragma state blend=additive castShadow=on',
    '',
    () => scene.change({ models: { 0: { materials: { 0: { inputs: { opacity: 0.2 } } } } } }),
  ],
])("follows a change of %s with the caster's shadow", async (_, declarations, statement, change) => {
  const caster = scene.write(
    'caster.glsl',
    `${declarations}\nvec4 shade(Surface s) { ${statement} return vec4(0, 0, 0, s.alpha); }`,
  );
  await scene.show([{ name: 'Caster', geometry: new BoxGeometry(), position: [2, 2, 0] }, { geometry: floor(8) }], {
    camera: { position: [0, 9, 0.1], target: [0, 0, 0], fov: 35, orthographic: false },
    sun: { direction: [1, 1, 0] },
    materials: [{ name: 'Caster', shader: caster }],
    defaultLook: {
      shader: scene.write('floor.glsl', 'vec4 shade(Surface s) { return vec4(vec3(mainLight(s).shadow), 1); }'),
    },
  });
  expect((await scene.picture(64)).sample()).toEqual([0, 0, 0]);
  await change();
  expect((await scene.picture(64)).sample()).toEqual([255, 255, 255]);
});
