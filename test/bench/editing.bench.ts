// How long the window's own code takes to answer a gesture, in a usual scene and in one ten times its size.
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder } from './files';
import { makeScene } from './scale/make-scene';
import { median } from './timing';

const ROUNDS = 15;

/** Times real pointer events until the document, the engine and the page's layout have followed. Drawing is apart. */
const STOPWATCH = `{
  window.times = [];
  // The browser runs Vue's and the engine's microtasks between one listener and the next, and this one comes last.
  for (const type of ['click', 'pointermove']) {
    addEventListener(type, (event) => {
      const start = performance.now();
      const stop = () => (document.body.offsetHeight, times.push(performance.now() - start));
      if (type === 'click' || event.buttons) addEventListener(type, stop, { once: true });
    }, { capture: true });
  }
}`;

for (const times of [1, 10]) {
  const studio = await Studio.launch(EMPTY_PROJECT, [1600, 960]);
  const { page } = studio;
  page.setDefaultTimeout(120_000);
  // The maps' size plays no part here.
  await studio.open(await makeScene(join(folder, 'scene.glb'), times, 256));
  console.log(`${200 * times} objects, ${30 * times} materials: ${(await studio.glCalls).links} programs linked`);
  await page.evaluate(STOPWATCH);

  async function time(title: string, gesture: (round: number) => Promise<unknown>) {
    await page.evaluate('times = []');
    for (let round = 0; round < ROUNDS; round++) {
      await gesture(round);
      await studio.settle();
      await studio.run(({ engine }) => engine.engine.finish());
    }
    console.log(`  ${title}: ${median(await page.evaluate('times')).toFixed(1)} ms`);
  }

  const row = (name: string) => page.locator(`.outliner button[aria-label="${name}"]`);
  await time('selecting in the outliner', (round) => row(`Object ${round + 1}`).click());
  await time('hiding an object', async (round) => {
    await row(`Object ${round + 1}`).hover();
    await row(`Hide Object ${round + 1}`).click();
  });
  await row('Object 16').click();
  const slider = page.getByRole('slider', { name: 'Ambient', exact: true });
  await slider.hover();
  const { x, y, width } = (await slider.boundingBox())!;
  await page.mouse.down();
  await time('a step of a slider drag', (round) => page.mouse.move(x + width / 2 - 6 - round * 2, y + 8));
  await page.mouse.up();
  if (!(await studio.project).models[0].materials.length) throw new Error('the drag edited no material');

  const frames = await studio.run(({ engine: { engine }, viewport }) =>
    Array.from({ length: 5 }, () => {
      const start = performance.now();
      engine.draw(viewport.frame);
      const sent = performance.now();
      engine.finish();
      return [sent - start, performance.now() - start];
    }),
  );
  const [sending, whole] = [0, 1].map((part) => median(frames.map((frame) => frame[part])).toFixed(1));
  console.log(`  a frame: ${sending} ms to send, ${whole} ms until it is drawn`);
  await studio.close();
}
