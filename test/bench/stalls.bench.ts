// The longest that each piece of work keeps the page from answering, in a usual scene and in one ten times its size.
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { EMPTY_PROJECT, folder } from './files';
import { makeScene } from './scale/make-scene';

/** Chromium reports each task of over 50 ms. */
const STOPWATCH = `{
  window.tasks = [];
  window.storeOf = (id) => document.querySelector('#app').__vue_app__.config.globalProperties.$pinia._s.get(id);
  new PerformanceObserver((list) => {
    tasks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });
}`;

for (const times of [1, 10]) {
  const studio = await Studio.launch(EMPTY_PROJECT, [1600, 960]);
  const { page } = studio;
  page.setDefaultTimeout(240_000);
  await studio.open(await makeScene(join(folder, 'scene.glb'), times, 64));
  await page.evaluate(STOPWATCH);
  // Without a GPU the page also waits for the viewport's picture, unless that is hidden. It is still drawn.
  await page.evaluate(`stores.engine.canvas.style.display = 'none'`);
  console.log(`${200 * times} objects, ${30 * times} materials: the longest task, and how many took over 100 ms`);

  async function time(title: string, work: () => Promise<unknown>) {
    await page.evaluate('tasks = []');
    await work();
    await studio.settle();
    await studio.frames(2);
    const tasks = await page.evaluate<number[]>('tasks');
    const longest = Math.max(0, ...tasks);
    console.log(
      `  ${title}: ${longest < 50 ? 'under 50' : longest.toFixed(0)} ms, ${tasks.filter((ms) => ms > 100).length}`,
    );
  }

  async function until(condition: string) {
    while (!(await page.evaluate(condition))) await page.waitForTimeout(200);
  }

  const tab = (name: string) => page.getByRole('tab', { name }).click();
  await time('an edit and its autosave', async () => {
    await studio.run(({ document }) => void setTimeout(() => document.edit(({ sun }) => (sun.intensity = 0.9))));
    await page.waitForTimeout(1200);
  });
  await time("the presets' thumbnails", async () => {
    await tab('Presets');
    await until(`storeOf('thumbnails')?.pictures.size && [...storeOf('thumbnails').pictures.values()].every(Boolean)`);
  });
  await time("the styles' previews", async () => {
    await tab('Styles');
    await until(`storeOf('stylePreviews')?.pictures.size && !storeOf('stylePreviews').waiting.size`);
  });
  await tab('Problems');
  await time('applying a style', () => studio.menu('Look/Style/Anime'));
  await time('undoing that', () => studio.menu('Edit/Undo'));
  await time('redoing it', () => studio.menu('Edit/Redo'));
  await studio.close();
}
