// The character look fitted to MToon: the export is opened again, and must show what the look showed.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { errorsInGlb, exportScene, jsonOfGlb } from '../support/exports';
import { quad, sphere, type MeshSpec } from '../support/models';
import { distance, paintPng, solidPng } from '../support/pixels';
import { frontCamera, towards, useScenes } from '../support/scenes';
import { projectText } from '../support/workspace';

const scene = useScenes();
const PLAIN = { SECOND_SHADE: false, WARM_EDGE: false, CAST_SHADOW: false, lift: 0.85, darkLift: 0.5 };
const [SKIN, WHITE, BLUE] = [
  [250, 205, 175],
  [240, 240, 240],
  [60, 110, 200],
];

async function exportAndOpen(name: string, direction: number[]) {
  const notes = await exportScene(scene.studio, 'glb', scene.path(name));
  const project = {
    version: 2,
    models: [{ id: name, file: name, ownLooks: true }],
    camera: frontCamera(),
    sun: { direction, shadows: false },
    environment: { color: '#000000', ambientIntensity: 0 },
  };
  await scene.studio.open(scene.write('again.celadon', projectText(project)));
  const glb = readFileSync(scene.path(name));
  expect(await errorsInGlb(glb)).toEqual([]);
  const { materials, images } = jsonOfGlb(glb);
  const mtoonOf = (wanted: string) => materials.find((one: any) => one.name === wanted).extensions.VRMC_materials_mtoon;
  return { notes, mtoonOf, images };
}

it('keeps the lifts, warm skin and cool white in shade, a painted shade map and the outline width', async () => {
  const materials = [
    { name: 'Atlas', color: [0.7, 0.5, 0.5, 1] },
    { name: 'Even', albedo: solidPng(SKIN) },
    { name: 'Bare', color: [0.9, 0.5, 0.3, 1] },
    { name: 'Painted', albedo: solidPng(SKIN), color: [0.5, 0.5, 0.5, 1] },
  ];
  const atlas = paintPng(64, 4, (x) => [SKIN, WHITE, BLUE, [150, 135, 128]][x >> 4]);
  const albedoMap = { file: scene.write('atlas.png', atlas), offset: [0.25, 0] };
  const painted = {
    OUTLINE: true,
    shadeMap: { file: scene.write('shade.png', solidPng([20, 160, 90])) },
    outlineWidthMap: { file: scene.write('width.png', solidPng([200, 0, 0])) },
  };
  await scene.show(
    materials.map((material, row) => ({
      geometry: quad(2, 0.5),
      position: [0, 0.75 - row / 2, 0],
      material,
    })) as MeshSpec[],
    {
      defaultLook: { shader: 'character', values: PLAIN },
      materials: [
        { name: 'Atlas', shader: 'character', values: PLAIN, inputs: { albedoMap } },
        { name: 'Painted', shader: 'character', values: { ...PLAIN, ...painted } },
      ],
      sun: { direction: [0, 0, -1], shadows: false },
    },
  );
  const swatches = async () => {
    const picture = await scene.picture(64);
    return [8, 24, 40, 56].flatMap((y) => [8, 24, 40, 56].flatMap((x) => picture.at(x, y)));
  };
  const before = await swatches();
  expect(before.slice(-3)).toEqual([20, 160, 90]);

  await scene.light([0, 0, 1]);
  const lit = await swatches();

  const { notes, mtoonOf, images } = await exportAndOpen('shade.glb', [0, 0, -1]);
  expect(distance(await swatches(), before)).toBeLessThan(3);
  await scene.light([0, 0, 1]);
  expect(distance(await swatches(), lit)).toBeLessThan(3);
  expect(notes.join()).not.toMatch(/richness|lift|map/);
  // An image is added only where a factor will not do, and one that it replaces is dropped.
  const names: string[] = images.map(({ name }: any) => name);
  const [stem, ...others] = names.flatMap((name) => /(.*) shade$/.exec(name)?.[1] ?? []);
  expect([others, names.filter((name) => name.startsWith(stem))]).toEqual([[], [`${stem} lit`, `${stem} shade`]]);
  expect(mtoonOf('Painted').outlineWidthMultiplyTexture).toBeDefined();
});

it('leaves a face lit under a side light, and a body shaded', async () => {
  const ball = (name: string, y: number): MeshSpec => ({
    geometry: sphere(24, 0.5),
    position: [0, y, 0],
    material: { name },
  });
  await scene.show([ball('Face', 0.5), ball('Body', -0.5)], {
    defaultLook: { shader: 'character', values: { ...PLAIN, FACE: true } },
    materials: [{ name: 'Face', shader: 'character', values: { ...PLAIN, FACE: true, FRINGE_SHADOW: true } }],
  });
  await exportAndOpen('face.glb', towards(90));
  const picture = await scene.picture(64);
  // Half a radius to either side, where N·L is ±0.5.
  const contrastAt = (y: number) => picture.at(40, y)[0] - picture.at(24, y)[0];
  expect(contrastAt(16)).toBe(0);
  expect(contrastAt(48)).toBeGreaterThan(50);
});
