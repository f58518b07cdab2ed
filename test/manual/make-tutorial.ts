// Walks through docs/tutorial.md with the pointer and keyboard, and takes its screenshots. Needs ../shared/corpus.
import { join, resolve } from 'node:path';
import { Studio } from '../support/studio';
import { saveImage } from './images';

const models = resolve(import.meta.dirname, '../../../shared/corpus/models/stylised');
const studio = await Studio.launch(join(models, 'Knight.glb'), [1400, 880]);
const { page } = studio;
const button = (name: string) => page.getByRole('button', { name, exact: true });
const tab = (name: string) => page.getByRole('tab', { name }).click();

async function select(...names: string[]) {
  for (const [index, name] of names.entries())
    await button(name)
      .first()
      .click({ modifiers: index ? ['ControlOrMeta'] : [] });
}

async function type(label: string, value: string) {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.type(`${value}\n`);
}

async function dress(name: string, preset: string, ...objects: string[]) {
  await select(...objects);
  await page.keyboard.press('ControlOrMeta+d');
  await button('Rename the material').click();
  await page.getByLabel('Material name').fill(name);
  await page.keyboard.press('Enter');
  await button(`Apply ${preset}`).click();
}

async function screenshot(step: number) {
  await page.mouse.move(700, 10);
  await studio.settle();
  saveImage(`tutorial-${step}`, [await page.screenshot()]);
}

await select('1H_Sword_Offhand', 'Rectangle_Shield', 'Round_Shield', 'Spike_Shield', '2H_Sword');
await page.keyboard.press('Delete');
await page.getByLabel('Clip', { exact: true }).selectOption('Idle');
await button('Pause').click();
await button('Frame all').click();
await screenshot(1);

await tab('Presets');
await select('knight_texture');
await button('Apply metal').click();
await dress('Face', 'skin', 'Knight_Head');
await dress('Cape', 'cloth', 'Knight_Cape');
await select('Knight.glb');
await page.getByRole('checkbox', { name: 'Outline' }).check();
await page.waitForFunction(() => !document.querySelector('.tile:not(:has(canvas))'), null, { timeout: 90_000 });
await screenshot(2);

await button('Close the drawer').click();
await studio.answerDialogs(join(models, 'tavern/building_tavern_blue.gltf'));
await studio.menu('Add/Model…');
await button('Background').waitFor();
await page.getByRole('heading', { name: 'hexagons_medieval' }).waitFor();
await button('Background').click();
await tab('Object');
await type('Scale', '4');
await type('Position X', '-2.4');
await type('Position Z', '-3');
await button('Frame all').click();
await tab('Lighting');
await button('Noon').click();
await page.keyboard.press('k');
await page.getByRole('slider', { name: 'Wipe' }).waitFor();
await button('Sunset').click();
await screenshot(3);
await studio.close();
