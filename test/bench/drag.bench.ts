// A step of a drag, from the pointer's event to pixels, against three.js drawing that whole frame.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder } from './files';
import { makeScene } from './scale/make-scene';
import { median, verdict } from './timing';
import { loadInPage } from './turns';

const [ROUNDS, STEPS] = [5, 3];

const studio = await Studio.launch(EMPTY_PROJECT, [1600, 960]);
const { page } = studio;
page.setDefaultTimeout(120_000);
const glb = await makeScene(join(folder, 'scene.glb'), 1, 256);
await studio.open(glb);
await loadInPage(studio, join(import.meta.dirname, 'scale/bare-frame.ts'));
await page.evaluate(`(async () => {
  const drawBare = await bench.createBareFrame(Uint8Array.fromBase64('${readFileSync(glb, 'base64')}').buffer);
  const { engine: { engine }, viewport, document } = stores;
  const draw = engine.draw.bind(engine);
  let movedAt;
  addEventListener('pointermove', ({ buttons }) => buttons && (movedAt = performance.now()), { capture: true });
  engine.draw = (...all) => {
    const drawn = draw(...all);
    engine.finish();
    if (movedAt) window.onStep([performance.now() - movedAt, drawn.isDraft]);
    movedAt = undefined;
    return drawn;
  };
  const time = (work) => { const start = performance.now(); work(); return performance.now() - start; };
  window.timePeers = (redrawsShadow) => [
    time(() => (redrawsShadow && engine.painter.forget(), engine.draw(viewport.frame))),
    time(() => drawBare(viewport.frame, document.project.sun.direction, redrawsShadow)),
  ];
  timePeers(true);
})()`);

async function time(title: string, from: { hover(): Promise<void>; boundingBox(): Promise<any> }, isSun = false) {
  await from.hover();
  const { x, y, width, height } = await from.boundingBox();
  const [steps, peers]: [[number, boolean][], number[][]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await page.mouse.move(x + width / 2, y + height / 2);
    if (isSun) await page.keyboard.down('Shift');
    await page.mouse.down();
    for (let step = 1; step <= STEPS; step++) {
      await page.evaluate('void (window.stepped = new Promise((done) => (window.onStep = done)))');
      await page.mouse.move(x + width / 2 + (round % 2 ? 5 : -5) * step, y + height / 2);
      steps.push(await page.evaluate('stepped'));
    }
    await page.mouse.up();
    if (isSun) await page.keyboard.up('Shift');
    await studio.settle();
    peers.push(await page.evaluate(`timePeers(${isSun})`));
  }
  const step = median(steps.map(([ms]) => ms));
  const [whole, bare] = [0, 1].map((at) => median(peers.map((times) => times[at])));
  console.log(
    `  ${title}: ${step.toFixed(0)} ms, ${steps.filter(([, isDraft]) => isDraft).length} of ${steps.length} drafts.`,
    `The whole frame ${whole.toFixed(0)} ms, ${verdict(step / whole, 0.5)}.`,
    `three.js's own materials ${bare.toFixed(0)} ms, ${(step / bare).toFixed(2)} ×`,
  );
}

const slider = (name: string) => page.getByRole('slider', { name, exact: true }).first();
console.log(
  `The usual scene, median of ${ROUNDS * STEPS} steps, on ${await studio.run(({ engine }) => engine.gpu.name)}`,
);
await time("a material's slider", slider('Ambient'));
await time('turning the sun', studio.viewport, true);
await time('orbiting', studio.viewport);
await page.getByRole('tab', { name: 'Lighting' }).click();
await time("a light's slider", slider('Intensity'));
await studio.run(({ shaderEdits }) => shaderEdits.use('post', 'vignette'));
await page.getByRole('tab', { name: 'Post' }).click();
await studio.settle();
await time("an effect's slider", page.getByRole('complementary').getByRole('slider').first());

await studio.close();
