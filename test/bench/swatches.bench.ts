// What swatches and the palette cost in a scene of 300 materials, beside a frame and a plain edit of the same run.
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder } from './files';
import { makeScene } from './scale/make-scene';
import { median } from './timing';

const studio = await Studio.launch(EMPTY_PROJECT, [1280, 720]);
const { page } = studio;
page.setDefaultTimeout(120_000);
await studio.open(await makeScene(join(folder, 'scene.glb'), 10, 256));
const { links } = await studio.glCalls;
await page.getByRole('button', { name: 'Models', exact: true }).click();
await studio.frames(3);
await page.waitForFunction(() => window.stores.swatches.isSettled);
const drawn = await studio.run(({ swatches }) => swatches.pictures.size);
console.log(`${drawn} of 300 swatches drawn, with ${(await studio.glCalls).links - links} programs linked`);

const swatches = await studio.run(async ({ engine: { engine }, selection, viewport }) => {
  const times = [];
  for (const address of selection.sceneMaterials.slice(100, 107)) {
    const start = performance.now();
    const drawing = engine.swatches.draw(address, 96);
    const sent = performance.now();
    await drawing;
    const read = performance.now();
    engine.draw(viewport.frame);
    const frameSent = performance.now();
    engine.finish();
    times.push([sent - start, read - start, frameSent - read, performance.now() - read]);
  }
  return times;
});
const [sending, whole, frameSending, frame] = [0, 1, 2, 3].map((part) => median(swatches.map((times) => times[part])));
console.log(`a swatch holds the page for ${sending.toFixed(1)} ms, ${(sending / frameSending).toFixed(2)}× a frame's`);
console.log(`and is there after ${whole.toFixed(1)} ms, ${(whole / frame).toFixed(3)}× a frame's`);

const edits = await studio.run(async ({ document, engine, palette, selection, shaderEdits }) => {
  const [all, times] = [selection.sceneMaterials, [[], []] as number[][]];
  const id = palette.add('#000000');
  for (const isLinked of [false, true]) {
    shaderEdits.editLooks(all, (look) => {
      look.inputs.baseColor = '#000000';
      if (isLinked) look.links = { 'inputs.baseColor': id };
    });
    for (let step = 11; step < 22; step++) {
      const [start, color] = [performance.now(), `#${step}8040`];
      if (isLinked) palette.recolor(id, color);
      else document.edit(({ models }) => models[0].materials.forEach(({ inputs }) => (inputs.baseColor = color)));
      await engine.engine.settled();
      times[Number(isLinked)].push(performance.now() - start);
    }
  }
  return times;
});
const [plain, shared] = edits.map(median);
console.log(
  `a palette edit to all 300 takes ${shared.toFixed(1)} ms, ${(shared / plain).toFixed(2)}× setting them directly`,
);
await studio.close();
