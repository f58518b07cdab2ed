import { expect } from 'vitest';
import { distance, encode, paintPng } from '../support/pixels';
import { useScenes } from '../support/scenes';

type Scene = ReturnType<typeof useScenes>;

/** A post effect, as a project stores it. */
export const effect = (shader: string, values = {}, more = {}) => ({ id: shader, shader, values, ...more });

export const grey = (value: number) => [value, value, value];
/** An image of a left and a right half. */
export const halves = (left: number[], right = left) => paintPng(16, 16, (x) => (x < 8 ? left : right));

export const expectColor = (found: number[], linear: number[], most = 1.2) =>
  expect(distance(found, linear.map(encode)), `${found}`).toBeLessThan(most);

/** Expects the colours from left to right along the middle, in equal parts. */
export async function expectAcross(scene: Scene, colors: number[][]) {
  const picture = await scene.picture(32, 32);
  const seen = colors.map((_, at) => picture.sample((at + 0.5) / colors.length));
  const worst = Math.max(...seen.map((color, at) => distance(color, colors[at])));
  expect(worst, JSON.stringify([seen, colors])).toBeLessThan(2);
}

/** How many shadow maps are drawn again for an action, which must draw the picture. */
export async function shadowRedraws({ studio }: Scene, action: () => Promise<unknown>) {
  const before = await studio.glCalls;
  await action();
  await studio.settle();
  const after = await studio.glCalls;
  expect(after.draws).toBeGreaterThan(before.draws);
  return after.shadowClears - before.shadowClears;
}

/** Scenes that can also be probed and counted. */
export function useProbedScenes() {
  const scene = useScenes();
  return Object.assign(scene, {
    /** A pixel of a picture 100 across, with its values by name. */
    async probe(x: number, y: number) {
      await scene.studio.run(({ views }) => (views.isProbing = true));
      await scene.studio.settle();
      const { material, values } = await scene.studio.run(
        ({ engine, viewport }, at) =>
          engine.engine.probe.read({ ...viewport.frame, width: 100, height: 100, pixelRatio: 1 }, ...at),
        [x, y],
      );
      return { material, values: Object.fromEntries(values.map(({ name, numbers }: any) => [name, numbers])) };
    },
    /** Of one frame, with its shadow map drawn already. */
    async drawCalls() {
      await scene.studio.settle();
      return scene.studio.run(({ engine, viewport }) => {
        engine.engine.draw(viewport.frame);
        return engine.engine.statistics.draws;
      });
    },
  });
}
