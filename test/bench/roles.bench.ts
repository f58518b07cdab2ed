// The first switch of a role after a shader is new, against a later one, until the GPU has finished the picture.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Studio } from '../support/studio';
import { folder } from './files';
import { projectText } from '../support/workspace';
import { median, verdict } from './timing';

const ROUNDS = 5;
const toon = readFileSync(resolve(import.meta.dirname, '../../assets/shaders/materials/toon.glsl'), 'utf8');
const [shader, project] = [join(folder, 'edited.glsl'), join(folder, 'scene.celadon')];
// A new constant in every version defeats the driver's caches, those on disk too.
const save = () =>
  writeFileSync(shader, toon.replace('+ s.emission', `* 0.9${String(Math.random()).slice(2, 8)} + s.emission`));
save();
writeFileSync(project, projectText({ models: [{ id: 'teapot', shape: 'teapot' }], defaultLook: { shader } }));
const studio = await Studio.launch(project, undefined, { rehearses: true });

async function switchTo(role: 'foreground' | 'background') {
  const ms = await studio.run(async ({ engine: { engine }, document, viewport }, role) => {
    const start = performance.now();
    document.edit(({ defaultLook }) => (defaultLook.role = role));
    await engine.settled();
    viewport.drawNow();
    engine.finish();
    return performance.now() - start;
  }, role);
  await studio.settle();
  return ms;
}

async function saveAndWait(rests: boolean) {
  await switchTo('foreground');
  await studio.untilReloaded(shader, save);
  if (rests)
    await studio.page.waitForFunction(() => !(window.stores.engine.engine as any).rehearsal.next, null, {
      polling: 100,
    });
  await studio.run(({ engine }) => engine.engine.finish());
  await studio.settle();
}

const [hasty, first, later]: number[][] = [[], [], []];
for (let round = 0; round < ROUNDS; round++) {
  await saveAndWait(false);
  hasty.push(await switchTo('background'));
  await saveAndWait(true);
  first.push(await switchTo('background'));
  await switchTo('foreground');
  later.push(await switchTo('background'));
}
console.log(`Switching a teapot's role, median of ${ROUNDS}. A later switch takes ${median(later).toFixed(0)} ms`);
console.log(
  `  the first, after a pause: ${median(first).toFixed(0)} ms, ${verdict(median(first) / median(later), 1.2)}`,
);
console.log(
  `  the first, straight after a save: ${median(hasty).toFixed(0)} ms, ${(median(hasty) / median(later)).toFixed(2)} ×`,
);

await studio.close();
