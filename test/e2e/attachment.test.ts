import { expect, it } from 'vitest';
import { celadon, readPicture } from '../support/command-line';
import { quad, writeModel, type MeshSpec } from '../support/models';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes([1280, 800]);
const [RED, GREEN] = [
  [255, 0, 0],
  [0, 255, 0],
];
const side = (name: string, x: number, material: string): MeshSpec => ({
  name,
  geometry: quad(1),
  position: [x, 0, 0],
  material: { name: material },
});
const sides = (picture: Awaited<ReturnType<typeof scene.picture>>) => [picture.at(8, 16), picture.at(24, 16)];
const shown = async () => sides(await scene.studio.capture(32));

async function showRedAndGreen(meshes: MeshSpec[], [first, second]: string[]) {
  scene.write('red.glsl', shaderOf('vec3(1, 0, 0)'));
  scene.write('green.glsl', shaderOf('vec3(0, 1, 0)'));
  const materials = [
    { name: first, shader: 'red.glsl' },
    { name: second, shader: 'green.glsl' },
  ];
  await scene.show(meshes, { materials });
  expect(await shown()).toEqual([RED, GREEN]);
}

async function exportAgain(meshes: MeshSpec[]) {
  await scene.studio.run(({ notices }) => (notices.status = ''));
  await writeModel(scene.path('model.glb'), meshes);
  await expect.poll(() => scene.studio.status).not.toBe('');
  await scene.studio.settle();
}

it('keeps the looks of two materials of one name when their nodes are reordered, open or closed', async () => {
  const meshes = [side('Left', -0.5, 'Paint'), side('Right', 0.5, 'Paint')];
  await showRedAndGreen(meshes, ['Paint', 'Paint (2)']);
  await scene.studio.run(({ files }) => files.save());
  await scene.change({ sun: { intensity: 2 } });
  await exportAgain(meshes.toReversed());
  expect(await shown()).toEqual([RED, GREEN]);
  await scene.studio.menu('Edit/Undo');
  await expect.poll(async () => (await scene.studio.project).sun.intensity).toBe(1);
  expect([await shown(), await scene.studio.problems]).toEqual([[RED, GREEN], []]);

  expect(await celadon(scene.path(), ...'render scene.celadon -o out.png --size 32x32'.split(' '))).toMatchObject({
    stderr: '',
  });
  expect(sides(readPicture(scene.path('out.png')))).toEqual([RED, GREEN]);
});

it('follows a renamed material, and offers to attach a look whose material cannot be known', async () => {
  await showRedAndGreen([side('Left', -0.5, 'Skin'), side('Right', 0.5, 'Cloth')], ['Skin', 'Cloth']);
  await exportAgain([side('Left', -0.5, 'M_Skin'), side('Right', 0.5, 'Cloth')]);
  expect([await shown(), await scene.studio.problems]).toEqual([[RED, GREEN], []]);

  await exportAgain([side('Left', -0.5, 'M_Skin'), side('Coat', 0.55, 'Wool')]);
  expect(await scene.studio.problems).toEqual([
    'scene.celadon: model.glb has no material "Cloth", so the look made for it is not shown',
  ]);
  const { page } = scene.studio;
  await page.getByRole('tab', { name: 'Problems' }).click();
  await page.getByRole('button', { name: 'Attach to' }).click();
  await page.getByRole('menuitem', { name: 'Wool' }).click();
  expect([await shown(), await scene.studio.problems]).toEqual([[RED, GREEN], []]);
});

it('frames the model that is opened, and not that of a video which is still being drawn', async () => {
  await scene.show([side('Left', -0.5, 'Skin')]);
  await scene.studio.run(({ document, views }) => void (views.filmed = { project: document.project }));
  await scene.studio.open(await writeModel(scene.path('far.glb'), [side('Far', 9, 'Cloth')]));
  expect(await scene.studio.run(({ viewport }) => viewport.camera.target[0])).toBeCloseTo(9, 0);
});
