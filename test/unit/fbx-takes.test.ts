import { describe, expect, it } from 'vitest';
import { card, FbxFile } from '../support/fbx';
import { near, POINTER, R, T, useFbx } from './fbx-fixtures';

const { open } = useFbx();

describe('an FBX take', () => {
  it.each([
    ['linear', 4, [0, 0], 8],
    ['stepped', 2, [0, 0], 0],
    ['eased', 0x408, [0, 0], 5],
    ['thrown', 0x408, [32, 0], 14],
  ])('follows a curve that is %s', async (_, flags, slopes, x) => {
    const file = new FbxFile();
    file.animate(file.take('Go').layer, file.mesh('Pointer', POINTER).model, T, 'X', { 0: 0, 2: 32 }, flags, slopes);
    expect((await open(file)).tip(0.5)).toEqual(near([1 + x, 0, 0]));
  });

  // Hermite's curve at a half is the mean of its ends, and an eighth of the difference of their slopes.
  it.each([
    ['none', [0, 0, 0], 16 + (32 - 16) / 8, 32 + 16 / 8],
    ['tension', [1, 0, 0], 16, 32],
    ['continuity', [0, -1, 0], 16 + (64 - 32) / 8, 32],
    ['bias', [0, 0, 1], 16 + (0 - 32) / 8, 32 + 32 / 8],
  ])('follows TCB keys with %s', async (_, settings, early, late) => {
    const file = new FbxFile();
    const { model } = file.mesh('Pointer', POINTER);
    file.animate(file.take('Go').layer, model, T, 'X', { 0: 0, 1: 32, 2: 32 }, 0x208, settings);
    const { tip } = await open(file);
    expect([tip(0.5), tip(1.5)]).toEqual([near([1 + early, 0, 0]), near([1 + late, 0, 0])]);
  });

  it('names the objects whose constraints should move them, and were not baked', async () => {
    const file = new FbxFile();
    const { layer } = file.take('Swing');
    const [arm, post] = [file.model('Arm'), file.model('Post')];
    const hand = file.model('Hand', {}, arm);
    file.animate(layer, arm, R, 'Z', { 0: 0, 1: 90 });
    const constrained = (name: string, source: number, settings = {}, parent = 0) => {
      const constraint = file.add('Constraint', '', 'Parent-Child', settings);
      file.link(source, constraint, 'Source (Parent)');
      return file.link(file.mesh(name, card(), {}, parent).model, constraint, 'Constrained object (Child)');
    };
    constrained('Sword', hand);
    constrained('Still', post);
    constrained('Off', hand, { Active: 0 });
    constrained('Carried', hand, {}, arm);
    file.animate(layer, constrained('Baked', hand), R, 'Z', { 0: 0, 1: 90 });
    expect((await open(file)).problems).toEqual([expect.stringMatching(/^warning: object "Sword": constraints do/)]);
  });

  it('turns all the way round a pivot, and moves only its own of two namesakes', async () => {
    const file = new FbxFile();
    file.mesh('Twin', POINTER);
    const { model } = file.mesh('Twin', POINTER, { RotationPivot: [3, 0, 0] });
    file.animate(file.take('Spin').layer, model, R, 'Z', { 0: 0, 4: 360 });
    const { meshes, pointsOf } = await open(file);
    expect(meshes.map((mesh) => pointsOf(mesh, 3)[0].toArray())).toEqual([near([1, 0, 0]), near([3, 2, 0])]);
  });

  it('adds its layers by their weights, apart from other takes', async () => {
    const file = new FbxFile();
    const { model } = file.mesh('Pointer', POINTER);
    const { stack, layer } = file.take('Layered');
    file.animate(layer, model, T, 'X', { 0: 0, 2: 2 });
    file.animate(file.link(file.add('AnimationLayer', '', '', { Weight: 50 }), stack), model, T, 'X', { 0: 0, 2: 20 });
    file.animate(file.take('Other').layer, model, T, 'Y', { 0: 0, 4: 4 });
    const { clips, tip } = await open(file);
    expect(clips).toMatchObject([
      { name: 'Layered', duration: 2 },
      { name: 'Other', duration: 4 },
    ]);
    expect(clips.map((clip) => tip(1, clip))).toEqual([near([7, 0, 0]), near([1, 1, 0])]);
  });
});
