import { readFileSync } from 'node:fs';
import type { Locator } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { celadon } from '../support/command-line';
import { call, examplePath, graphText, result, wire } from '../support/graphs';
import { quad, sphere } from '../support/models';
import { distance, encode, Pixels } from '../support/pixels';
import { useScenes } from '../support/scenes';

const scene = useScenes([1500, 800]);
const page = () => scene.studio.page;
const canvas = () => page().getByRole('application', { name: 'Graph canvas' });
const node = (id: string) => page().locator(`.vue-flow__node[data-id="${id}"]`);
const port = (id: string, name: string) => node(id).locator(`[data-handleid="${name}"]`);
const onDisk = (name = 'look.graph.json') => JSON.parse(readFileSync(scene.path(name), 'utf8'));
const nodeOnDisk = (id: string) => onDisk().nodes.find((entry: any) => entry.id === id);
const shows = (grey: number) =>
  expect.poll(async () => Math.abs((await scene.studio.capture(16)).sample()[0] - encode(grey))).toBeLessThan(1);

async function pointOf(target: Locator, across = 0.5, down = 0.5): Promise<[number, number]> {
  const { x, y, width, height } = (await target.boundingBox())!;
  return [x + width * across, y + height * down];
}

async function drag(from: Locator, to: [number, number]) {
  await page().mouse.move(...(await pointOf(from)));
  await page().mouse.down();
  await page().mouse.move(...to, { steps: 4 });
  await page().mouse.up();
}

/** In the middle of a node's preview, where it stands for a positive number. */
const blueOf = (id: string) =>
  node(id)
    .getByRole('img')
    .evaluate(
      (shown: HTMLCanvasElement) =>
        shown.getContext('2d')!.getImageData(shown.width / 2, shown.height / 2, 1, 1).data[2],
    );

const choose = (title: string) => page().getByRole('option', { name: title, exact: true }).click();

/** Waits until the edits are on disk, and the viewport and the previews show them. */
async function settle() {
  await scene.studio.run(({ graphFile }) => graphFile.save());
  await page().waitForFunction(
    () =>
      !(document.querySelector('#app') as any).__vue_app__.config.globalProperties.$pinia._s.get('graphPreviews')
        .isBusy,
  );
  await scene.studio.settle();
}

async function edit(nodes: object[], more = {}) {
  const shader = scene.write('look.graph.json', graphText(nodes, more));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader } });
  await page().getByRole('tab', { name: 'Material' }).click();
  await page().getByRole('button', { name: 'Edit the graph' }).click();
  await expect.poll(() => scene.studio.run(({ graphFile }) => graphFile.path)).toBe(shader);
  await node('result').waitFor();
  await settle();
}

it('builds a stepped N·L material from an empty graph with the mouse', async () => {
  await scene.show([{ geometry: sphere() }], { sun: { direction: [1, 0, 0], shadows: false } });
  await page().getByRole('tab', { name: 'Graph' }).click();
  await scene.studio.answerDialogs(scene.path('look.graph.json'));
  await page().getByRole('button', { name: 'New material graph…' }).click();
  await node('result').waitFor();
  await settle();

  await drag(port('result', 'color'), await pointOf(canvas(), 0.68, 0.8));
  await choose('Step');
  await drag(port('step', 'value'), await pointOf(canvas(), 0.46, 0.5));
  await choose('Dot');
  await page().mouse.dblclick(...(await pointOf(canvas(), 0.02, 0.7)));
  await choose('Main light');
  await page().mouse.click(...(await pointOf(canvas(), 0.02, 0.05)), { button: 'right' });
  await choose('Surface');
  await page().getByRole('button', { name: 'Hide unused outputs' }).click();
  await drag(port('surface', 'normal'), await pointOf(port('dot', 'a')));
  await drag(port('mainLight', 'direction'), await pointOf(port('dot', 'b')));
  await settle();

  // Lit from +X, N·L is x itself, so the step at 0.5 is three quarters of the way across.
  const picture = await scene.picture(200);
  expect([60, 100, 146, 154, 190].map((x) => picture.at(x, 100)[0])).toEqual([0, 0, 0, 255, 255]);

  await node('dot').locator('header').click();
  await page().keyboard.press('v');
  await settle();
  const signed = await scene.picture(200);
  expect(distance(signed.at(40, 100), [0.595 * 255, 0, 0])).toBeLessThan(3);
  expect(distance(signed.at(150, 100), [0, 0, 0.505 * 255])).toBeLessThan(3);
  await page().keyboard.press('v');

  await page().getByRole('button', { name: 'Show code' }).click();
  expect(await page().getByLabel('Generated code').innerText()).toMatch(
    /float dotOut = dot\(s\.normal, \w+\.direction\);/,
  );
  await scene.studio.answerDialogs(scene.path('out/look.glsl'));
  await page().getByRole('button', { name: 'Convert to shader file…' }).click();
  await page().getByRole('button', { name: 'Show code' }).click();
  await expect.poll(() => scene.studio.status).toContain('look.glsl');
  await scene.change({ models: { 0: { materials: { 0: { shader: scene.path('out/look.glsl') } } } } });
  expect((await scene.picture(200)).differenceFrom(picture, 0)).toBe(0);
});

it('moves a clicked node out from under its settings', async () => {
  await edit([result(0.5)]);
  await node('result').locator('header').click();
  const gap = async () =>
    (await pointOf(page().getByLabel('Node settings'), 0))[0] - (await pointOf(node('result'), 1))[0];
  await expect.poll(gap).toBeCloseTo(16, 0);
});

it('previews a node, and compiles nothing for a moved node or a dragged property', async () => {
  const properties = [{ name: 'amount', kind: 'float', label: 'Amount', range: [0, 1], default: 0.2 }];
  await edit([{ id: 'amount', type: 'property', name: 'amount', preview: true }, result(wire('amount'))], {
    properties,
  });
  const preview = async () => Pixels.fromPng(await node('amount').getByRole('img').screenshot()).sample();
  expect(distance(await preview(), [0, 0, 51])).toBeLessThan(2);
  const { links } = await scene.studio.glCalls;

  await drag(node('result').locator('header'), await pointOf(canvas(), 0.5, 0.85));
  const slider = page().getByLabel('Blackboard').getByRole('slider', { name: 'Amount' });
  const [x, y] = await pointOf(slider);
  await drag(slider, [x + 60, y]);
  await settle();
  expect(nodeOnDisk('result').position).not.toEqual([220, 0]);
  await shows(0.6);
  expect(distance(await preview(), [0, 0, 153])).toBeLessThan(2);
  expect((await scene.studio.glCalls).links).toBe(links);

  await page().keyboard.press('Control+z');
  await shows(0.2);
  await page().keyboard.press('Control+z');
  await expect.poll(() => nodeOnDisk('result').position).toEqual([220, 0]);
});

it('drags a constant with nothing compiled, into the viewport and the preview, and saves it on release', async () => {
  await edit([
    call('half', 'multiply', { a: 0.5, b: 0.5 }, { preview: true }),
    { ...result(wire('half')), position: [300, 0] },
  ]);
  const { links } = await scene.studio.glCalls;
  const [x, y] = await pointOf(node('half').getByRole('spinbutton', { name: 'B' }));
  await page().mouse.move(x, y);
  await page().mouse.down();
  // A pixel is a hundredth.
  await page().mouse.move(x + 70, y, { steps: 3 });
  await shows(0.5 * 1.2);
  await expect.poll(async () => Math.abs((await blueOf('half')) - 153)).toBeLessThan(2);
  expect([(await scene.studio.glCalls).links, nodeOnDisk('half').inputs.b]).toEqual([links, 0.5]);
  await page().mouse.up();
  await expect.poll(() => nodeOnDisk('half').inputs.b).toBe(1.2);
  await settle();
  const programs = () => scene.studio.run(({ engine }) => engine.engine.statistics.programs);
  const tuned = await programs();
  await page().keyboard.press('Control+z');
  await shows(0.25);
  await settle();
  expect(await programs()).toBe(tuned);

  // Out of sight, it is the plain shader again.
  await page().getByRole('tab', { name: 'Problems' }).click();
  expect(await scene.studio.run(({ engine }) => engine.tuning)).toBeUndefined();
  await shows(0.25);
});

it('animates the previews that follow time, and keeps the model in a filled window', async () => {
  const [moving, still] = [call('wave', 'fraction', { value: wire('time') }), call('still', 'add', { a: 0.5 })];
  await edit([call('time', 'time'), { ...moving, preview: true }, { ...still, preview: true }, result(0.5)]);
  await scene.studio.menu('Graph/Fill the Window  (Shift+Space)');
  onTestFinished(() => scene.studio.run(({ graphEditor }) => void (graphEditor.fillsWindow = false)));
  const model = page().getByRole('region', { name: 'Model' }).getByRole('img', { name: 'Viewport' });
  await expect.poll(async () => Pixels.fromPng(await model.screenshot()).sample()[0]).toBeCloseTo(encode(0.5), -0.5);

  const seen = new Set();
  await expect.poll(async () => seen.add(await blueOf('wave')).size).toBeGreaterThan(2);
  await scene.studio.run(({ playback }) => void Object.assign(playback, { isPlaying: false, time: 3.4 }));
  await expect.poll(async () => Math.abs((await blueOf('wave')) - 0.4 * 255)).toBeLessThan(2);
  expect(Math.abs((await blueOf('still')) - 0.5 * 255)).toBeLessThan(2);

  await page().getByRole('button', { name: 'Fill the window' }).click();
  await model.waitFor({ state: 'detached' });
  expect((await scene.studio.viewport.boundingBox())!.y).toBeLessThan(100);
});

it("draws with the output's state and tags, a global and a displacement", async () => {
  const properties = [{ name: 'glow', kind: 'float', label: 'Glow', default: 0.25 }];
  const shift = { id: 'shift', type: 'displace', inputs: { offset: [1, 0, 0] }, position: [0, 100] };
  await edit([{ id: 'glow', type: 'property', name: 'glow' }, result(wire('glow')), shift], { properties });
  await scene.change({ environment: { color: '#808080' }, globals: { glow: 0.5 } });
  await scene.studio.menu('Graph/Output Settings');
  await page().getByRole('combobox', { name: 'Blend' }).selectOption('additive');
  const newTag = page().getByLabel('Node settings').getByRole('textbox', { name: 'New tag' });
  await newTag.fill('Team=Red');
  await newTag.press('Enter');
  await page().getByLabel('Blackboard').getByRole('button', { name: 'Glow' }).click();
  await page().getByRole('checkbox', { name: 'Global' }).check();
  await settle();

  // The quad has moved to the right half, where it adds the project's 0.5 to the sky's 0.216.
  const picture = await scene.picture(16);
  expect(distance([picture.sample(0.25)[0], picture.sample(0.75)[0]], [128, encode(0.716)])).toBeLessThan(1.5);
  expect(await scene.studio.run(({ engine }) => [...engine.status.tags.values()])).toMatchObject([{ Team: 'Red' }]);
});

it("keeps a choice's default when another is added", async () => {
  const properties = [{ name: 'mode', kind: 'enum', label: 'Mode', options: ['dull', 'bright'], default: 'bright' }];
  await edit([result(0.25)], { properties });
  await page().getByLabel('Blackboard').getByRole('button', { name: 'Mode' }).click();
  await page().getByRole('textbox', { name: 'Choices' }).fill('dull, bright, vivid');
  await page().keyboard.press('Enter');
  await expect
    .poll(() => onDisk().properties)
    .toMatchObject([{ options: ['dull', 'bright', 'vivid'], default: 'bright' }]);
});

it('deletes a wire that was clicked, and no node', async () => {
  await edit([call('half', 'multiply', { a: 0.5, b: 0.5 }), { ...result(wire('half')), position: [420, 0] }]);
  await node('half').locator('header').click();
  const line = (await canvas().locator('.wire .line').boundingBox())!;
  const ends = [await pointOf(port('half', 'out')), await pointOf(port('result', 'color'))];
  expect(distance(ends.flat(), [line.x, line.y, line.x + line.width, line.y + line.height])).toBeLessThan(4.5);
  await page().mouse.click(line.x + line.width / 2, line.y + line.height / 2);
  await page().keyboard.press('Delete');
  await expect.poll(() => onDisk().nodes.map(({ inputs }: any) => inputs)).toEqual([{ a: 0.5, b: 0.5 }, {}]);
});

it('shows each fault on its node while the last good picture stays, and `check` reports it', async () => {
  await edit([result(0.25)]);
  const custom = { inputs: [], outputs: [{ name: 'out1', type: 'float' }], code: 'out1 = oops;' };
  const faults: [string, object[]][] = [
    ['cycle', [call('bad', 'add', { a: wire('bad') }), result(wire('bad'))]],
    ['type mismatch', [call('bad', 'cross', { a: [1, 2] }), result(wire('bad'))]],
    ['no function', [call('bad', 'nothing'), result(wire('bad'))]],
    ['oops', [{ id: 'bad', type: 'custom', custom }, result(wire('bad', 'out1'))]],
  ];
  for (const [index, [message, nodes]] of faults.entries()) {
    for (const name of ['look', index]) scene.write(`${name}.graph.json`, graphText(nodes));
    await expect
      .poll(() => node('bad').getByRole('alert').allTextContents())
      .toEqual([expect.stringContaining(message)]);
    await shows(0.25);
  }
  await node('bad').locator('header').click();
  await page().getByRole('textbox', { name: 'Code' }).fill('out1 = 0.5;');
  await shows(0.5);
  await expect.poll(() => canvas().getByRole('alert').count()).toBe(0);

  const { code, stderr } = await celadon(scene.path(), 'check', ...faults.map((_, index) => `${index}.graph.json`));
  expect(code).toBe(1);
  for (const [index, [message]] of faults.entries())
    expect(stderr).toMatch(new RegExp(`${index}.graph.json:2: error: node "bad": .*${message}`));
});

it('reroutes, copies, groups, tidies and makes a sub-graph whose edits reach its user', async () => {
  await edit([call('half', 'multiply', { a: 0.5, b: 0.5 }), { ...result(wire('half')), position: [420, 0] }]);
  await page().mouse.dblclick(...(await pointOf(canvas().locator('.wire .line'))));
  await node('reroute').waitFor();
  await node('half').locator('header').click();
  await page().keyboard.press('Control+c');
  await page().mouse.move(...(await pointOf(canvas(), 0.2, 0.7)));
  await page().keyboard.press('Control+v');
  await node('multiply').and(page().locator('.selected')).waitFor();
  await page().keyboard.press('Control+g');
  await page().keyboard.press('l');
  await settle();
  expect(nodeOnDisk('multiply')).toMatchObject({ inputs: { a: 0.5, b: 0.5 }, group: onDisk().groups[0].id });
  expect(nodeOnDisk('reroute').inputs.in).toEqual(wire('half'));
  await page().keyboard.press('Delete');
  await node('multiply').waitFor({ state: 'detached' });
  expect((await scene.studio.project).models.length).toBe(1);

  await node('half').locator('header').click();
  await scene.studio.answerDialogs(scene.path('part.graph.json'));
  await scene.studio.menu('Graph/Make Sub-graph…');
  await node('subgraph').locator('header').dblclick();
  await node('half').getByRole('spinbutton', { name: 'B' }).click();
  await page().keyboard.type('1.5\n');
  await shows(0.75);
  expect(onDisk('part.graph.json').kind).toBe('subgraph');
});

it("never overwrites another program's save or a newer version, and keeps the edit", async () => {
  await edit([result(0.25)]);
  const newer = graphText([], { version: 99 });
  scene.write('look.graph.json', newer);
  await expect.poll(() => scene.studio.problems).toContainEqual(expect.stringContaining('newer Celadon'));
  await page().getByRole('tab', { name: 'Graph' }).click();
  await node('result').getByRole('spinbutton', { name: 'Color' }).click();
  await page().keyboard.type('0.5\n');
  await page().getByRole('button', { name: 'Overwrite the file' }).click();
  await page().getByText('not saved: a newer Celadon saved this file').waitFor();
  await scene.studio.answerDialogs(scene.path('mine.graph.json'));
  await page().getByRole('button', { name: 'Save a copy…' }).click();
  await shows(0.5);
  expect(readFileSync(scene.path('look.graph.json'), 'utf8')).toBe(newer);
});

it('asks where to put a copy when an example is edited', async () => {
  const before = readFileSync(examplePath('outline'), 'utf8');
  await scene.show([{ geometry: quad() }]);
  await scene.studio.menu('Graph/Examples/Outline');
  await scene.studio.answerDialogs(scene.path('look.graph.json'));
  await node('multiply').getByRole('spinbutton', { name: 'B' }).click();
  await page().keyboard.type('0.9\n');
  await expect.poll(async () => (await scene.studio.project).post[0]?.shader).toBe(scene.path('look.graph.json'));
  expect(nodeOnDisk('multiply').inputs.b).toBe(0.9);
  expect(readFileSync(examplePath('outline'), 'utf8')).toBe(before);
  await settle();
  expect(await scene.studio.problems).toEqual([]);
});

it("adds a user's function and a keyword from the interface, and saves the last edit when the window closes", async () => {
  await edit([result(0.25)]);
  await scene.studio.answerDialogs(scene.write('mine.glsl', '/// A grey.\nfloat myGrey() { return 0.6; }'));
  await scene.studio.menu('Graph/Add a Sub-graph or GLSL File…');
  await choose('My grey');
  await page().getByRole('button', { name: 'Add a property' }).click();
  await page().getByRole('menuitem', { name: 'Keyword' }).click();
  const [x, y] = [40, 280];
  await page()
    .getByLabel('Blackboard')
    .getByRole('button', { name: 'Feature' })
    .dragTo(canvas(), { targetPosition: { x, y } });
  await drag(port('myGrey', 'out'), await pointOf(port('FEATURE', 'on')));
  await page().mouse.click(...(await pointOf(canvas(), 0.02, 0.05)));
  await drag(port('FEATURE', 'out'), await pointOf(node('result').locator('header')));
  await shows(0.6);
  await scene.set({ FEATURE: false });
  await shows(0);

  await scene.studio.answerPrompt("Don't Save");
  await scene.studio.run(({ graphFile }) => graphFile.edit((graph) => (graph.description = 'Last words')));
  await scene.studio.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect.poll(() => page().isClosed()).toBe(true);
  expect(onDisk().description).toBe('Last words');
});
