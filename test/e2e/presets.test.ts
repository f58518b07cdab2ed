import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { celadon, readPicture } from '../support/command-line';
import { quad, sphere, writeModel, type MeshSpec } from '../support/models';
import { distance, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { presetText, shaderOf } from '../support/workspace';

const scene = useScenes([1280, 800]);
const PAIR: MeshSpec[] = ['Left', 'Right'].map((name, index) => ({
  name,
  geometry: quad(1, 2),
  position: [index - 0.5, 0, 0],
  material: { name: `${name} paint`, color: [0, 0, 1, 1] },
}));

const button = (name: string | RegExp) => scene.studio.page.getByRole('button', { name, exact: true });
const halves = async () => {
  const picture = await scene.studio.capture(32);
  return [picture.sample(0.25), picture.sample(0.75)];
};
const mixer = (more = '') =>
  scene.write(
    'mixer.glsl',
    shaderOf(
      'vec3(red, green, s.albedo.b)',
      `uniform float red; // @param range=0..1\nuniform float green; // @param range=0..1\n${more}`,
    ),
  );

async function showBrowser(meshes = PAIR, project = {}) {
  await scene.show(meshes, project);
  await scene.studio.page.getByRole('tab', { name: 'Presets' }).click();
}

async function act(preset: string, action: string) {
  await button(`Actions for ${preset}`).click();
  await scene.studio.page.getByRole('menuitem', { name: action }).click();
  // The menu may have covered another preset, which the pointer would now preview.
  await scene.studio.page.mouse.move(0, 0);
  await scene.studio.run(({ presets }) => presets.preview());
}

async function savePreset(name: string) {
  await scene.studio.menu('Look/Save as Preset…');
  await scene.studio.page.getByLabel('Preset name').fill(name);
  await scene.studio.page.getByLabel('Keep in').selectOption('project');
  await button('Save').click();
  await expect.poll(() => scene.studio.status).toBe(`Saved the preset ${name}`);
}

it('ships at least twelve that look different on one colour, each with a thumbnail', async () => {
  await showBrowser([{ geometry: sphere(48), material: { color: [0.6, 0.4, 0.3, 1] } }], {
    sun: { direction: [-0.7, 0.5, 0.5] },
    environment: { ambientIntensity: 0.2 },
  });
  const names = readdirSync(new URL('../../assets/presets', import.meta.url)).map((file) =>
    file.replace('.preset.json', ''),
  );
  expect(names).toEqual(
    expect.arrayContaining([
      'skin',
      'hair',
      'cloth',
      'wood',
      'metal',
      'stone',
      'foliage',
      'glass',
      'comic-ink',
      'window',
    ]),
  );
  await expect.poll(() => scene.studio.page.locator('.tile canvas').count(), { timeout: 90_000 }).toBe(names.length);

  const pictures = [];
  for (const name of names) {
    await button(`Apply ${name}`).click();
    // Those for one part of a character need that part, which a ball lacks.
    if (!/^(character-|face$)/.test(name)) pictures.push({ name, picture: await scene.picture(64) });
    const unknown = await scene.studio.run(({ engine, selection: { material } }) => {
      const known = engine.shader('material', material.look.shader).parameters.map((parameter: any) => parameter.name);
      return Object.keys({ ...material.look.values, ...material.look.backgroundValues }).filter(
        (key) => !known.includes(key),
      );
    });
    expect(unknown, name).toEqual([]);
  }
  expect(pictures.length).toBeGreaterThanOrEqual(12);
  for (const [index, { name, picture }] of pictures.entries()) {
    for (const other of pictures.slice(index + 1))
      expect(picture.differenceFrom(other.picture, 8), `${name} and ${other.name}`).toBeGreaterThan(0.1);
  }
});

it('previews on hover, applies by click or drag, and keeps the base colour', async () => {
  const { page } = scene.studio;
  scene.write(
    'presets/hot.preset.json',
    presetText({ shader: mixer(), values: { red: 1 }, inputs: { baseColor: '#000000' } }),
  );
  await showBrowser(PAIR, { defaultLook: { shader: 'mixer.glsl' } });
  await page.getByLabel('Search presets').fill('hot');
  await button('Apply hot').hover();
  await expect.poll(halves).toEqual([
    [255, 0, 255],
    [0, 0, 255],
  ]);
  await scene.studio.viewport.hover();
  await expect.poll(halves).toEqual([
    [0, 0, 255],
    [0, 0, 255],
  ]);
  expect(await scene.studio.run(({ document }) => document.isUnsaved)).toBe(false);

  const { width, height } = (await scene.studio.viewport.boundingBox())!;
  await button('Apply hot').dragTo(scene.studio.viewport, {
    targetPosition: { x: width / 2 + height / 4, y: height / 2 },
  });
  await expect.poll(halves).toEqual([
    [0, 0, 255],
    [255, 0, 255],
  ]);
  await page.getByLabel('With colour and maps').check();
  await button('Apply hot').click();
  expect(await halves()).toEqual([
    [255, 0, 0],
    [255, 0, 255],
  ]);
  await page.getByLabel('With colour and maps').uncheck();
  await page.getByLabel('Search presets').fill('');
});

it('is no longer named as the look of a material that was given another shader', async () => {
  await showBrowser();
  await button('Apply clay').click();
  await expect.poll(() => button('Left paint').textContent()).toMatch(/clay$/);
  await scene.studio.page.getByLabel('Shader', { exact: true }).selectOption('unlit');
  await expect.poll(() => button('Left paint').textContent()).toMatch(/unlit$/);
  expect(await scene.studio.page.locator('.tile.worn').count()).toBe(0);
});

it('brings back every parameter of both roles after a save and a reset', async () => {
  const { studio } = scene;
  const image = scene.write('image.png', solidPng([200, 100, 50]));
  await showBrowser([{ geometry: sphere(32) }], { sun: { direction: [1, 1, 0.3] }, environment: { panorama: image } });
  const [values, backgroundValues] = await studio.run(({ engine }, file) => {
    const { parameters } = engine.shader('material', 'toon');
    return [0.37, 0.61].map((share, isBackground) =>
      Object.fromEntries(
        parameters
          .filter(({ backgroundDefault, global }: any) => !global && (!isBackground || backgroundDefault !== undefined))
          .map(({ name, kind, range, options, default: usual }: any) => {
            const stops = [
              { position: 0, color: '#223344' },
              { position: share, color: '#ffeedd' },
            ];
            const byKind: any = {
              keyword: !usual,
              color: '#a1b2c3',
              enum: options?.[1],
              ramp: { blend: 'smooth', stops },
            };
            return [name, range ? range[0] + share * (range[1] - range[0]) : (byKind[kind] ?? { file })];
          }),
      ),
    );
  }, image);
  await scene.change({ defaultLook: { values, backgroundValues } });
  const tuned = await scene.picture(96);

  await savePreset('all of it');
  await studio.menu('Look/Reset All Values');
  await expect.poll(async () => (await scene.picture(96)).differenceFrom(tuned)).toBeGreaterThan(0.3);
  await button('Apply all of it').click();
  const [restored] = (await studio.project).models[0].materials;
  expect([restored.values, restored.backgroundValues]).toEqual([values, backgroundValues]);
  expect((await scene.picture(96)).differenceFrom(tuned, 0)).toBe(0);
  expect(readFileSync(scene.path('presets/all of it.preset.json'), 'utf8')).toContain('"file": "../image.png"');
});

it('draws an old preset the same after its shader gains effects and renames a parameter', async () => {
  await showBrowser(PAIR, { defaultLook: { shader: mixer(), values: { red: 1 } } });
  await savePreset('old');
  const gains =
    '#pragma keyword GLOW default=on\nuniform float fog; // @param default=0.5 before=0\n#ifdef GLOW\n#define EXTRA 0.5\n#else\n#define EXTRA 0.0\n#endif';
  scene.write(
    'mixer.glsl',
    shaderOf(
      'vec3(heat, green + fog + EXTRA, s.albedo.b)',
      `uniform float heat; // @param was=red\nuniform float green; // @param default=1\n${gains}`,
    ),
  );
  await expect.poll(async () => (await halves())[1]).toEqual([255, 255, 255]);
  await expect
    .poll(() => scene.studio.run(({ presets }) => presets.find('project:old').preset.values.GLOW))
    .toBe(false);
  await act('old', 'Apply to All Materials');
  expect(await halves()).toEqual([
    [255, 0, 255],
    [255, 0, 255],
  ]);
});

it('marks and reverts what differs, and carries an update to the other materials', async () => {
  const { studio } = scene;
  scene.write('presets/base.preset.json', presetText({ shader: mixer(), values: { red: 0, green: 0 } }));
  await showBrowser();
  await act('base', 'Apply to All Materials');
  const type = async (name: string, value: string) => {
    await studio.page.getByRole('slider', { name, exact: true }).click();
    await studio.page.keyboard.type(`${value}\n`);
  };
  await type('Green', '1');
  expect(await button(/^Reset /).all()).toHaveLength(1);
  await button('Reset Green').click();
  expect([await button(/^Reset /).count(), await halves()]).toEqual([
    0,
    [
      [0, 0, 255],
      [0, 0, 255],
    ],
  ]);

  // The right one has its own green, which an update must keep.
  await scene.change({ models: { 0: { materials: { 1: { values: { green: 0.216 } } } } } });
  await type('Red', '1');
  await type('Green', '1');
  const steps = () => studio.run(({ document }) => document.past.length);
  const before = await steps();
  await studio.answerPrompt('Update Them Too');
  await act('base', 'Update from the Selected Material…');
  await expect.poll(halves).toEqual([
    [255, 255, 255],
    [255, 128, 255],
  ]);
  expect(JSON.parse(readFileSync(scene.path('presets/base.preset.json'), 'utf8')).values).toEqual({ green: 1, red: 1 });
  expect(await steps()).toBe(before + 1);
});

it('duplicates, renames and deletes files, and follows the folder', async () => {
  const { studio } = scene;
  await showBrowser();
  await studio.run(({ presets }) => presets.refresh());
  scene.write('presets/oak.PRESET.json', `\ufeff${presetText({ shader: 'cel' })}\r\n`);
  await act('oak', 'Duplicate');
  await act('oak copy', 'Rename');
  await studio.page.getByLabel('Preset name').fill('ash');
  await studio.page.keyboard.press('Enter');
  await expect.poll(() => existsSync(scene.path('presets/ash.preset.json'))).toBe(true);
  await studio.answerPrompt('Delete');
  await act('oak', 'Delete…');
  await expect.poll(() => readdirSync(scene.path('presets'))).toEqual(['ash.preset.json']);

  await act('ash', 'Rename');
  await studio.page.getByLabel('Preset name').fill('../out');
  await studio.page.keyboard.press('Enter');
  await expect.poll(() => studio.problems).toEqual([expect.stringContaining("a preset's name is its file's name")]);
});

it('names and skips a damaged or newer preset, and leaves it untouched', async () => {
  const files = {
    'cut.preset.json': '{"format": "cel',
    'newer.preset.json': '{"format": "celadon-preset", "version": 9}',
  };
  for (const [name, text] of Object.entries(files)) scene.write(`presets/${name}`, text);
  await scene.show(PAIR);
  await scene.studio.page.getByRole('tab', { name: 'Problems' }).click();
  await expect
    .poll(() => scene.studio.page.getByRole('list', { name: 'Problems' }).innerText())
    .toMatch(/cut.preset.json.* not valid JSON[^]*newer.preset.json saved by a newer Celadon/);

  await scene.studio.menu('Look/Save as Preset…');
  await scene.studio.page.getByLabel('Preset name').fill('newer');
  await scene.studio.page.getByLabel('Keep in').selectOption('project');
  await button('Save').click();
  await expect.poll(() => scene.studio.page.getByRole('alert').innerText()).toContain('exists');
  await button('Cancel').click();
  for (const [name, text] of Object.entries(files))
    expect(readFileSync(scene.path(`presets/${name}`), 'utf8')).toBe(text);
});

describe('on the command line', () => {
  it('render takes a preset, and compare fails once the look has drifted', async () => {
    const run = (line: string) => celadon(scene.path(), ...line.split(' '));
    await writeModel(scene.path('pair.glb'), PAIR);
    scene.write('presets/hot.preset.json', presetText({ shader: mixer(), values: { red: 1 } }));
    const render = 'render pair.glb --size 40x40 --camera 0,0,1 --preset hot -o';
    await Promise.all([
      run(`${render} a.png`),
      run(`${render} b.png --set green=0.001`),
      run(`${render} c.png --set green=0.02`),
    ]);
    expect(distance(readPicture(scene.path('a.png')).sample(0.3), [255, 0, 255])).toBe(0);
    expect(await run('compare a.png b.png')).toEqual({
      code: 0,
      stdout: 'same: 0.000% of pixels differ by more than 5/255 (most: 3/255)\n',
      stderr: '',
    });
    expect(await run('compare a.png c.png -o diff.png')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^drifted: 100.000%/),
    });
    expect(readPicture(scene.path('diff.png')).sample()).toEqual([228, 0, 0]);
    expect(await run('render pair.glb --preset hott -o a.png')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('There are: hot, '),
    });
  });
});
