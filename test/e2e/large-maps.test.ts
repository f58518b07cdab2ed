// A large map's pixels are freed once the GPU has them. All that needs them later must still get them.
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { quad } from '../support/models';
import { distance, paintPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes();
const [LEFT, RIGHT] = [
  [200, 90, 40],
  [30, 120, 220],
];
const halves = paintPng(640, 640, (x) => (x < 320 ? LEFT : RIGHT));

async function expectHalves(expected = [LEFT, RIGHT], tolerance = 0) {
  const picture = await scene.studio.capture(64);
  expect(distance([...picture.sample(0.25), ...picture.sample(0.75)], expected.flat())).toBeLessThanOrEqual(tolerance);
}

const untilFreed = () =>
  expect
    .poll(() =>
      scene.studio.run(({ engine }) =>
        [...engine.engine.world.context.assets.uploads.bitmaps].map(({ bitmap }) => Boolean(bitmap)),
      ),
    )
    .toEqual([false]);

it("shows a JPEG's own numbers whatever its profile, and turns it upright", async () => {
  const jpeg = await sharp(halves)
    .withMetadata({ orientation: 3 })
    .withIccProfile('p3')
    .jpeg({ quality: 100 })
    .toBuffer();
  const stored = await sharp(jpeg, { ignoreIcc: true }).raw().toBuffer();
  const [left, right] = [160, 480].map((x) => [...stored.subarray(3 * x, 3 * x + 3)]);
  expect(distance(left, LEFT)).toBeGreaterThan(8);
  const file = scene.write('map.jpg', jpeg);
  scene.write('look.glsl', shaderOf('s.albedo'));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'look.glsl', inputs: { albedoMap: { file } } } });
  await expectHalves([right, left], 1);
});

// Last, since Chromium complains when three.js frees what went with the context.
it('serves another slot, a thumbnail, the sky and a restored context from a map that was freed', async () => {
  const file = scene.write('map.png', halves);
  scene.write('look.glsl', shaderOf('s.albedo'));
  await scene.show([{ geometry: quad() }], {
    defaultLook: { shader: 'look.glsl', inputs: { albedoMap: { file } } },
  });
  await expectHalves();
  await untilFreed();

  const thumbnail = await scene.studio.run(
    async ({ engine }, path) => [...(await engine.engine.scene.thumbnail(path, 8)).data],
    file,
  );
  expect([thumbnail.slice(4, 7), thumbnail.slice(24, 27)]).toEqual([LEFT, RIGHT]);

  // The sky clamps it, which takes a texture of its own.
  await scene.studio.run(
    ({ document }, panorama) =>
      document.edit((draft) => void Object.assign(draft.environment, { sky: 'panorama', panorama, rotation: 90 })),
    file,
  );
  await scene.studio.settle();
  const before = await scene.studio.capture(128, 32);
  await expectHalves();
  expect(Math.min(...[LEFT, RIGHT].map((color) => distance(before.sample(0.05), color)))).toBeLessThan(2);
  await untilFreed();

  await scene.studio.run(async ({ engine: { canvas } }) => {
    const driver = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => driver.restoreContext()), { once: true });
    driver.loseContext();
    await new Promise((restored) => canvas.addEventListener('webglcontextrestored', restored, { once: true }));
  });
  expect((await scene.studio.capture(128, 32)).differenceFrom(before, 0)).toBe(0);
  await untilFreed();
  const unexpected = (text: string) => !/CONTEXT_LOST|delete\w*: object does not belong/.test(text);
  expect(scene.studio.pageErrors.splice(0).filter(unexpected)).toEqual([]);
});
