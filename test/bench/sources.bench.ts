// Save-to-pixels for programs' own files: a .blend against Blender's bare export, and paintings against a PNG.
import { execFileSync } from 'node:child_process';
import { copyFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePsdBuffer } from 'ag-psd';
import sharp from 'sharp';
import { ensureBlender } from '../../scripts/setup/blender.mjs';
import { whyNoDebianRoot } from '../../scripts/setup/debian-root.mjs';
import { inBlender } from '../support/blender';
import { kraOf } from '../support/paintings';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder, writeProject } from './files';
import { timeSave } from './time-save';
import { median } from './timing';

const [ROUNDS, SIDE] = [3, 4096];
const path = (name: string) => join(folder, name);
const studio = await Studio.launch(EMPTY_PROJECT, [900, 560]);
console.log(`Save to pixels, median of ${ROUNDS}, on ${await studio.run(({ engine }) => engine.gpu.name)}`);

async function open(model: object, inputs = {}) {
  await studio.open(writeProject('scene', { models: [{ id: 'a', ...model }], defaultLook: { inputs } }));
  await studio.page.waitForTimeout(1000);
}

async function timeVersion(version: string, name: string) {
  copyFileSync(path(version), path('draft'));
  const elapsed = await timeSave(studio, () => renameSync(path('draft'), path(name)));
  await studio.page.waitForTimeout(1000);
  return elapsed;
}

// Smooth shapes under a fine grain, as a brush leaves them. Each file holds the picture as a layer too.
for (const version of [0, 1]) {
  const data = new Uint8ClampedArray(SIDE * SIDE * 4).fill(255);
  for (let at = 0; at < data.length; at++) {
    const [x, y, channel] = [(at >> 2) % SIDE, Math.floor(at / 4 / SIDE), at % 4];
    if (channel < 3) data[at] = (((x * (channel + 1) + y) >> 5) % 240) + version * 8 + Math.random() * 4;
  }
  const imageData = { width: SIDE, height: SIDE, data };
  const png = await sharp(data, { raw: { width: SIDE, height: SIDE, channels: 4 } })
    .png({ compressionLevel: 3, adaptiveFiltering: true })
    .toBuffer();
  writeFileSync(path(`${version}.png`), png);
  writeFileSync(path(`${version}.kra`), kraOf(png, png));
  writeFileSync(path(`${version}.psd`), writePsdBuffer({ ...imageData, imageData, children: [{ imageData }] }));
}
let asPng = 0;
for (const type of ['png', 'psd', 'kra']) {
  copyFileSync(path(`1.${type}`), path(`map.${type}`));
  await open({ shape: 'plane' }, { albedoMap: { file: `map.${type}` } });
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await timeVersion(`${round % 2}.${type}`, `map.${type}`));
  asPng ||= median(times);
  console.log(`  ${SIDE}² .${type}: ${median(times)} ms, ${(median(times) / asPng).toFixed(2)} × the PNG`);
}

if (whyNoDebianRoot()) console.log(`  .blend: skipped, since ${whyNoDebianRoot()}`);
else {
  const versions = `
start()
bpy.ops.mesh.primitive_monkey_add()
bpy.ops.object.shade_smooth()
bpy.context.object.modifiers.new('Smooth', 'SUBSURF').levels = 3
for version in range(${ROUNDS + 1}):
    bpy.context.object.location.x = version / 10
    save('%d.blend' % version)`;
  inBlender(folder, versions);
  await studio.answerDialogs(ensureBlender());
  await studio.run(({ blender }) => blender.choose());
  copyFileSync(path(`${ROUNDS}.blend`), path('model.blend'));
  await open({ file: 'model.blend' });

  const [saved, bare]: number[][] = [[], []];
  const exporting = "import bpy; bpy.ops.export_scene.gltf(filepath='bare.glb', export_apply=True)";
  for (let round = 0; round < ROUNDS; round++) {
    saved.push(await timeVersion(`${round}.blend`, 'model.blend'));
    const start = Date.now();
    execFileSync(ensureBlender(), ['-b', '--factory-startup', 'model.blend', '--python-expr', exporting], {
      cwd: folder,
      stdio: 'ignore',
    });
    bare.push(Date.now() - start);
  }
  console.log(
    `  .blend of 63,000 triangles: ${median(saved)} ms, Blender's bare export ${median(bare)} ms, ${(median(saved) / median(bare)).toFixed(2)} ×`,
  );
  console.log(`  the same from the cache: ${await timeVersion('0.blend', 'model.blend')} ms`);
}

await studio.close();
