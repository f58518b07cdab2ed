// What lamps' shadows and the main light's finer maps add to a frame.
import { lightSchema } from '../../shared/document/project';
import { Studio } from '../support/studio';
import { writeProject } from './files';
import { camera, frame, knot, writeShapes } from './shapes';
import { median } from './timing';

const ROUNDS = 9;
const lamps = (count: number, shadows: boolean) =>
  Array.from({ length: count }, (_, at) =>
    lightSchema.parse({ id: `${at}`, position: [at - 1.5, 3, 1], range: 12, intensity: 2, shadows }),
  );
/** Each with the case that it is measured against. */
const CASES: Record<string, { lights?: object[]; isWide?: boolean; moves?: boolean; against?: string }> = {
  'no lamp': {},
  'one lamp': { lights: lamps(1, false), against: 'no lamp' },
  'one lamp with shadows': { lights: lamps(1, true), against: 'one lamp' },
  'one moving lamp with shadows': { lights: lamps(1, true), moves: true, against: 'one lamp' },
  'four lamps': { lights: lamps(4, false), against: 'no lamp' },
  'four lamps with shadows': { lights: lamps(4, true), against: 'four lamps' },
  'a cube 1 km away': { isWide: true, against: 'no lamp' },
};

const models = [
  { id: 'scene', file: await writeShapes(knot) },
  { id: 'cube', shape: 'cube', position: [1000, 2, 0] },
];

const studio = await Studio.launch(writeProject('scene', { version: 2, models, camera }), [480, 320]);
const { gpu, times } = await studio.page.evaluate(
  `(async ({ frame, cases, rounds }) => {
    const { engine: store, document: { project: whole } } = window.stores;
    const contenders = {};
    for (const [name, { lights = [], isWide, moves }] of Object.entries(cases)) {
      const engine = new store.engine.constructor(document.createElement('canvas'), { ...store.engine.host, watch() {} });
      const project = { ...whole, lights, models: whole.models.slice(0, isWide ? 2 : 1) };
      engine.follow({ project });
      await engine.settled();
      contenders[name] = async (round) => {
        if (moves) engine.follow({ project: { ...project, lights: [{ ...lights[0], position: [round / 10, 3, 1] }] } });
        await engine.settled();
        engine.draw(frame);
        engine.finish();
      };
    }
    // Taking turns spreads any slow spell over all of them. The first round compiles and fills caches.
    const times = {};
    for (let round = -1; round < rounds; round++) {
      for (const [name, draw] of Object.entries(contenders)) {
        const start = performance.now();
        await draw(round);
        if (round >= 0) (times[name] ??= []).push(performance.now() - start);
      }
    }
    return { gpu: store.gpu.name, times };
  })(${JSON.stringify({ frame, cases: CASES, rounds: ROUNDS })})` as unknown as () => any,
);
await studio.close();

console.log(`Frame time at 1280×720, median of ${ROUNDS}, on ${gpu}`);
for (const [name, { against }] of Object.entries(CASES)) {
  const time = median(times[name]);
  const ratio = against ? `, ${(time / median(times[against])).toFixed(2)} × ${against}` : '';
  console.log(`  ${name}: ${time.toFixed(1)} ms${ratio}`);
}
