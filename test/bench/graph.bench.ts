// The example graphs against their shader files.
import { examplePath } from '../support/graphs';
import { Studio } from '../support/studio';
import { writeProject } from './files';
import { camera, frame, knotOrBall, writeShapes } from './shapes';
import { median, verdict } from './timing';

const ROUNDS = 24;

const models = [{ id: 'scene', file: await writeShapes(knotOrBall) }];
const studio = await Studio.launch(writeProject('scene', { models, camera }), [1600, 960]);

const gpu = await studio.run(({ engine }) => engine.gpu.name);
console.log(`Graph over shader file at 1280×720, median of ${ROUNDS} rounds, on ${gpu}`);
for (const name of ['toon', 'cel', 'interior', 'outline']) {
  const { samples, differing, worst } = await studio.run(
    async ({ engine: store, document: { project } }, { shaders, frame, rounds }) => {
      const [engines, pictures] = [[], []] as any[][];
      for (const shader of shaders) {
        const engine = new store.engine.constructor(document.createElement('canvas'), {
          ...store.engine.host,
          watch: Boolean,
        });
        const use =
          shaders[0] === 'outline'
            ? { post: [{ id: 'ink', shader, enabled: true, layers: 'all', values: {} }] }
            : { defaultLook: { ...project.defaultLook, shader } };
        engine.follow({ project: { ...project, ...use } });
        pictures.push((await engine.capture(frame)).rgba);
        engines.push(engine);
      }
      // The order turns, so that each follows every other. The first rounds fill caches.
      const samples: number[][] = [];
      for (let round = -2; round < rounds; round++) {
        const sample: number[] = [];
        for (const index of [0, 1, 2, 3].map((turn) => (4 + round + (round & 4 ? 4 - turn : turn)) % 4)) {
          const start = performance.now();
          engines[index].draw(frame);
          engines[index].finish();
          sample[index] = performance.now() - start;
        }
        if (round >= 0) samples.push(sample);
      }
      for (const { renderer } of engines) renderer.forceContextLoss();
      const gaps: number[] = Array.from(pictures[0], (value: number, index) => Math.abs(value - pictures[1][index]));
      const differing = new Set(gaps.flatMap((gap, index) => (gap > 5 ? [index >> 2] : []))).size;
      return { samples, differing, worst: gaps.reduce((a, b) => Math.max(a, b)) };
    },
    {
      shaders: [name, examplePath(name), name, examplePath(name)],
      frame,
      rounds: ROUNDS,
    },
  );
  const [shader, graph] = [0, 1].map((index) => median(samples.map((sample) => sample[index])).toFixed(1));
  // The shader file over its own twin shows how much of a difference is noise.
  const control = median(samples.map(([a, , c]) => c / a)).toFixed(2);
  const ratio = verdict(median(samples.map(([a, b, c, d]) => (b + d) / (a + c))), 1.05);
  console.log(
    `  ${name}: ${graph} ms over ${shader} ms, ${ratio}, control ${control} ×;`,
    `${differing} pixels differ by over 5/255, the worst by ${worst}`,
  );
}

await studio.close();
