import { expect, it } from 'vitest';
import { quad } from '../support/models';
import { decode } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes([1280, 800]);
const [COLUMNS, ROWS] = [20, 15];
const levelOf = (index: number) => index % 256;
const centerOf = (index: number): [number, number] => [(index % COLUMNS) + 0.5, Math.floor(index / COLUMNS) + 0.5];
const row = (name: string) => scene.studio.page.getByRole('navigation').getByRole('button', { name, exact: true });

function saveShader(green: number) {
  const blue = '#pragma keyword BLUE\n#ifdef BLUE\nconst float blue = 1.0;\n#else\nconst float blue = 0.0;\n#endif';
  return scene.write('look.glsl', shaderOf(`vec3(level, ${green}, blue)`, `uniform float level;\n${blue}`));
}

/** 300 tiles, each with a material and a value of its own. Every other one has a keyword on. */
async function showTiles() {
  const tiles = Array.from({ length: COLUMNS * ROWS }, (_, index) => index);
  const shader = saveShader(0);
  await scene.show(
    tiles.map((index) => ({
      name: `Tile ${index}`,
      geometry: quad(1),
      position: [centerOf(index)[0], -centerOf(index)[1], 0],
      material: { name: `Paint ${index}` },
    })),
    {
      camera: frontCamera(ROWS / 2, [COLUMNS / 2, -ROWS / 2]),
      materials: tiles.map((index) => ({
        name: `Paint ${index}`,
        shader,
        values: { level: decode(levelOf(index)), BLUE: index % 2 === 1 },
      })),
    },
  );
}

async function tileColors() {
  const picture = await scene.picture(COLUMNS * 8, ROWS * 8);
  return Array.from({ length: COLUMNS * ROWS }, (_, index) =>
    picture.at(centerOf(index)[0] * 8, centerOf(index)[1] * 8),
  );
}

it('compiles one shader on 300 materials once for each variant, and an edit changes only its own material', async () => {
  await showTiles();
  const expected = Array.from({ length: COLUMNS * ROWS }, (_, index) => [levelOf(index), 0, (index % 2) * 255]);
  expect(await tileColors()).toEqual(expected);

  const { links } = await scene.studio.glCalls;
  saveShader(1);
  for (const color of expected) color[1] = 255;
  await expect.poll(tileColors).toEqual(expected);
  await scene.change({ models: { 0: { materials: { 7: { values: { level: 1, BLUE: false } } } } } });
  expect(await tileColors()).toEqual(expected.with(7, [255, 255, 0]));
  expect((await scene.studio.glCalls).links - links).toBe(2);
});

it('spreads a change to all materials over many tasks on a slow machine, and never draws it half done', async () => {
  await showTiles();
  const { cutShort, drawnEarly } = await scene.studio.run(async ({ document, engine: store }) => {
    const [{ engine }, now] = [store, performance.now];
    const { world } = engine;
    const counts = { cutShort: 0, drawnEarly: 0 };
    let clock = now.call(performance);
    performance.now = () => (clock += 1);
    const stop = store.$subscribe(
      () => {
        if (world.context.slice.isCutShort) counts.cutShort++;
        const isDone = world.stage.batches.every(({ material }) => material.bound.shader.path.endsWith('unlit.glsl'));
        if (world.isDrawable && !isDone) counts.drawnEarly++;
      },
      { flush: 'sync' },
    );
    document.edit(({ models }) => {
      for (const material of models[0].materials)
        Object.assign(material, { shader: 'unlit', values: {}, inputs: { baseColor: '#00ff00' } });
    });
    await engine.settled();
    stop();
    performance.now = now;
    return counts;
  });
  expect([cutShort > 2, drawnEarly]).toEqual([true, 0]);
  expect(await tileColors()).toEqual(Array(COLUMNS * ROWS).fill([0, 255, 0]));
});

it('scrolls the outliner to what is picked in the viewport, and finds any row by name', async () => {
  const { page, viewport } = scene.studio;
  await showTiles();
  expect([await row('Tile 0').count(), await row('Tile 170').count()]).toEqual([1, 0]);

  const { width, height } = (await viewport.boundingBox())!;
  const tile = height / ROWS;
  await viewport.click({ position: { x: width / 2 + tile / 2, y: height / 2 + tile } });
  await expect.poll(() => row('Tile 170').getAttribute('aria-current')).toBe('true');
  const [shown, panel] = [(await row('Tile 170').boundingBox())!, (await page.getByRole('navigation').boundingBox())!];
  expect([shown.y > panel.y, shown.y < panel.y + panel.height]).toEqual([true, true]);

  await page.getByLabel('Find an object or material').fill('299');
  await row('Paint 299').click();
  expect([await row('Tile 299').count(), await row('Tile 170').count()]).toEqual([1, 0]);
  expect(await page.getByRole('heading', { level: 2 }).first().textContent()).toBe('Paint 299');
});

it('selects a range of rows with Shift and the next with an arrow, and hides a whole model with H', async () => {
  const { page } = scene.studio;
  await showTiles();
  const hidden = async () => (await scene.studio.project).models[0].objects.map(({ name }) => name);
  await row('Tile 5').click();
  await row('Tile 3').click({ modifiers: ['Shift'] });
  await row('Tile 8').click({ modifiers: ['ControlOrMeta'] });
  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('h');
  expect((await hidden()).sort()).toEqual([3, 4, 5, 8, 9].map((index) => `Tile ${index}`));

  await row('model.glb').click();
  await page.keyboard.press('h');
  expect((await scene.picture(32)).tones()).toEqual([[0, 0, 0]]);
});
