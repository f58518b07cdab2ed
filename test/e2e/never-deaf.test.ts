import { existsSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { readPicture, startCeladon } from '../support/command-line';
import { quad, writeModel } from '../support/models';
import { decode, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { presetText, shaderOf } from '../support/workspace';

const scene = useScenes();
const red = async () => (await scene.studio.capture(16)).sample()[0];
const saveRed = (name: string, level: number) => scene.write(name, shaderOf(`vec3(${decode(level)}, 0, 0)`));

async function expectEachSaveToShow(name: string) {
  for (const level of [60, 120, 180]) {
    saveRed(name, level);
    await expect.poll(red).toBe(level);
  }
}

it.each([
  ['deleted', () => rmSync(scene.path('art'), { recursive: true })],
  ['renamed', () => renameSync(scene.path('art'), scene.path(`old ${Math.random()}`))],
])('shows every save after a watched folder was %s and has returned, twice', async (_, remove) => {
  saveRed('art/shaders/look.glsl', 10);
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'art/shaders/look.glsl' } });
  for (let round = 0; round < 2; round++) {
    remove();
    await expect.poll(() => scene.studio.problems).toEqual(['look.glsl: the file does not exist']);
    await expectEachSaveToShow('art/shaders/look.glsl');
  }
  expect(await scene.studio.problems).toEqual([]);
});

// As on a network drive, the folder that is watched hears nothing of these saves.
it('shows saves of which the system gives no notice', async () => {
  mkdirSync(scene.path('server'));
  linkSync(saveRed('look.glsl', 10), scene.path('server/look.glsl'));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'look.glsl' } });
  await expectEachSaveToShow('server/look.glsl');
});

it('follows a linked folder to its new target', async () => {
  saveRed('v1/look.glsl', 10);
  saveRed('v2/look.glsl', 20);
  symlinkSync(scene.path('v1'), scene.path('latest'));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'latest/look.glsl' } });
  symlinkSync(scene.path('v2'), scene.path('next'));
  renameSync(scene.path('next'), scene.path('latest'));
  await expect.poll(red).toBe(20);
  await expectEachSaveToShow('v2/look.glsl');
});

it('reloads the textures of a model that was opened twice in a row, and exports them', async () => {
  const model = await writeModel(scene.path('hero.gltf'), [
    { geometry: quad(), material: { albedo: solidPng([255, 0, 0]) } },
  ]);
  await scene.studio.open(model);
  await scene.studio.open(model);
  scene.write('albedo.png', solidPng([0, 255, 0]));
  await expect.poll(red).toBeLessThan(60);
  await scene.studio.answerDialogs(scene.path('a.celadon.zip'));
  await scene.studio.menu('File/Export Look as Bundle…');
  await scene.studio.page.getByRole('button', { name: 'Export…', exact: true }).click({ timeout: 60_000 });
  await expect.poll(() => scene.studio.status).toBe('Exported a.celadon.zip');
});

it("finds a model's missing image when it arrives in any place that is searched", async () => {
  await scene.show(
    [{ geometry: quad(), material: { albedo: solidPng([9, 0, 0]) } }],
    { defaultLook: { shader: scene.write('look.glsl', shaderOf('s.albedo')) } },
    'hero.gltf',
  );
  rmSync(scene.path('albedo.png'));
  await expect.poll(() => scene.studio.problems).toEqual(['albedo.png: the file does not exist']);
  scene.write('textures/Albedo.PNG', solidPng([200, 0, 0]));
  await expect.poll(red).toBe(200);
  expect(await scene.studio.problems).toEqual([]);
});

it('render --watch follows a look and its presets, also after a bad save', async () => {
  const preset = (name: string, level: number) =>
    scene.write(
      `presets/${name}.preset.json`,
      presetText({ shader: '../look.glsl', values: { level: decode(level) } }),
    );
  const look = (name: string) => {
    const materials = [
      { model: 'model.glb', name: 'Mesh 0', preset: `presets/${name}.preset.json`, role: 'foreground' },
    ];
    scene.write('a.look.json', JSON.stringify({ format: 'celadon-look', version: 1, materials, objects: [] }));
  };
  scene.write('look.glsl', shaderOf('vec3(level)', 'uniform float level;'));
  await writeModel(scene.path('model.glb'), [{ geometry: quad() }]);
  preset('a', 50);
  look('a');
  const { child, output, closed } = startCeladon(
    scene.path(),
    'render model.glb --look a.look.json --size 16x16 -o out.png --watch'.split(' '),
  );
  onTestFinished(async () => void (child.kill(), await closed));
  const written = () => existsSync(scene.path('out.png')) && readPicture(scene.path('out.png')).sample()[0];

  await expect.poll(written, { timeout: 60_000 }).toBe(50);
  preset('a', 100);
  await expect.poll(written).toBe(100);
  look('b');
  await expect.poll(() => output.stderr).toContain('b.preset.json: error: the file does not exist');
  preset('b', 150);
  await expect.poll(written).toBe(150);
});
