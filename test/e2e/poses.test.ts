import { cpSync, readFileSync, rmSync } from 'node:fs';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { animationFile, avatarFile, turnOf, type AvatarOptions } from '../support/avatar';
import { celadon, readPicture } from '../support/command-line';
import { errorsInGlb, exportScene, jsonOfGlb } from '../support/exports';
import { distance, encode, paintPng } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { projectText } from '../support/workspace';

const scene = useScenes();
const RED_THEN_BLUE = paintPng(16, 16, (x) => (x < 8 ? [255, 0, 0] : [0, 0, 255]));
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];

/** From the front, 2 m across in 100 pixels, about (0, 1). */
async function open(options: AvatarOptions, model: object = {}, project: object = {}) {
  scene.write('work/avatar.vrm', avatarFile(options));
  const contents = {
    version: 2,
    models: [
      { id: 'avatar', file: 'avatar.vrm', ownLooks: true, rotation: [0, options.version === 0 ? 180 : 0, 0], ...model },
    ],
    camera: frontCamera(1, [0, 1]),
    sun: { direction: [0, 0, 1], shadows: false },
    environment: { color: '#000000', ambientIntensity: 0 },
    ...project,
  };
  await scene.studio.run(({ document }) => document.edit((draft) => (draft.models = [])));
  expect(await scene.studio.open(scene.write('work/a.celadon', projectText(contents)))).toBe(true);
}

async function expectAt(x: number, y: number, color: number[]) {
  const seen = (await scene.picture(100)).at(Math.floor(50 + 50 * x), Math.floor(100 - 50 * y));
  expect(distance(seen, color), `${seen} at ${x}, ${y}`).toBeLessThan(3);
}

const weigh = (name: string, weight?: number) =>
  scene.studio.run(
    ({ poses }, [key, value]) => poses.setWeight(poses.shown.model, key, value ?? undefined),
    [name, weight],
  );
const pauseAt = (time: number) =>
  scene.studio.run(({ playback }, at) => void Object.assign(playback, { isPlaying: false, time: at }), time);

it.each([0, 1] as const)('moves, tints and shifts the face of a VRM %i', async (version) => {
  await open({ version, faceMap: RED_THEN_BLUE });
  await expectAt(-0.05, 1.7, RED);
  await weigh('turn', 1);
  await expectAt(-0.05, 1.7, BLUE);
  await weigh('turn');
  await weigh('happy', 1);
  await expectAt(-0.05, 1.7, BLACK);
  await expectAt(0.1, 1.7, RED);
  await weigh('blush', 0.75);
  await expectAt(0.1, 1.7, [encode(0.25), 0, 0]);
  // From the look's own colour, where it has one.
  await scene.studio.run(({ document }) =>
    document.edit(({ models }) => (models[0].materials[1].inputs.baseColor = [0.4, 0, 0])),
  );
  await expectAt(0.1, 1.7, [encode(0.1), 0, 0]);
});

it('is posed from the panel, a drop and the menu, one undo step each, and reopens so after a move', async () => {
  const { studio } = scene;
  const { page } = studio;
  await open({ version: 1 });
  await studio.menu('Pose/Show Expressions');
  await page.getByRole('searchbox', { name: 'Search expressions' }).fill('dro');
  await expect.poll(() => page.getByRole('complementary', { name: 'Editor' }).getByRole('slider').count()).toBe(1);
  await page.getByRole('slider', { name: 'drop' }).click();
  await page.keyboard.type('1\n');
  await expectAt(0, 1.4, RED);
  await page.getByRole('button', { name: 'Relaxed' }).click();
  await expectAt(0.6, 1.45, BLACK);

  const file = scene.write('work/clips/Bläsh 1.VRMA', animationFile({ expressions: { blush: 1 } }));
  await studio.drop([file], 400, 200);
  await expect.poll(() => studio.status).toBe('Playing Bläsh 1.VRMA');
  for (const time of [0.5, 1]) {
    await pauseAt(time);
    await expectAt(0, 1.4, [encode(1 - time), encode(time), 0]);
  }
  await studio.untilReloaded(file, () =>
    scene.write('work/clips/Bläsh 1.VRMA', animationFile({ expressions: { blush: 1, happy: 1 } })),
  );
  await expectAt(0.2, 1.4, GREEN);

  await studio.run(({ files }) => files.save());
  for (let step = 0; step < 3; step++) await studio.run(({ document }) => document.undo());
  await expectAt(0, 1.7, RED);
  await expectAt(0.6, 1.45, [0.2, 0.4, 0.8].map(encode));
  cpSync(scene.path('work'), scene.path('moved'), { recursive: true });
  expect(await studio.open(scene.path('moved/a.celadon'))).toBe(true);
  rmSync(scene.path('work'), { recursive: true });
  await expectAt(0.2, 1.4, GREEN);

  await studio.answerDialogs(scene.write('bad.vrma', 'not an animation'));
  await studio.menu('Pose/Play a VRM Animation…');
  await expect.poll(() => studio.problems).toEqual(['bad.vrma: cannot be opened: the file is incomplete or damaged']);
  expect((await studio.project).models[0].animations).toEqual([scene.path('moved/clips/Bläsh 1.VRMA')]);
});

it('exports the stance and animations as clips, and says what a clip or a bundle cannot hold', async () => {
  scene.write('work/a.vrma', animationFile({ turns: { head: turnOf(0, 30, 0) }, expressions: { blush: 1 } }));
  await open({ version: 1 }, { stance: 'relaxed', animations: ['a.vrma'], expressions: { happy: 1 } });
  expect((await exportScene(scene.studio, 'glb', scene.path('out.glb'))).join()).toMatch(
    'that its VRM animation changes',
  );
  const glb = readFileSync(scene.path('out.glb'));
  expect(await errorsInGlb(glb)).toEqual([]);
  expect(jsonOfGlb(glb).animations.map(({ name }: any) => name)).toEqual(['a.vrma', 'Relaxed']);
  expect(jsonOfGlb(glb).meshes[1].weights).toEqual([0.5, 0]);
  const notes = await scene.studio.run(async ({ exports, sceneEdits }) => {
    // Each material costs a bundle three pictures.
    sceneEdits.toggleObjects('avatar', ['Body']);
    await exports.prepareBundle();
    const { notes } = exports.outgoing!.ready!;
    exports.dismiss();
    return notes;
  });
  expect(notes.join()).toMatch('The pose and expressions of avatar.vrm are left out');
});

describe('a VRM export', () => {
  async function inThreeVrm(file: Buffer) {
    const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
    // Node decodes no images.
    loader.register(() => ({ name: 'no images', loadTexture: async () => null as any }));
    return (await loader.parseAsync(new Uint8Array(file).buffer, '')).userData.vrm;
  }
  const avatarDataOf = (file: Buffer) =>
    JSON.stringify(jsonOfGlb(file), (key, value) =>
      /^(material(s|Properties)|texture|thumbnailImage|buffer(s|Views?)|images|textures|samplers|extensionsUsed)$/.test(
        key,
      )
        ? undefined
        : value,
    );

  it.each([0, 1] as const)('of version %i has the new look, and all else as it was', async (version) => {
    const { studio } = scene;
    const values = { shadeColorFactor: [0.1, 0.6, 0.3], shadingShiftFactor: -0.3, shadingToonyFactor: 0.8 };
    const materials = [{ name: 'Body', shader: 'mtoon', values }];
    await open(
      { version, faceMap: RED_THEN_BLUE },
      { materials, expressions: { blush: 1 } },
      { sun: { direction: [1, 0.2, 0.4], shadows: false } },
    );
    const notes = await exportScene(studio, 'vrm', scene.path('out.vrm'));
    expect(notes.join()).toMatch('the pose and the weights set in Celadon');
    const [source, written] = ['work/avatar.vrm', 'out.vrm'].map((name) => readFileSync(scene.path(name)));
    expect(await errorsInGlb(written)).toEqual([]);
    expect(avatarDataOf(written)).toBe(avatarDataOf(source));
    expect(jsonOfGlb(written).images).toHaveLength(2);

    const vrm = await inThreeVrm(written);
    expect(vrm.meta.name ?? vrm.meta.title).toBe('Boxes');
    expect(vrm.springBoneManager.joints.size).toBeGreaterThan(0);
    expect(vrm.materials[0].shadingShiftFactor).toBeCloseTo(-0.3);
    expect(vrm.materials[0].shadingToonyFactor).toBeCloseTo(0.8);
    expect(vrm.materials[1].color.toArray()).toEqual([1, 1, 1].map((one) => expect.closeTo(one)));
    vrm.expressionManager.setValue('blush', 1);
    vrm.update(0);
    expect(vrm.materials[1].color.r).toBeCloseTo(0);

    await weigh('blush');
    const before = await scene.picture(100);
    const project = await studio.project;
    const models = [{ id: 'again', file: 'out.vrm', ownLooks: true, rotation: project.models[0].rotation }];
    await studio.open(scene.write('b.celadon', projectText({ ...project, version: 2, models })));
    expect((await scene.picture(100)).count((color, x, y) => distance(color, before.at(x, y)) > 2)).toBe(0);
  });

  it.each([0, 1] as const)('of version %i leaves out a hidden object, with what refers to it', async (version) => {
    await open({ version, faceMap: RED_THEN_BLUE }, { objects: [{ name: 'Face', hidden: true }] });
    expect(await exportScene(scene.studio, 'vrm', scene.path('out.vrm'))).toContain(
      'Hidden objects are left out: Face',
    );
    const written = readFileSync(scene.path('out.vrm'));
    expect(await errorsInGlb(written)).toEqual([]);
    expect([jsonOfGlb(written).meshes.length, jsonOfGlb(written).images.length]).toEqual([1, 1]);
    expect((await inThreeVrm(written)).expressionManager.getExpression('happy').binds).toEqual([]);
  });

  it.each([0, 1] as const)('of version %i binds a second look on one material like the first', async (version) => {
    const materials = [{ name: 'Copy', basedOn: 'Face', shader: 'toon' }];
    await open({ version, hasTwin: true }, { materials, objects: [{ name: 'Twin', assigned: { Face: 'Copy' } }] });
    await exportScene(scene.studio, 'vrm', scene.path('out.vrm'));
    const vrm = await inThreeVrm(readFileSync(scene.path('out.vrm')));
    const { binds } = vrm.expressionManager.getExpression('blush');
    expect(new Set(binds.map(({ material }: any) => material.name.replace(' (Outline)', '')))).toEqual(
      new Set(['Face', 'Copy']),
    );
  });

  it('never replaces its source, and refuses a model that is no VRM', async () => {
    await open({ version: 1 });
    await expect(exportScene(scene.studio, 'vrm', scene.path('work/avatar.vrm'))).rejects.toThrow(
      'the scene uses this file',
    );
    await open({});
    await expect(exportScene(scene.studio, 'vrm', scene.path('out.vrm'))).rejects.toThrow('it is no VRM avatar');
  });
});

it('takes a pose on the command line, and names what is close to a wrong expression', async () => {
  scene.write('a.vrm', avatarFile({ version: 1 }));
  scene.write('a.vrma', animationFile({ expressions: { blush: 1 } }));
  const view = '--size 9x9 --camera 0.3,1.7,0.6 --target 0.3,1.7,0 --light 0,0,1 -o a.png'.split(' ');
  const [posed, wrong] = await Promise.all([
    celadon(scene.path(), 'render', 'a.vrm', ...view, ...'--animation a.vrma --time 1 --expression slide=1'.split(' ')),
    celadon(scene.path(), 'export', 'a.vrm', '--format', 'vrm', '-o', 'b.vrm', '--expression', 'blinkk=1'),
  ]);
  expect(posed.stderr).toBe('');
  expect(distance(readPicture(scene.path('a.png')).sample(), GREEN)).toBeLessThan(3);
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('Close to it: blink, blinkLeft') });
});
