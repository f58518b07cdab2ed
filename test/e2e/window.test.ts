import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readPicture } from '../support/command-line';
import { quad, sphere, writeModel, type MeshSpec } from '../support/models';
import { distance, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes([1280, 800]);
const PAIR: MeshSpec[] = [
  { name: 'Left', geometry: sphere(32, 0.4), position: [-0.5, 0, 0], material: { name: 'Red', color: [1, 0, 0, 1] } },
  { name: 'Right', geometry: sphere(32, 0.4), position: [0.5, 0, 0], material: { name: 'Green', color: [0, 1, 0, 1] } },
];

/** A point of the viewport, in window coordinates, from its centre in shares of its height. */
async function pointAt(across: number, down = 0): Promise<[number, number]> {
  const { x, y, width, height } = (await scene.studio.viewport.boundingBox())!;
  return [x + width / 2 + across * height, y + height / 2 + down * height];
}

async function dragBy([x, y]: number[], dx: number, dy: number, button: 'left' | 'right' = 'left') {
  const { mouse } = scene.studio.page;
  await mouse.move(x, y);
  await mouse.down({ button });
  await mouse.move(x + dx, y + dy, { steps: 3 });
  await mouse.up({ button });
  await scene.studio.settle();
}

async function centreOf(label: string) {
  const { x, y, width, height } = (await scene.studio.page.getByLabel(label, { exact: true }).boundingBox())!;
  return [x + width / 2, y + height / 2];
}

const camera = () => scene.studio.run(({ viewport }) => viewport.camera);

describe('the viewport', () => {
  it('selects by click, frames, orbits, pans and zooms, without editing the document', async () => {
    const { page } = scene.studio;
    await scene.show(PAIR);
    await page.mouse.click(...(await pointAt(0.25)));
    await expect.poll(() => page.getByRole('heading', { level: 2 }).textContent()).toBe('Green');
    await page.keyboard.press('f');
    expect(distance((await camera()).target, [0.5, 0, 0])).toBeLessThan(0.01);

    const reach = ({ position, target }: any) =>
      Math.hypot(...position.map((part: number, axis: number) => part - target[axis]));
    const framed = await camera();
    await dragBy(await pointAt(0), 60, 0);
    const orbited = await camera();
    expect(orbited.position[0]).toBeLessThan(framed.position[0] - 1);
    expect(reach(orbited)).toBeCloseTo(reach(framed));
    await dragBy(await pointAt(0), 0, 50, 'right');
    expect((await camera()).target[1]).toBeGreaterThan(0.01);
    await page.mouse.wheel(0, -300);
    await expect.poll(async () => reach(await camera())).toBeLessThan(reach(framed) * 0.9);
    await page.keyboard.press('o');
    expect((await camera()).orthographic).toBe(false);
    expect(await scene.studio.run(({ document }) => document.isUnsaved)).toBe(false);
  });

  it('turns the main light by dragging, as one undo step', async () => {
    await scene.show(PAIR);
    await scene.studio.page.keyboard.down('Shift');
    await dragBy(await pointAt(0), 80, -40);
    await scene.studio.page.keyboard.up('Shift');
    expect((await scene.studio.project).sun.direction.map(Math.sign)).toEqual([1, 1, 1]);
    await scene.studio.page.keyboard.press('ControlOrMeta+z');
    expect((await scene.studio.project).sun.direction).toEqual([0, 0, 1]);
  });

  it('adds a light, moves it along an axis with its gizmo, colours it and removes it', async () => {
    const { studio } = scene;
    await scene.show(PAIR, { sun: { intensity: 0 } });
    await studio.menu('Add/Point Light');
    const light = async () => (await studio.project).lights[0];
    await expect.poll(light).toBeDefined();
    const [x, y, z] = (await light()).position;
    const { height } = (await studio.viewport.boundingBox())!;
    await dragBy(await centreOf('Move along X'), -height / 4, 30);
    expect(distance((await light()).position, [x - 0.5, y, z])).toBeLessThan(0.01);

    await studio.page
      .getByRole('region', { name: 'Selected light' })
      .getByRole('button', { name: 'Colour', exact: true })
      .click();
    await studio.page.getByLabel('Hex').fill('00ff00');
    await studio.page.keyboard.press('Enter');
    await studio.page.keyboard.press('Escape');
    const lit = await studio.capture(64);
    expect([lit.count(([red]) => red > 0), lit.count(([, green]) => green > 200) > 100]).toEqual([0, true]);

    // From far out of the picture, whose height is two units, it comes to where its icon is dropped.
    await studio.run(({ sceneEdits }) => sceneEdits.editLight('point', { position: [50, 0, 0] }));
    const [icon, middle] = [await centreOf('Move Point'), await pointAt(0)];
    await dragBy(icon, middle[0] - icon[0] + height / 4, 0);
    expect(distance((await light()).position, [0.5, 0, 0])).toBeLessThan(0.01);
    const widthOf = async (label: RegExp) => (await studio.page.getByLabel(label).first().boundingBox())!.width;
    expect(await widthOf(/^Position/)).toBeGreaterThan(50);
    await studio.page.getByRole('button', { name: 'Remove this light' }).click();
    expect(await light()).toBeUndefined();
  });

  it('opens a dropped model, and takes a dropped image as its albedo', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    const drop = async (file: string) => studio.drop([file], ...(await pointAt(0)));
    await drop(await writeModel(scene.path('dropped.glb'), [{ geometry: quad() }]));
    await expect.poll(() => studio.status).toBe('Opened dropped.glb');
    await drop(scene.write('blue.png', solidPng([0, 0, 255])));
    await expect
      .poll(async () => (await studio.capture(32)).sample().map((channel) => channel > 200))
      .toEqual([false, false, true]);
    const recent = await studio.inMain(
      ({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById('recent')!.submenu!.items[0].label,
    );
    expect(recent).toBe(scene.path('dropped.glb'));
  });
});

describe('editing', () => {
  it('saves an edited ramp stop, and asks before unsaved work is dropped', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    await studio.page.getByRole('tab', { name: 'Material' }).click();
    await dragBy(await centreOf('Ramp stop 3'), 600, 0);
    await studio.takePrompts();
    await studio.answerPrompt('Cancel');
    await studio.menu('File/New');
    await studio.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    const asked: string[] = [];
    await expect.poll(async () => asked.push(...(await studio.takePrompts()))).toBe(2);
    expect((await studio.project).models[0].materials).toHaveLength(1);

    await studio.answerPrompt('Save');
    await studio.menu('File/New');
    await expect.poll(async () => (await studio.project).models[0].shape).toBe('sphere');
    expect(
      JSON.parse(readFileSync(scene.path('scene.celadon'), 'utf8')).models[0].materials[0].values.ramp.stops[2]
        .position,
    ).toBe(1);
  });

  it('writes a new shader, watches it, and gives its parameters controls', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    await studio.answerDialogs(scene.path('mine.glsl'));
    await studio.menu('Look/New Shader…');
    await studio.page.getByRole('slider', { name: 'Shadow edge' }).waitFor();
    scene.write('mine.glsl', shaderOf('vec3(0, 0, glowAmount)', 'uniform float glowAmount;'));
    await studio.page.getByRole('spinbutton', { name: 'Glow amount' }).click();
    await studio.page.keyboard.type('1\n');
    expect((await scene.picture(32)).sample(0.25)).toEqual([0, 0, 255]);
  });

  it('adds, orders and switches post effects in their panel', async () => {
    const { page } = scene.studio;
    await scene.show(PAIR);
    await page.getByRole('tab', { name: 'Post' }).click();
    for (const name of ['Outline', 'Posterize']) {
      await page.getByRole('button', { name: 'Add effect' }).click();
      await page.getByRole('menuitem', { name }).click();
    }
    await page.getByRole('button', { name: 'Move Posterize up' }).click();
    await page.getByLabel('Enable Outline').uncheck();
    const stack = (await scene.studio.project).post.map(({ shader, enabled }) => `${shader} ${enabled}`);
    expect(stack).toEqual(['posterize true', 'outline false', 'antialias true']);
  });
});

describe('views', () => {
  it('leave the document and its history alone, and compile nothing the second time', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    const state = () => studio.run(({ document }) => [document.project, document.past.length, document.isUnsaved]);
    const before = await state();
    const tour = async () => {
      for (const key of ['1', '2', '3', '4', '5', '6', '7', '8', '9', 's', 'r', 'v', 'i']) {
        await studio.page.keyboard.press(key);
        await studio.settle();
        expect(await studio.page.getByLabel('Legend').locator('.entries > *').count()).toBeGreaterThan(1);
      }
      await studio.menu('View/Published Values/Halo');
      await studio.settle();
      await studio.page.keyboard.press('0');
      await studio.settle();
      return (await studio.glCalls).links;
    };
    expect(await tour()).toBe(await tour());
    expect(await state()).toEqual(before);
  });

  it("list a user's file, reload it, and survive its errors", async () => {
    const { studio } = scene;
    const view = (color: string) => shaderOf(color, '#pragma view label="My view"\n');
    await scene.show(PAIR);
    const shaded = await scene.picture(32);
    await studio.answerDialogs(scene.write('mine.glsl', view('oops')));
    await studio.menu('View/Use a View File…');
    await expect.poll(() => studio.problems).toEqual(["mine.glsl:3: 'oops': undeclared identifier"]);
    expect((await studio.capture(32)).differenceFrom(shaded)).toBe(0);

    scene.write('mine.glsl', view('vec3(0, 0, 1)'));
    await expect.poll(async () => (await studio.capture(32)).sample(0.25)).toEqual([0, 0, 255]);
    await studio.menu('View/My view');
    await expect.poll(async () => (await studio.capture(32)).differenceFrom(shaded)).toBe(0);
  });

  it('wipe against the shaded picture, with the probe and statistics on top', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    for (const key of ['3', 'w', 'p', 't']) await studio.page.keyboard.press(key);
    await studio.settle();
    const strongest = async () => {
      const screen = await studio.screen();
      return [-0.25, 0.25]
        .map((across) => screen.at(screen.width / 2 + across * screen.height, screen.height / 2))
        .map((color) => color.indexOf(Math.max(...color)));
    };
    expect(await strongest()).toEqual([0, 2]);
    await dragBy(await centreOf('Wipe'), 300, 0);
    expect(await strongest()).toEqual([0, 1]);

    await studio.page.mouse.move(...(await pointAt(-0.25)));
    await expect
      .poll(() => studio.page.getByRole('region', { name: 'Probe' }).innerText())
      .toMatch(/Left Red[^]*N·L\s+1\.000[^]*halo\s+0\.000/);
    // Two spheres of 960 triangles in each of two pictures, and the last pass.
    expect(await studio.page.locator('dl').innerText()).toMatch(/Draws\s+5\s+Triangles\s+3,841/);
    for (const key of ['0', 'w', 'p', 't']) await studio.page.keyboard.press(key);
  });

  it('save a picture at any size with a transparent background, and copy one', async () => {
    const { studio } = scene;
    await scene.show(PAIR);
    await studio.answerDialogs(scene.path('shot.png'));
    await studio.menu('File/Save Picture…');
    for (const [name, size] of [
      ['Width', '300'],
      ['Height', '200'],
    ]) {
      await studio.page.getByRole('slider', { name }).click();
      await studio.page.keyboard.type(`${size}\n`);
    }
    await studio.page.getByRole('checkbox', { name: 'Transparent background' }).check();
    await studio.page.getByRole('button', { name: 'Save…' }).click();
    await expect.poll(() => studio.status).toBe('Saved shot.png');
    const shot = readPicture(scene.path('shot.png'));
    expect([shot.width, shot.height, shot.alphaAt(150, 100), shot.alphaAt(100, 100)]).toEqual([300, 200, 0, 255]);

    await studio.menu('File/Copy Picture');
    await expect.poll(() => studio.status).toMatch(/^Copied a/);
  });
});
