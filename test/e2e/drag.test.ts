import { expect, it } from 'vitest';
import { quad, sphere, type MeshSpec } from '../support/models';
import { Pixels, solidPng } from '../support/pixels';
import { frontCamera, towards, useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes([900, 560], { rehearses: true });
const ball = (name: string, x: number, y: number, z = 0): MeshSpec => ({
  geometry: sphere(16, 0.3),
  position: [x, y, z],
  material: { name, color: [0.8, 0.5, 0.3, 1] },
});

it('redraws only what an edit touches during a drag, and gives the whole frame to the bit', async () => {
  await scene.show(
    [
      { ...ball('Edited', -0.8, 0.4), bone: { degrees: 30, moves: (_, y) => y > 0 } },
      ball('Lined', -0.2, 0.4, 0.5),
      ball('Far', 0.8, -0.6),
      // The later of two faces in one plane must stay on top.
      { geometry: quad(0.4), position: [0.6, 0.5, 0], material: { name: 'Under' } },
      { geometry: quad(0.4), position: [0.7, 0.6, 0], material: { name: 'Over', color: [0, 1, 0, 1] } },
      {
        geometry: quad(1.2),
        position: [0, 0.2, 1],
        material: { name: 'Pane', color: [0, 0, 1, 0.3], alphaMode: 'BLEND' },
      },
    ],
    {
      camera: { ...frontCamera(), orthographic: false },
      environment: { sky: 'gradient', ambientIntensity: 1 },
      sun: { direction: towards(40, 40) },
      materials: ['Edited', 'Lined', 'Under', 'Pane'].map((name) => ({
        name,
        values: { OUTLINE: name === 'Lined', outlineWidth: 12 },
      })),
      post: [{ id: 'vignette', shader: 'vignette' }],
    },
  );

  async function step(patch: object) {
    await scene.studio.page.evaluate(`{
      const { engine: { engine, canvas }, viewport } = stores;
      // Otherwise the window's own frame would come between the edit and the step.
      engine.draw = () => ({ isDraft: false, finished: Promise.resolve() });
      window.shoot = (isDragged) => {
        engine.live.pace.times.clear();
        engine.constructor.prototype.draw.call(engine, viewport.frame, {}, isDragged);
        const bytes = new Uint8Array(canvas.width * canvas.height * 4);
        const gl = canvas.getContext('webgl2');
        gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        return { bytes, draws: engine.statistics.draws };
      };
      void (window.before = shoot(false));
    }`);
    await scene.change(patch);
    return scene.studio.page.evaluate<object>(`stores.engine.engine.settled().then(() => {
      const [dragged, whole] = [shoot(true), shoot(false)];
      delete stores.engine.engine.draw;
      const differs = (one) => one.bytes.some((byte, at) => byte !== whole.bytes[at]);
      return { changes: differs(before), isExact: !differs(dragged), saves: dragged.draws < whole.draws };
    })`);
  }
  const material = (at: number, look: object) => ({ models: { 0: { materials: { [at]: look } } } });
  const [less, all] = [true, false].map((saves) => ({ changes: true, isExact: true, saves }));

  for (const at of [0, 1, 2]) expect(await step(material(at, { values: { ambient: 0.2 } })), `${at}`).toEqual(less);
  expect(await step(material(0, { inputs: { baseColor: '#20ffff' } }))).toEqual(less);
  expect(await step({ post: { 0: { values: { amount: 0.9 } } } })).toEqual(less);
  expect(await step(material(1, { values: { outlineWidth: 3 } }))).toEqual(all);
  expect(await step({ environment: { ambientIntensity: 0.3 } })).toEqual(all);
  expect(await step(material(3, { values: { ambient: 0.2 } }))).toEqual(all);

  // An effect under the pane takes the surfaces' picture away, but the depth and normals stay.
  await scene.change({ post: { 0: { shader: 'outline', placement: 'beforeTransparent' } } });
  await scene.studio.settle();
  expect(await step(material(0, { values: { ambient: 1.5 } }))).toEqual(less);

  // Fog has depths of its own, with the hulls. They stay too, unless they move into the other's target.
  const fog = { id: 'fog', shader: 'fog', enabled: true, layers: 'all', values: { start: 0.5 } };
  await scene.change({ post: { 1: fog } });
  await scene.studio.settle();
  expect(await step({ post: { 1: { values: { start: 0.2 } } } })).toEqual(less);
  expect(await step({ post: { 0: { enabled: false } } })).toEqual(all);
});

it('drafts a slow drag with its lines and shadows in place, and shows the exact picture when the hand rests', async () => {
  const { studio } = scene;
  const { page } = studio;
  await scene.show([ball('Ball', 0, 0, 1), { geometry: quad(2) }], {
    defaultLook: { values: { OUTLINE: true, outlineWidth: 6, outlineColor: '#ff00ff', outlineTint: 0 } },
    sun: { direction: towards(25, 15) },
  });
  await page.evaluate(`{
    const { engine: { engine, canvas } } = stores;
    const draw = engine.draw.bind(engine);
    window.shown = [];
    engine.draw = (...all) => {
      for (const ms of [500, 500]) engine.live.pace.record('whole', ms);
      const drawn = draw(...all);
      shown.push([drawn.isDraft, canvas.toDataURL().split(',')[1]]);
      return drawn;
    };
  }`);
  await studio.viewport.hover();
  const { x, y, width, height } = (await studio.viewport.boundingBox())!;
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 8, y + height / 2);
  await page.waitForFunction(() => (window as any).shown.at(-2)?.[0] && !(window as any).shown.at(-1)[0]);
  const shown = await page.evaluate<[boolean, string][]>('(delete stores.engine.engine.draw, shown.slice(-2))');
  await page.mouse.up();
  await page.keyboard.up('Shift');

  const [draft, rested] = shown.map(([, png]) => Pixels.fromPng(Buffer.from(png, 'base64')));
  expect(rested.differenceFrom(await scene.picture(rested.width, rested.height), 0)).toBe(0);
  expect(draft.differenceFrom(rested)).toBeGreaterThan(0);
  expect(draft.differenceFrom(rested, 24)).toBeLessThan(0.02);
  // A ring 6 pixels wide around the ball, whose outline has 16 sides.
  const ring = Math.PI * ((0.15 * draft.height + 6) ** 2 - (0.15 * draft.height) ** 2);
  expect(draft.count(([red, green, blue]) => red > 250 && green < 5 && blue > 250) / ring).toBeCloseTo(1, 1);
});

it('compiles the other role while idle, keeps quiet about its faults, and then draws nothing', async () => {
  const { studio } = scene;
  const perRole = (background: string) =>
    shaderOf('TONE', `#ifdef FOREGROUND\n#define TONE vec3(1, 0, 0)\n#else\n#define TONE ${background}\n#endif`);
  await scene.show([ball('Bad', 0.7, 0), ball('Good', 0, 0)], {
    materials: [
      { name: 'Bad', shader: scene.write('bad.glsl', perRole('missing')) },
      { name: 'Good', shader: scene.write('good.glsl', perRole('vec3(0, 0, 1)')) },
    ],
  });
  await studio.page.waitForFunction(() => !(window.stores.engine.engine as any).rehearsal.next);
  const idle = await studio.glCalls;
  await studio.frames(20);
  expect(await studio.glCalls).toEqual(idle);

  await scene.change({ models: { 0: { materials: { 1: { role: 'background' } } } } });
  expect((await scene.picture(32)).sample()).toEqual([0, 0, 255]);
  expect((await studio.glCalls).links).toBe(idle.links);
  await scene.change({ models: { 0: { materials: { 0: { role: 'background' } } } } });
  await studio.settle();
  expect(await studio.problems).toEqual([expect.stringMatching(/^bad.glsl:.*missing/)]);
});

it("rehearses a see-through material's other role without a draw that WebGL refuses", async () => {
  const material = {
    name: 'Veil',
    albedo: solidPng([200, 90, 40]),
    color: [1, 1, 1, 0.8],
    alphaMode: 'BLEND' as const,
  };
  await scene.show([{ geometry: sphere(16), material }], { sun: { shadows: true } });
  await scene.studio.page.waitForFunction(() => !(window.stores.engine.engine as any).rehearsal.next);
  await scene.studio.run(({ engine }) => engine.engine.finish());
  await scene.studio.frames(2);
  expect(scene.studio.pageErrors).toEqual([]);
});
