import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { exportBundle } from '../support/exports';
import { quad, sphere } from '../support/models';
import { displayP3, psdOf } from '../support/paintings';
import { distance, paintPng, Pixels, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes([1280, 720]);
const [RED, GREEN, BLUE, OCHRE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [201, 138, 47],
];
const page = () => scene.studio.page;
const button = (name: string) => page().getByRole('button', { name, exact: true });
const flat = (color: string) => ({ defaultLook: { shader: scene.write('flat.glsl', shaderOf(color)) } });
const snapshotNames = () => scene.studio.run(({ snapshots }) => snapshots.all.map(({ name }) => name));
const save = (askWhere = false) => scene.studio.run(({ files }, ask) => files.save(ask), askWhere);

async function wipeSides() {
  const screen = await scene.studio.screen();
  return [-40, 40].map((x) => screen.at(screen.width / 2 + x, screen.height / 2 - 40));
}

it('outlines a selection clear of its edge and its hull, and then leaves the picture alone', async () => {
  const { studio } = scene;
  const HULL = 10;
  await scene.show([{ geometry: sphere(96, 0.5) }], {
    defaultLook: { values: { OUTLINE: true, outlineWidth: HULL, outlineColor: '#0000ff' } },
  });
  const plain = await studio.screen();
  // Read in the task that draws it, since it does not stay.
  const png = await studio.run(({ engine, selection, viewport }) => {
    selection.select({ modelId: 'model' });
    viewport.drawNow();
    return engine.canvas.toDataURL().split(',')[1];
  });
  const outlined = Pixels.fromPng(Buffer.from(png, 'base64'));
  const { width, height } = outlined;
  const beyondHull = (x: number, y: number) =>
    Math.hypot(x + 0.5 - width / 2, y + 0.5 - height / 2) - height / 4 - HULL;
  // On black, nothing else is this warm.
  const line = outlined.where(([red, , blue]) => red > blue + 60).map(([x, y]) => beyondHull(x, y));
  expect(Math.min(...line)).toBeGreaterThan(4);
  expect(Math.max(...line)).toBeLessThan(8);
  expect(line.length).toBeGreaterThan(2 * Math.PI * (height / 4 + HULL));
  expect(outlined.count((color, x, y) => beyondHull(x, y) < 4 && distance(color, plain.at(x, y)) > 0)).toBe(0);

  await expect.poll(async () => (await studio.screen()).differenceFrom(plain)).toBe(0);
  expect(await studio.run(({ selection }) => selection.isHighlighted)).toBe(true);
});

it("keeps the viewport's own picture behind a contact sheet, and gives a snapshot no lighting of the sheet's", async () => {
  await scene.show([{ geometry: quad() }], flat('vec3(1, 0, 0)'));
  const canvasDraws = await scene.studio.run(async ({ contactSheet, engine: { engine }, snapshots, views }) => {
    const [real, lent] = [engine.draw, [] as boolean[]];
    engine.draw = (...args) => {
      lent.push(Boolean(views.filmed ?? views.preview));
      return real.apply(engine, args);
    };
    const making = contactSheet.make();
    while ((contactSheet.sheet?.progress ?? 0) < 0.6) await new Promise((later) => setTimeout(later));
    await Promise.all([snapshots.take(), making]);
    engine.draw = real;
    return lent;
  });
  expect(canvasDraws).not.toContain(true);
  await button('Close').click();
  const png = readdirSync(scene.path('scene.snapshots')).find((name) => name.endsWith('.png'));
  const snapshot = Pixels.fromPng(readFileSync(scene.path(`scene.snapshots/${png}`)));
  expect([snapshot.sample(0.02, 0.02), snapshot.sample()]).toEqual([[0, 0, 0], RED]);
});

it('draws all of the viewport that an opaque overlay or dialog does not cover', async () => {
  await scene.show([{ geometry: quad(8) }], flat('vec3(0, 1, 0)'));
  const box = (await scene.studio.viewport.boundingBox())!;
  const { y, height } = box;
  async function greensUnderCover(parent: string, from: number) {
    const place = `top: ${y + height * from}px; height: ${height * (0.3 - from)}px`;
    const cover = await page()
      .locator(parent)
      .evaluateHandle(
        (element, style) => element.appendChild(Object.assign(document.createElement('div'), { style })),
        `position: fixed; inset-inline: 0; ${place}; background: #000; will-change: transform`,
      );
    const screen = Pixels.fromPng(await page().screenshot({ clip: box }));
    await cover.evaluate((element) => element.remove());
    return [0.2, 0.5, 0.8].map((down) => screen.sample(0.05, down)[1]);
  }
  expect(await greensUnderCover('body', 0.1)).toEqual([0, 255, 255]);
  await page().keyboard.press('ControlOrMeta+e');
  // The shade lets 136 of 255 through.
  expect(distance(await greensUnderCover('.dialog-shade', 0), [0, 136, 136])).toBeLessThan(2);
  await page().keyboard.press('Escape');
});

it('keeps snapshots through Undo, reopening, Save As, a moved folder and a new name, and out of bundles', async () => {
  const { studio } = scene;
  await scene.show([{ geometry: quad(2) }], flat('vec3(1, 0, 0)'));
  await scene.change({ sun: { intensity: 3 } });
  await page().keyboard.press('k');
  await expect.poll(snapshotNames).toEqual(['Snapshot 1']);
  await page().keyboard.press('ControlOrMeta+z');
  await page().getByRole('tab', { name: 'Compare' }).click();
  await button('Snapshot 1').click();
  await page().getByLabel('Snapshot name').fill('Red <b>/..');
  await page().keyboard.press('Enter');
  await button('Close the drawer').click();
  expect(await studio.run(({ document }) => document.isUnsaved)).toBe(false);

  await scene.change({ defaultLook: { shader: scene.write('work/green.glsl', shaderOf('vec3(0, 1, 0)')) } });
  await studio.answerDialogs(scene.path('work/hero.celadon'));
  await save(true);
  await studio.open(scene.path('model.glb'));
  await expect.poll(snapshotNames).toEqual([]);
  await page().keyboard.press('k');
  await expect.poll(snapshotNames).toEqual(['Snapshot 1']);
  await studio.open(scene.path('scene.celadon'));
  await expect.poll(snapshotNames).toEqual(['Red <b>/..']);
  await studio.open(scene.path('model.glb'));
  await expect.poll(snapshotNames).toEqual(['Snapshot 1']);
  expect(readdirSync(scene.path()).filter((name) => name.endsWith('.snapshots'))).toEqual(['scene.snapshots']);

  renameSync(scene.path('work'), scene.path('moved'));
  renameSync(scene.path('moved/hero.celadon'), scene.path('moved/knight.celadon'));
  await studio.open(scene.path('moved/knight.celadon'));
  await expect.poll(snapshotNames).toEqual(['Red <b>/..']);
  await save();
  expect(readdirSync(scene.path('moved')).sort()).toEqual(['green.glsl', 'knight.celadon', 'knight.snapshots']);
  await studio.menu('Compare/Snapshots/Red <b>/..');
  await expect.poll(wipeSides).toEqual([RED, GREEN]);
  await studio.menu("Compare/Go Back to This Snapshot's Values");
  await expect.poll(wipeSides).toEqual([RED, RED]);
  expect((await studio.project).sun.intensity).toBe(3);
  await page().keyboard.press('ControlOrMeta+z');

  await studio.answerDialogs(scene.write('moved/secret.png', solidPng(OCHRE)));
  await studio.run(({ references }) => references.add());
  await exportBundle(studio, scene.path('look.celadon.zip'));
  const packed = Object.entries(unzipSync(readFileSync(scene.path('look.celadon.zip'))));
  expect(packed.map(([name, bytes]) => name + Buffer.from(bytes)).join()).not.toMatch(/snapshot|secret|Red <b>/i);

  await studio.answerPrompt('Delete');
  await studio.menu('Compare/Delete This Snapshot…');
  await expect.poll(() => readdirSync(scene.path('moved'))).not.toContain('knight.snapshots');
});

it('holds concept art beside the viewport, picks from it, wipes against it, and follows its file', async () => {
  const { studio } = scene;
  await scene.show([{ geometry: quad(4) }], flat('vec3(0, 1, 0)'));
  const halves = (right: number[]) => paintPng(64, 32, (x) => (x < 32 ? OCHRE : right));
  const art = scene.write('art/Héro 1.PNG', halves(BLUE));
  const whole = (await studio.viewport.boundingBox())!;
  await studio.drop([scene.write('torn.png', halves(BLUE).subarray(0, 60)), art], whole.x + 60, whole.y + 60);
  const image = page().getByRole('img', { name: 'Reference Héro 1.PNG' });
  const shown = async () => {
    const pixels = Pixels.fromPng(await image.screenshot());
    return [pixels.sample(0.25), pixels.sample(0.75)];
  };
  await expect.poll(shown).toEqual([OCHRE, BLUE]);
  expect(await studio.problems).toEqual([expect.stringMatching(/^torn.png: the PNG image is incomplete/)]);
  await button('Close the drawer').click();
  await studio.settle();
  const pane = (await image.boundingBox())!;
  expect((await studio.viewport.boundingBox())!.x).toBeGreaterThanOrEqual(pane.x + pane.width);

  await page().getByRole('tab', { name: 'Lighting' }).click();
  await button('Colour').first().click();
  await button('Pick from the reference image').click();
  await page().keyboard.press('Escape');
  await button('Pick from the reference image').click();
  await image.click({ position: { x: 30, y: pane.height / 2 } });
  await expect.poll(async () => (await studio.project).sun.color).toBe('#c98a2f');
  await page().keyboard.press('Escape');
  await button('Add this colour to the palette').click();
  expect((await studio.project).palette).toMatchObject([{ color: '#c98a2f' }]);

  // In Display P3, as a tablet saves it, this green is stored as 117, 251, 76.
  scene.write('art/Héro 1.PNG', await sharp(halves(GREEN)).withIccProfile('p3').png().toBuffer());
  await expect.poll(async () => distance((await shown())[1], GREEN)).toBeLessThan(8);
  // And this blue, saved by Photoshop, as 0, 0, 245.
  scene.write('art/Héro 1.PNG', psdOf({ width: 64, height: 32, at: () => [0, 0, 245], profile: await displayP3() }));
  await expect.poll(async () => distance((await shown())[1], BLUE)).toBeLessThan(3);
  scene.write('art/Héro 1.PNG', halves(RED));
  await expect.poll(shown).toEqual([OCHRE, RED]);

  await page().keyboard.press('Shift+W');
  await expect.poll(wipeSides).toEqual([OCHRE, GREEN]);
  const camera = await studio.run(({ viewport }) => viewport.camera);
  await page().mouse.move(whole.x + 200, whole.y + 100);
  await page().mouse.down();
  await page().mouse.move(whole.x + 100, whole.y + 100);
  await page().mouse.up();
  await expect.poll(wipeSides).toEqual([RED, GREEN]);
  expect(await studio.run(({ viewport }) => viewport.camera)).toEqual(camera);
  await page().mouse.wheel(0, -200);
  await expect.poll(() => studio.run(({ references }) => references.placement!.zoom)).toBeGreaterThan(0.8);

  await studio.answerDialogs(art);
  await studio.run(({ pictures }) => pictures.save({ width: 8, height: 8, transparent: false }));
  expect(readFileSync(art)).toEqual(halves(RED));
  await save();
  await studio.menu('File/New');
  await expect.poll(() => image.count()).toBe(0);
  rmSync(art);
  await studio.open(scene.path('scene.celadon'));
  await page().getByRole('tab', { name: 'Problems' }).click();
  await page().getByRole('list', { name: 'Problems' }).getByText('the file does not exist').waitFor();
  await studio.answerDialogs(scene.write('found.png', halves(BLUE)));
  await button('Relink…').click();
  await button('Close the drawer').click();
  await expect.poll(wipeSides).toEqual([BLUE, GREEN]);
});

it('searches every entry of the real menu, and runs one from the keyboard', async () => {
  const { studio } = scene;
  await scene.show([{ geometry: quad() }], {
    bookmarks: [{ name: 'Hero shot', camera: { position: [1, 2, 3], target: [0, 0, 0] } }],
  });
  const options = page().getByRole('listbox', { name: 'Commands' }).getByRole('option');
  const first = async () => (await options.first().innerText()).replace(/\s+/g, ' ').trim();
  async function search(text: string) {
    await page().keyboard.press('ControlOrMeta+k');
    await page().getByRole('combobox', { name: 'Search commands' }).waitFor();
    await page().keyboard.type(text);
  }

  await search('');
  await options.filter({ hasText: 'Open Recent' }).filter({ hasText: 'scene.celadon' }).first().waitFor();
  const inMenu = await studio.inMain(({ Menu }) => {
    const pending = Menu.getApplicationMenu()!.items.map((item) => ({ item, path: [] as string[] }));
    for (const { item, path } of pending)
      pending.push(...(item.submenu?.items ?? []).map((child) => ({ item: child, path: [...path, item.label] })));
    return pending
      .filter(({ item }) => item.type !== 'separator' && item.role !== 'appMenu' && !item.submenu?.items.length)
      .map(({ item, path }) =>
        [item.label.replace(/ {2}\(.*\)$/, '').replace(/^(\/.*)\/(.*)$/, '$2 in $1'), path.join(' › ')].join('|'),
      );
  });
  const inSearch = await options.evaluateAll((rows) =>
    rows.map((row) => ['.name', '.path'].map((part) => row.querySelector(part)!.textContent).join('|')),
  );
  expect(inSearch.sort()).toEqual(inMenu.sort());

  await page().keyboard.type('graph tidy');
  expect(await first()).toBe('Tidy Layout Graph Not available now L');
  await page().keyboard.press('Enter');
  await page().keyboard.press('ControlOrMeta+a');
  await page().keyboard.type('ortographic');
  expect([await first(), await options.first().getAttribute('aria-checked')]).toEqual([
    'Orthographic Camera O',
    'true',
  ]);
  await page().keyboard.press('Escape');
  await search('hero\n');
  await expect.poll(() => studio.run(({ viewport }) => viewport.camera.position)).toEqual([1, 2, 3]);

  // A native entry acts on the field that had the focus.
  const field = page().getByPlaceholder('Find by name');
  await field.fill('wood');
  await search('');
  expect(await first()).toMatch(/^Hero shot Camera/);
  await page().keyboard.type('edit select all\n');
  await expect.poll(() => page().evaluate(() => String(getSelection()))).toBe('wood');
  await field.fill('');

  await search('presets\n');
  const cutOff = (names: Element[]) =>
    names.filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 1).length;
  await page().getByText('character-catchlight').waitFor();
  expect(await page().locator('.tile .name').evaluateAll(cutOff)).toBe(0);
  await button('Close the drawer').click();

  await search('save pic\n');
  await page().getByRole('dialog', { name: 'Save picture' }).waitFor();
  await page().keyboard.press('Escape');
});
