// Save-to-pixels for a shader, against compiling, linking and drawing the same shader directly.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder, writeProject } from './files';
import { timeSave } from './time-save';
import { median, verdict } from './timing';

const ROUNDS = 11;
const assets = resolve(import.meta.dirname, '../../assets');
const SHADERS = { toon: 'shaders/materials/toon.glsl', 'the starter shader': 'shaders/templates/material.glsl' };

const path = join(folder, 'edited.glsl');
const studio = await Studio.launch(EMPTY_PROJECT, undefined, {
  rehearses: true,
});
console.log(`Save to pixels on a teapot, median of ${ROUNDS}, on ${await studio.run(({ engine }) => engine.gpu.name)}`);

for (const [name, source] of Object.entries(SHADERS)) {
  // A new constant in every version defeats the driver's caches, those on disk too.
  const constant = () => `0.9${String(Math.random()).slice(2, 8)}`;
  const version = (gain: string) =>
    readFileSync(join(assets, source), 'utf8').replace('+ s.emission', `* ${gain} + s.emission`);
  writeFileSync(path, version(constant()));
  await studio.open(
    writeProject('scene', { models: [{ id: 'teapot', shape: 'teapot' }], defaultLook: { shader: path } }),
  );
  await studio.page.waitForTimeout(1000);

  const [saved, direct]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const gain = constant();
    const text = version(gain);
    saved.push(await timeSave(studio, () => writeFileSync(path, text)));
    await studio.page.waitForTimeout(400);

    direct.push(
      await studio.run(
        ({ engine: { engine }, viewport }, [from, to]) => {
          const [{ material }] = engine.world.stage.batches[0].draws({ name: 'surface' });
          Object.assign(material, { fragmentShader: material.fragmentShader.replace(from, to), needsUpdate: true });
          const begun = performance.now();
          engine.draw(viewport.frame);
          engine.finish();
          return performance.now() - begun;
        },
        [gain, constant()],
      ),
    );
    await studio.page.waitForTimeout(400);
  }
  console.log(
    `  ${name}: ${median(saved)} ms, directly ${median(direct).toFixed(0)} ms, ${verdict(median(saved) / median(direct), 1.1)}`,
  );
}

await studio.close();
