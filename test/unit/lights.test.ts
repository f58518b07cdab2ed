import fc from 'fast-check';
import { Box3, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { awakeEffects } from '#shared/document/after-dark';
import { applyRig } from '#shared/document/lighting-rigs';
import { createProject } from '#shared/document/project';
import { parseProject, serializeProject } from '#shared/document/project-file';
import { PosedBoxes } from '../../renderer/engine/assets/models/posed-boxes';
import { placeLamp } from '../../renderer/engine/lamp-placement';
import { shownLights } from '../../renderer/engine/scene/lights';
import { groupExtent, LightView, MAX_LEVELS, type Body } from '../../renderer/engine/scene/shadow-levels';

const number = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const point = (most: number) => fc.tuple(number(-most, most), number(-most, most), number(-most, most));
function bodyAt(centre: number[], side: number): Body {
  const box = new Box3().setFromCenterAndSize(new Vector3(...centre), new Vector3(side, side, side));
  return { boxes: PosedBoxes.of(box), box, casts: true, displaces: false };
}
const bodies = (most: number) =>
  fc.array(
    fc.tuple(point(most), number(0.1, most)).map(([centre, side]) => bodyAt(centre, side)),
    { minLength: 1, maxLength: 12 },
  );
const SUN: [number, number, number] = [0.3, 0.8, 0.5];
const RUNS = { seed: 17, numRuns: 200 };

it('fits the near maps the same with and without something far away', () => {
  fc.assert(
    fc.property(bodies(2), point(1), number(0.2, 1.5), (near, at, span) => {
      const focus = { point: new Vector3(...at), span };
      const wide = [...near, bodyAt([1000, -5, 0], 1)];
      const [alone, beside] = [near, wide].map((all) => new LightView(all, SUN, new Vector3()).levelsFor(focus));
      expect(beside.slice(0, -1).map(({ box }) => box)).toEqual(alone.map(({ box }) => box));
      expect(groupExtent(wide, focus.point)).toBe(groupExtent(near, focus.point));
    }),
    RUNS,
  );
});

it('keeps texels fixed in the world, and has every caster that a window can be read over', () => {
  fc.assert(
    fc.property(bodies(3000), point(50), point(1e5), number(0.01, 5), (all, at, origin, span) => {
      const view = new LightView([...all, bodyAt(at, 9000)], SUN, new Vector3(...origin));
      const levels = view.levelsFor({ point: new Vector3(...at), span });
      const [focus, shift] = [at, origin].map((place) => new Vector3(...place).applyMatrix4(view.toLight));
      expect(levels.length).toBe(MAX_LEVELS);
      for (const { box, reach, casters } of levels.slice(0, -1)) {
        const texels = ((box.min.x + shift.x) * 4096) / (box.max.x - box.min.x);
        expect(Math.abs(texels - Math.round(texels))).toBeLessThan(0.01);
        expect([box.min.x < focus.x - reach, box.max.y > focus.y + reach]).toEqual([true, true]);
        for (const body of all)
          if (body.box.distanceToPoint(new Vector3(...at)) < reach) expect(casters).toContain(body);
      }
    }),
    RUNS,
  );
});

it("keeps a version 1 project's lamps flat and without shadows, also after a save", () => {
  const open = (version: number, lights: object[]) =>
    parseProject(JSON.stringify({ format: 'celadon-project', version, lights }), '/a.celadon');
  const saved = parseProject(serializeProject(open(1, [{ id: 'a' }]), '/a.celadon'), '/a.celadon');
  expect([saved.globals, saved.lights[0].shadows]).toEqual([{ flatLamps: true }, false]);
  for (const project of [open(1, []), open(2, [{ id: 'a' }])]) expect(project.globals).toEqual({});
});

it('switches on what waits for the dark under the night rig alone', () => {
  const project = createProject({
    lights: [{ id: 'always' }, { id: 'night', afterDark: true }],
    post: [{ id: 'bloom', shader: 'bloom', afterDark: true }],
  });
  const under = (rig: 'night' | 'sunset') => {
    applyRig(project, rig, [0, 0, 1]);
    return [shownLights(project).length, awakeEffects(project)[0].enabled];
  };
  expect([under('sunset'), under('night')]).toEqual([
    [1, false],
    [2, true],
  ]);
});

it('puts a new lamp beside what is framed, in a wide scene or on a selection that surrounds the view', () => {
  const camera = { position: [500, 1, 2], target: [500, 1, 0], fov: 30, orthographic: false } as any;
  const scene = { center: [0, 0, 0], radius: 900 } as any;
  for (const selected of [undefined, scene]) {
    const { position, range } = placeLamp('point', camera, scene, selected);
    const away = new Vector3(...position).distanceTo(new Vector3(500, 1, 0));
    expect([away > 0.5, away < 1, range > 2 * away, range < 3]).toEqual([true, true, true, true]);
  }
});

it('gives each of eight lamps a side of its own, and gives a free side out again', () => {
  const camera = { position: [0, 1, 6], target: [0, 0, 0], fov: 35, orthographic: false } as any;
  const add = (type: 'point' | 'spot', others: any[]) =>
    placeLamp(type, camera, { center: [0, 0, 0], radius: 1 }, undefined, others);
  const lamps: ReturnType<typeof add>[] = [];
  for (let at = 0; at < 8; at++) lamps.push(add(at % 2 ? 'spot' : 'point', lamps));
  const sides = lamps.map(({ position }) => new Vector3(...position));
  for (const [at, side] of sides.entries()) {
    expect(side.angleTo(new Vector3(...lamps[at].direction))).toBeCloseTo(0);
    for (const other of sides.slice(0, at)) expect(side.angleTo(other)).toBeGreaterThan(0.5);
  }
  expect(add('point', lamps.slice(1))).toEqual(lamps[0]);
});
