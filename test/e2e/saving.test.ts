import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { graphText } from '../support/graphs';
import { quad, writeModel } from '../support/models';
import { solidPng } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import type { Stores } from '../support/stores';
import { projectText, shaderOf } from '../support/workspace';

const scene = useScenes();
const onDisk = (name: string) => JSON.parse(readFileSync(scene.path(name), 'utf8'));
const isUnsaved = () => scene.studio.run(({ document }) => document.isUnsaved);
const save = () => scene.studio.run(({ files }) => files.save());
const shown = async () => (await scene.studio.capture(16)).sample();
const grey = (level: number) => graphText([{ id: 'result', type: 'result', inputs: { color: level } }]);

/** A project in its own folder, with a red shader of its own unless `shader` says otherwise. */
async function writeProject(folder: string, shader = 'look.glsl') {
  scene.write(`${folder}/look.glsl`, shaderOf('vec3(1, 0, 0)'));
  await writeModel(scene.path(`${folder}/model.glb`), [{ geometry: quad() }]);
  const contents = { models: [{ id: 'a', file: 'model.glb' }], defaultLook: { shader }, camera: frontCamera() };
  return scene.write(`${folder}/scene.celadon`, projectText(contents));
}

async function openEdited(folder = 'work') {
  const path = await writeProject(folder);
  await scene.studio.open(path);
  await scene.change({ sun: { intensity: 3 } });
  await scene.studio.takePrompts();
  return path;
}

it('keeps an edit that was saved on the way to opening the same project', async () => {
  await scene.studio.open(await openEdited(), ['Save']);
  expect([(await scene.studio.project).sun.intensity, await isUnsaved()]).toEqual([3, false]);
  await scene.change({ sun: { shadows: false } });
  expect(await save()).toBe(true);
  expect(onDisk('work/scene.celadon').sun).toMatchObject({ intensity: 3, shadows: false });
});

it('can save after a model was added again while it was still loading', async () => {
  await openEdited();
  await scene.studio.run(({ sceneEdits }) => Promise.all([sceneEdits.addShape('cube'), sceneEdits.addShape('cube')]));
  expect([await save(), onDisk('work/scene.celadon').models.length]).toEqual([true, 3]);
});

describe('what is left from the last project can be used and saved:', () => {
  it('copied values', async () => {
    await scene.studio.open(await writeProject('first'));
    await scene.studio.menu('Look/Copy Values');
    await scene.studio.open(await writeProject('second', 'toon'));
    await scene.studio.menu('Look/Paste Values');
    await expect.poll(shown).toEqual([255, 0, 0]);
    expect([await save(), await scene.studio.problems]).toEqual([true, []]);
    expect(onDisk('second/scene.celadon').models[0].materials[0].shader).toBe('../first/look.glsl');
  });

  it('an open graph', async () => {
    const graph = scene.write('first/look.graph.json', grey(1));
    await scene.studio.open(await writeProject('first', 'look.graph.json'));
    await scene.studio.run(({ graphLibrary }, path) => graphLibrary.open(path), graph);
    await scene.studio.open(await writeProject('second'));
    await scene.studio.run(({ graphLibrary }) => graphLibrary.use());
    await expect.poll(shown).toEqual([255, 255, 255]);
    expect([await save(), await scene.studio.problems]).toEqual([true, []]);
  });
});

describe('after a rename', () => {
  it("of the project's folder, Save says so, asks where, and takes the files along", async () => {
    await openEdited();
    renameSync(scene.path('work'), scene.path('Wörk 2'));
    await scene.studio.answerPrompt('Cancel');
    expect([await save(), await isUnsaved()]).toEqual([false, true]);
    expect(await scene.studio.takePrompts()).toEqual([expect.stringMatching(/moved or deleted.*now at .*Wörk 2/)]);

    await scene.studio.answerPrompt('Save As…');
    await scene.studio.answerDialogs(scene.path('Wörk 2/scene.celadon'));
    expect([await save(), await isUnsaved(), existsSync(scene.path('work'))]).toEqual([true, false, false]);
    expect(onDisk('Wörk 2/scene.celadon')).toMatchObject({
      models: [{ file: 'model.glb' }],
      defaultLook: { shader: 'look.glsl' },
      sun: { intensity: 3 },
    });
    await scene.studio.menu('Edit/Undo');
    scene.write('Wörk 2/look.glsl', shaderOf('vec3(0, 1, 0)'));
    await expect.poll(shown).toEqual([0, 255, 0]);
    expect(await scene.studio.problems).toEqual([]);
  });

  it("of the project's folder, a new preset does not make the old one again", async () => {
    await openEdited();
    renameSync(scene.path('work'), scene.path('moved'));
    await expect(scene.studio.run(({ presets }) => presets.create('project', 'red'))).rejects.toThrow(
      /moved or deleted/,
    );
    expect(existsSync(scene.path('work'))).toBe(false);
  });

  it("of the project's folder, an open graph moves along with the edits that it could not write", async () => {
    const graph = scene.write('work/look.graph.json', grey(1));
    await scene.studio.open(await writeProject('work', 'look.graph.json'));
    await scene.studio.run(({ graphLibrary }, path) => graphLibrary.open(path), graph);
    renameSync(scene.path('work'), scene.path('moved'));
    await scene.studio.takePrompts();
    await scene.studio.answerPrompt('Cancel');
    await scene.studio.run(({ graphFile }) => graphFile.edit(({ nodes }) => (nodes[0].inputs.color = 0)));
    await expect.poll(() => scene.studio.takePrompts()).toEqual([expect.stringMatching(/^look.graph.json has been/)]);

    await scene.studio.answerPrompt('Save As…');
    await scene.studio.answerDialogs(scene.path('moved/scene.celadon'));
    expect(await save()).toBe(true);
    await expect.poll(() => onDisk('moved/look.graph.json').nodes[0].inputs.color).toBe(0);
    await expect.poll(shown).toEqual([0, 0, 0]);
    expect(existsSync(scene.path('work'))).toBe(false);
  });

  it('of an open graph, an edit asks where to go, and the project follows', async () => {
    const graph = scene.write('work/look.graph.json', grey(1));
    await scene.studio.open(await writeProject('work', 'look.graph.json'));
    await scene.studio.run(({ graphLibrary }, path) => graphLibrary.open(path), graph);
    renameSync(graph, scene.path('work/better.graph.json'));
    await scene.studio.takePrompts();
    await scene.studio.answerPrompt('Save As…');
    await scene.studio.answerDialogs(scene.path('work/better.graph.json'));
    await scene.studio.run(({ graphFile }) => graphFile.edit(({ nodes }) => (nodes[0].inputs.color = 0)));

    await expect
      .poll(async () => (await scene.studio.project).defaultLook.shader)
      .toBe(scene.path('work/better.graph.json'));
    await expect.poll(shown).toEqual([0, 0, 0]);
    expect(await scene.studio.takePrompts()).toEqual([expect.stringMatching(/^look.graph.json has been moved/)]);
    expect([existsSync(graph), onDisk('work/better.graph.json').nodes[0].inputs.color]).toEqual([false, 0]);
  });
});

it('asks before it overwrites a hand edit that does not parse', async () => {
  await openEdited();
  scene.write('work/scene.celadon', '{ "half": ');
  await scene.studio.answerPrompt('Cancel');
  expect([await save(), readFileSync(scene.path('work/scene.celadon'), 'utf8')]).toEqual([false, '{ "half": ']);
  expect(await scene.studio.takePrompts()).toEqual([expect.stringMatching(/^scene.celadon has changed on disk/)]);
  await scene.studio.answerPrompt('Overwrite');
  expect([await save(), onDisk('work/scene.celadon').sun.intensity]).toEqual([true, 3]);
  await scene.change({ sun: { intensity: 4 } });
  await scene.studio.takePrompts();
  expect([await save(), await scene.studio.takePrompts(), await scene.studio.problems]).toEqual([true, [], []]);
});

it('opens and saves a project through a link from another folder', async () => {
  const real = await writeProject('work');
  mkdirSync(scene.path('links'));
  symlinkSync(real, scene.path('links/scene.celadon'));
  expect([await scene.studio.open(scene.path('links/scene.celadon')), await shown()]).toEqual([true, [255, 0, 0]]);
  await scene.change({ sun: { intensity: 3 } });
  expect(await save()).toBe(true);
  expect(onDisk('links/scene.celadon')).toMatchObject({ models: [{ file: 'model.glb' }], sun: { intensity: 3 } });
});

it.each([
  ['a picture', 'albedo.png', ({ pictures }: Stores) => pictures.save({ width: 8, height: 8, transparent: false })],
  ['a new shader', 'look.glsl', ({ shaderEdits }: Stores) => shaderEdits.create('material')],
])('never writes %s over a source, under any name', async (_, name, write) => {
  scene.write('look.glsl', shaderOf('s.albedo'));
  await scene.show(
    [{ geometry: quad(), material: { albedo: solidPng([9, 9, 9]) } }],
    { defaultLook: { shader: 'look.glsl' } },
    'model.gltf',
  );
  const before = readFileSync(scene.path(name));
  symlinkSync(scene.path(), scene.path('link'));
  await scene.studio.answerDialogs(scene.path(`link/${name}`));
  await scene.studio.run(write);
  expect(await scene.studio.problems).toContain(`${name}: the scene uses this file. Choose another name`);
  expect([readFileSync(scene.path(name)), readdirSync(scene.path()).filter((one) => one.startsWith('.'))]).toEqual([
    before,
    [],
  ]);
});
