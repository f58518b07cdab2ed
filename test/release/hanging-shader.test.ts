import { existsSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { celadon } from '../support/command-line';
import { quad, writeModel } from '../support/models';
import { Studio } from '../support/studio';
import { projectText, shaderOf, useFolder } from '../support/workspace';

// Mesa's software renderer ends any loop after 65,535 turns, which still takes it minutes over a whole picture.
const endless = (color: string) => `
uniform float limit; // @param default=2
vec4 shade(Surface s) {
  vec3 wave = s.position;
  while (abs(wave.x) < limit) wave = ${'sin(1.0 + '.repeat(12)}wave.yzx${')'.repeat(12)};
  return vec4(${color} + wave * 1e-6, 1);
}`;
const HUNG = /^look.glsl: the GPU never finished with this shader/;

const folder = useFolder();
const shown = async (studio: Studio) => (await studio.screen()).sample();

async function writeScene(shader: string, values = {}) {
  await writeModel(folder.path('model.glb'), [{ geometry: quad() }]);
  folder.write('look.glsl', shader);
  const scene = { models: [{ id: 'a', file: 'model.glb' }], defaultLook: { shader: 'look.glsl', values } };
  folder.write('scene.celadon', projectText(scene));
}

async function launch() {
  const studio = await Studio.launch(folder.path('scene.celadon'), [900, 560], { home: folder.path('home') });
  onTestFinished(() => studio.close());
  return studio;
}

it('sets aside a saved shader that hangs, keeps the edits, and draws the next save', async () => {
  await writeScene(shaderOf('vec3(1, 0, 0)'));
  const studio = await launch();
  await studio.run(({ document }) => document.edit(({ sun }: any) => (sun.intensity = 3)));
  const project = await studio.project;
  folder.write('look.glsl', endless('vec3(0, 0, 1)'));
  await expect.poll(() => studio.problems).toEqual([expect.stringMatching(HUNG)]);
  expect(await studio.project).toEqual(project);

  folder.write('look.glsl', shaderOf('vec3(0, 1, 0)'));
  await expect.poll(() => shown(studio)).toEqual([0, 255, 0]);
  expect(await studio.problems).toEqual([]);
});

it('survives a value that makes a shader hang, and tries again when asked', async () => {
  await writeScene(endless('vec3(0, 0, 1)'), { limit: 0 });
  const studio = await launch();
  await studio.run(({ document }) => document.edit(({ defaultLook }: any) => (defaultLook.values.limit = 2)));
  await expect.poll(() => studio.problems).toEqual([expect.stringMatching(HUNG)]);

  await studio.menu('Edit/Undo');
  await studio.page.getByRole('tab', { name: 'Problems' }).click();
  await studio.page.getByRole('button', { name: 'Try Again' }).click();
  await expect.poll(() => shown(studio)).toEqual([0, 0, 255]);
});

it('opens the project without the shader after being killed in the hang', async ({ skip }) => {
  await writeScene(shaderOf('vec3(1, 0, 0)'));
  const killed = await launch();
  if (!(await killed.run(({ engine }) => engine.gpu.isSoftware))) skip('a real GPU resets before anyone could kill it');
  folder.write('look.glsl', endless('vec3(0, 0, 1)'));
  await expect.poll(() => existsSync(folder.path('home/unfinished-shaders.txt'))).toBe(true);
  await killed.kill();

  const studio = await launch();
  expect(await studio.problems).toEqual([expect.stringMatching(HUNG)]);
  expect(await studio.status).toBe('Opened scene.celadon');
});

it('fails a render by the name of the shader, and writes nothing', async () => {
  await writeScene(endless('vec3(0, 0, 1)'));
  const { code, stderr } = await celadon(folder.path(), ...'render scene.celadon -o out.png --size 256x256'.split(' '));
  expect([code, existsSync(folder.path('out.png'))]).toEqual([1, false]);
  expect(stderr).toMatch(/^look.glsl: error: the GPU never finished/);
});
