// Walks through docs/tutorial.md with the pointer and keyboard, and takes its screenshots.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Studio } from '../support/studio';
import { saveImage } from './images';

const folder = mkdtempSync(join(tmpdir(), 'celadon-tutorial-'));
for (const name of ['traveller.glb', 'cottage.glb'])
  copyFileSync(resolve(import.meta.dirname, '../../assets/demo', name), join(folder, name));

const studio = await Studio.launch(join(folder, 'traveller.glb'), [1400, 880]);
const { page } = studio;
page.setDefaultTimeout(120_000);
const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
const material = (name: string) => page.getByLabel('Outliner').getByRole('button', { name, exact: true }).last();
const tab = (name: string) => page.getByRole('tab', { name }).click();
const status = (text: string) => page.getByRole('status').getByText(text).waitFor();

async function type(label: string, value: string) {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.type(`${value}\n`);
}

async function screenshot(number: number) {
  await page.mouse.move(700, 10);
  await studio.settle();
  await page.waitForFunction(() => window.stores.swatches.isSettled && !document.querySelector('[aria-busy=true]'));
  saveImage(`tutorial-${number}`, [await page.screenshot()]);
}

// 1. Open the character
await page.getByLabel('Clip', { exact: true }).selectOption('Idle');
await button('Pause').click();
await screenshot(1);

// 2. Add the building
await studio.answerDialogs(join(folder, 'cottage.glb'));
await studio.menu('Add/Model…');
await page.getByRole('heading', { name: 'Flat wall' }).waitFor();
await button('Background').click();
await tab('Object');
await type('Position X', '-2');
await type('Position Z', '-1.8');
await page.keyboard.press('a');

// 3. Choose a style, and make it yours
await tab('Styles');
await button('Apply the style anime').click();
await screenshot(2);
await button('Close the drawer').click();
await material('Cloth').click();
await material('Hair').click({ modifiers: ['ControlOrMeta'] });
await button('Colour').click();
await type('Hue', '265');
await button('Add to the palette').click();
await page.keyboard.type('Shade\n');
await page.getByText('Used by 2 materials').waitFor();
await screenshot(3);
await page.keyboard.press('Escape');

// 4. Light it
await page.keyboard.press('k');
await page.getByRole('slider', { name: 'Wipe' }).waitFor();
await tab('Lighting');
await button('Sunset').click();
await screenshot(4);
await page.keyboard.press('Shift+K');
await studio.answerDialogs(join(folder, 'hero.celadon'));
await page.keyboard.press('ControlOrMeta+s');
await status('Saved hero.celadon');

// 5. Export a turntable, short and small
await studio.menu('File/Export Video…');
await type('Seconds', '0.2');
await type('Width', '320');
await type('Height', '180');
await studio.answerDialogs(join(folder, 'hero.mp4'));
await button('Export…').click();
await status('Saved hero.mp4');

// 6. Take it to Godot
await studio.answerDialogs(join(folder, 'game'));
await studio.menu('File/Export to Godot…');
await page.getByRole('checkbox', { name: 'Keep in step' }).check();
await button('Export').click();
await page.getByText('Godot is in step').waitFor();

const made = ['hero.snapshots', 'hero.mp4', 'game/project.godot', 'game/scene.tscn'];
assert.deepEqual(
  made.filter((name) => !existsSync(join(folder, name))),
  [],
);
assert.deepEqual([...(await studio.problems), ...studio.pageErrors], []);
await studio.close();
rmSync(folder, { recursive: true });
