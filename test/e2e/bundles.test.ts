import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scripts/demo/random';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { celadon, readPicture } from '../support/command-line';
import { CHROMIUM, openExample } from '../support/example-page';
import { floor, quad, sphere, writeModel } from '../support/models';
import { decode, paintPng, Pixels, solidPng } from '../support/pixels';
import { rampOf, useScenes } from '../support/scenes';
import { presetText, projectText, shaderOf } from '../support/workspace';

const scene = useScenes([1280, 800]);
const run = (line: string) => celadon(scene.path(), ...line.split(' '));
const unzipped = (name: string) => unzipSync(readFileSync(scene.path(name)));
/** The example page's camera. */
const CAMERA = '--size 320x240 --camera 1,1.2,3.6 --target 0,0.8,0 --near 0.5 --far 50';

/** A project in `source/` that uses a bit of everything, and its model beside that folder. */
async function writeLook() {
  const random = seededRandom(3);
  const occlusion = paintPng(128, 128, (x) => Array(3).fill(40 + x * 1.4 + random() * 30));
  await writeModel(scene.path('model.glb'), [
    {
      name: 'Ball',
      geometry: sphere(48, 0.5),
      position: [-0.4, 0.6, 0],
      material: { albedo: paintPng(64, 64, (x, y) => [255, x * 4, y * 4]) },
    },
    {
      name: 'Bar',
      geometry: new BoxGeometry(0.3, 1.2, 0.3, 1, 6),
      position: [0.6, 0.6, 0],
      bone: { degrees: 25, moves: (_, y) => y > 0 },
    },
    { name: 'Floor', geometry: floor(3), material: { occlusion } },
  ]);
  scene.write(
    'source/lib/stripes.glsl',
    '#include <celadon/step.glsl>\nuniform sampler2D dots; // @param default=../dots.png',
  );
  scene.write('source/dots.png', solidPng([40, 200, 255]));
  scene.write('source/unused.png', solidPng([0, 0, 0]));
  scene.write(
    'source/mine.glsl',
    shaderOf('texture(dots, s.uv).rgb * (0.3 + 0.7 * softStep(0.0, s.normal.x, 0.0))', '#include "lib/stripes.glsl"'),
  );
  scene.write('elsewhere/mask.png', solidPng([255, 255, 255]));
  const materials = [
    {
      name: 'Ball',
      values: { OUTLINE: true, specularMask: { file: '../elsewhere/mask.png' }, gone: { file: 'unused.png' } },
    },
    { name: 'Bar', shader: 'mine.glsl' },
  ];
  const model = { id: 'model', file: '../model.glb', materials, objects: [{ name: 'Floor', role: 'background' }] };
  const lights = [{ id: 'lamp', color: '#ff8040', position: [0.8, 0.5, 0.8], range: 1.5 }];
  scene.write(
    'source/look.celadon',
    projectText({
      models: [model],
      lights,
      environment: { sky: 'gradient' },
      post: [{ id: 'ink', shader: 'outline' }],
    }),
  );
}

describe('a bundle', () => {
  it('is the same bytes each time, holds only what is used, and draws the same after its sources are gone', async () => {
    await writeLook();
    const [first] = await Promise.all([
      run('export source/look.celadon -o a.celadon.zip --allow .'),
      run(`render source/look.celadon -o before.png ${CAMERA}`),
    ]);
    expect(first).toMatchObject({
      code: 0,
      stdout: 'a.celadon.zip\n',
      stderr: expect.stringMatching(/textures\/look\/dots.png\n/),
    });
    await run('export source/look.celadon -o b.celadon.zip --allow .');
    expect(readFileSync(scene.path('b.celadon.zip')).equals(readFileSync(scene.path('a.celadon.zip')))).toBe(true);

    const files = unzipped('a.celadon.zip');
    expect(Object.keys(files).filter((name) => name.startsWith('textures/'))).toEqual(
      ['Floor-clean', 'brush-strokes', 'dots', 'mask'].map((stem) => `textures/look/${stem}.png`),
    );
    const text = Object.entries(files)
      .flatMap(([name, bytes]) => (/json$|glsl$/.test(name) ? strFromU8(bytes) : []))
      .join();
    for (const leak of [scene.path(), ROOT, '<celadon/', 'celadon:']) expect(text).not.toContain(leak);
    expect(Pixels.fromPng(Buffer.from(files['ramps/look/Ball-ramp-foreground.png'])).at(0, 0)).toEqual([
      0x8e, 0x86, 0xb4,
    ]);

    for (const name of ['source', 'elsewhere']) rmSync(scene.path(name), { recursive: true });
    const [checked] = await Promise.all([run('check a.celadon.zip'), run('import a.celadon.zip -o theirs')]);
    expect(checked).toEqual({ code: 0, stdout: 'a.celadon.zip: ok\n', stderr: '' });
    expect((await run(`render model.glb --look theirs/look.look.json -o after.png ${CAMERA}`)).stderr).toBe('');
    expect(readPicture(scene.path('after.png')).differenceFrom(readPicture(scene.path('before.png')), 0)).toBe(0);
  });

  it('keeps #808080 at 128 and extreme values finite, and fails its check once it draws differently', async () => {
    scene.write('unlit.glsl', shaderOf('grey', 'uniform vec3 grey; // @param color default=#808080'));
    scene.write('presets/grey.preset.json', presetText({ shader: '../unlit.glsl' }));
    scene.write(
      'presets/hard.preset.json',
      presetText({ values: { occlusionThreshold: 1, softness: 0, ramp: rampOf(['#000000', 0], ['#ffffff', 1]) } }),
    );
    await writeModel(scene.path('model.glb'), [{ geometry: quad() }]);
    expect((await run('export --preset grey --preset hard -o a.celadon.zip')).code).toBe(0);
    await run('import a.celadon.zip -o theirs');
    await run('render model.glb --preset theirs/presets/grey.preset.json -o grey.png --size 16x16');
    const [shown] = readPicture(scene.path('grey.png')).sample();
    expect([shown, decode(shown).toFixed(3)]).toEqual([128, '0.216']);
    const files = unzipped('a.celadon.zip');
    // JSON spells a number that is not finite as null.
    expect(strFromU8(files['presets/hard.preset.json']).replaceAll('"file": null', '')).not.toContain('null');

    const manifest = JSON.parse(strFromU8(files['manifest.json']));
    const edited = strToU8(shaderOf('vec3(1)'));
    manifest.files['shaders/grey/unlit.glsl'] = createHash('sha256').update(edited).digest('hex');
    scene.write(
      'b.celadon.zip',
      zipSync({ ...files, 'shaders/grey/unlit.glsl': edited, 'manifest.json': strToU8(JSON.stringify(manifest)) }),
    );
    expect(await run('check b.celadon.zip')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/grey.preset.json: error: as foreground, .* pixels differ/),
    });
  });

  it.each([
    [{ inputs: { albedoMap: { file: 'gone.png' } } }, /^gone.png: error: the file does not exist\n$/],
    [{ shader: 'bad.glsl' }, /^bad.glsl:2: error: 'oops'/],
  ])('is not written for the look %j', async (defaultLook, message) => {
    scene.write('bad.glsl', shaderOf('oops'));
    scene.write('a.celadon', projectText({ models: [{ id: 'a', shape: 'cube' }], defaultLook }));
    expect(await run('export a.celadon -o a.celadon.zip')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(scene.path('a.celadon.zip'))).toBe(false);
  });

  it('goes out of the window with an edited ramp stop, and comes back with live shaders', async () => {
    const { studio } = scene;
    const button = (name: string) => studio.page.getByRole('button', { name, exact: true });
    await writeLook();
    await studio.open(scene.path('source/look.celadon'));
    await studio.page.getByLabel('Stop position').click();
    await studio.page.keyboard.type('0.875\n');
    const before = await scene.picture(128);
    await studio.answerDialogs(scene.path('a.celadon.zip'));
    await studio.menu('File/Export Look as Bundle…');
    await expect
      .poll(() => studio.page.getByRole('dialog').innerText(), { timeout: 60_000 })
      .toMatch(/outside the project's folder:[^]*mask.png/);
    expect(await button('Export…').isDisabled()).toBe(true);
    await studio.page.getByRole('checkbox', { name: /outside the project's folder/ }).check();
    await button('Export…').click();
    await expect.poll(() => studio.status).toBe('Exported a.celadon.zip');
    expect(strFromU8(unzipped('a.celadon.zip')['presets/Ball.preset.json'])).toContain('"position": 0.875');

    const camera = await studio.run(({ viewport }) => viewport.camera);
    await studio.open(
      scene.write('theirs/plain.celadon', projectText({ models: [{ id: 'a', file: '../model.glb' }], camera })),
    );
    await studio.menu('File/Import Bundle…');
    await expect
      .poll(() => studio.page.getByRole('dialog').locator('figcaption').allInnerTexts())
      .toEqual(['Ball', 'Bar', 'Floor']);
    await button('Import').click();
    await expect.poll(() => studio.status).toMatch(/^Imported 3 preset/);
    expect((await scene.picture(128)).differenceFrom(before, 0)).toBe(0);
    scene.write('theirs/shaders/look/mine.glsl', shaderOf('vec3(1, 0, 1)'));
    await expect.poll(() => studio.status).toMatch(/^Reloaded mine.glsl/);

    // The next review round revises two files, one of which has just been edited here.
    scene.write('source/mine.glsl', shaderOf('texture(dots, s.uv).bgr', '#include "lib/stripes.glsl"'));
    scene.write('source/dots.png', solidPng([1, 2, 3]));
    const source = JSON.parse(readFileSync(scene.path('source/look.celadon'), 'utf8'));
    scene.write('source/look.celadon', JSON.stringify({ ...source, sun: { intensity: 2, color: '#ff0000' } }));
    await scene.change({ sun: { intensity: 3 }, models: { 0: { materials: { 0: { values: { ambient: 0.125 } } } } } });
    await run('export source/look.celadon -o a.celadon.zip --allow .');
    const update = async (isGivenUp: boolean) => {
      await studio.run(({ notices }) => (notices.status = ''));
      await studio.menu('File/Import Bundle…');
      if (isGivenUp) await studio.page.getByRole('checkbox', { name: 'shaders/look/mine.glsl' }).check();
      await button('Update').click();
      await expect.poll(() => studio.page.getByRole('dialog').count()).toBe(0);
      await expect.poll(() => studio.status).not.toBe('');
    };
    const theirs = (name: string) => readFileSync(scene.path(`theirs/${name}`));
    await update(false);
    await expect.poll(() => theirs('textures/look/dots.png')).toEqual(solidPng([1, 2, 3]));
    await expect.poll(async () => (await studio.project).sun.color).toBe('#ff0000');
    const { sun, models } = await studio.project;
    expect([sun.intensity, sun.color, models[0].materials[0].values.ambient]).toEqual([3, '#ff0000', 0.125]);
    expect(String(theirs('shaders/look/mine.glsl'))).toBe(shaderOf('vec3(1, 0, 1)'));
    scene.write('source/mine.glsl', shaderOf('texture(dots, s.uv).ggg', '#include "lib/stripes.glsl"'));
    await run('export source/look.celadon -o a.celadon.zip --allow .');
    await update(true);
    await expect.poll(() => String(theirs('shaders/look/mine.glsl'))).toContain('.ggg');
  });
});

it.skipIf(!CHROMIUM)('the example page matches the studio in plain Chromium (needs chromium on the PATH)', async () => {
  await writeLook();
  await Promise.all([
    run('export source/look.celadon -o a.celadon.zip --allow .'),
    run(`render source/look.celadon -o studio.png ${CAMERA}`),
  ]);
  const page = await openExample(scene.path());
  const shown = async () => Pixels.fromPng(await page.screenshot());
  const first = await shown();
  expect(first.differenceFrom(readPicture(scene.path('studio.png')), 2)).toBeLessThan(0.001);

  // The game's own objects, lights and background take effect without a refresh.
  const material = await page.evaluate(`{
    const { THREE, scene, draw } = example;
    scene.background = new THREE.Color('#0000ff');
    scene.add(new THREE.DirectionalLight('#ff0000', Math.PI), new THREE.AmbientLight('#ffffff', 0));
    scene.getObjectByName('Ball').position.set(0, 0.8, 0);
    draw();
    scene.getObjectByName('Ball').material.type;
  }`);
  await expect.poll(async () => (await shown()).at(0, 0)).toEqual([0, 0, 255]);
  const moved = await shown();
  expect([material, moved.at(160, 90).map((channel) => channel > 100)]).toEqual([
    'MeshStandardMaterial',
    [true, false, false],
  ]);
});
