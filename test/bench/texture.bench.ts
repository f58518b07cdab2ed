// Save-to-pixels for a 4096² map, against decoding, uploading and drawing the same file directly.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder } from './files';
import { paintMap } from './scale/make-scene';
import { timeSave } from './time-save';
import { median, verdict } from './timing';

const [ROUNDS, SIDE] = [5, 4096];
const studio = await Studio.launch(EMPTY_PROJECT);
const gpu = await studio.run(({ engine }) => engine.gpu.name);
console.log(`A ${SIDE}² map's save to pixels on a teapot, median of ${ROUNDS}, on ${gpu}`);

for (const format of ['png', 'jpeg'] as const) {
  const path = join(folder, `map.${format}`);
  const versions = await Promise.all([0, 1].map((seed) => paintMap(seed, SIDE).toFormat(format).toBuffer()));
  writeFileSync(path, versions[1]);
  const project = {
    format: 'celadon-project',
    version: 1,
    models: [{ id: 'teapot', shape: 'teapot' }],
    defaultLook: { shader: 'toon', inputs: { albedoMap: { file: path } } },
  };
  writeFileSync(join(folder, 'scene.celadon'), JSON.stringify(project));
  await studio.open(join(folder, 'scene.celadon'));
  await studio.page.waitForTimeout(1000);

  const [saved, direct]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    saved.push(await timeSave(studio, () => writeFileSync(path, versions[round % 2])));
    await studio.page.waitForTimeout(400);

    direct.push(
      await studio.run(async ({ engine: { engine }, viewport }, file) => {
        // The file is in memory before the clock runs.
        const blob = new Blob([await engine.host.readFile(file)]);
        const [{ material }] = engine.world.stage.batches[0].draws({ name: 'surface' });
        const uniform = material.uniforms.celadon_albedoMap;
        const own = uniform.value;
        const { wrapS, wrapT, colorSpace, anisotropy, flipY } = own;
        const begun = performance.now();
        // As three.js's ImageBitmapLoader decodes.
        const bitmap = await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
        const sampling = { wrapS, wrapT, colorSpace, anisotropy, flipY, needsUpdate: true };
        uniform.value = Object.assign(new own.constructor(bitmap), sampling);
        engine.draw(viewport.frame);
        engine.finish();
        const ms = performance.now() - begun;
        uniform.value.dispose();
        uniform.value = own;
        bitmap.close();
        return ms;
      }, path),
    );
    await studio.page.waitForTimeout(400);
  }
  const title = `${format.toUpperCase()}, ${(versions[0].length / 2 ** 20).toFixed(1)} MB`;
  console.log(
    `  ${title}: ${median(saved)} ms, directly ${median(direct).toFixed(0)} ms, ${verdict(median(saved) / median(direct), 1.2)}`,
  );
}

await studio.close();
