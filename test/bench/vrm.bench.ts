// Frame time of corpus avatars in their own looks, against three-vrm.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Studio } from '../support/studio';
import { AVATARS } from './avatars';
import { writeProject } from './files';
import { verdict } from './timing';
import { loadInPage, takeTurns } from './turns';

const ROUNDS = 15;
const projects = Object.entries(AVATARS).map(([name, file]) => {
  const contents = { models: [{ id: 'model', file, ownLooks: true }], sun: { direction: [0.48, 0.64, -0.6] } };
  return { name, project: writeProject(name, { version: 2, ...contents }), vrm: readFileSync(file, 'base64') };
});

const studio = await Studio.launch(projects[0].project, [480, 320]);
await loadInPage(studio, join(import.meta.dirname, 'reference-scene.ts'));
for (const { name, project, vrm } of projects) {
  if (project !== projects[0].project) await studio.open(project);
  await studio.run(
    async ({ engine: { engine }, document }, { name, vrm }) => {
      const { bench, contenders } = window as any;
      // From the waist up, so that shading and not the empty background takes most of the time.
      const { center, max, radius } = engine.scene.extent(0);
      const target = [center[0], 0.68 * max[1], center[2]];
      const camera = {
        position: [target[0], target[1], target[2] - 1.1 * max[1]],
        target,
        fov: 35,
        orthographic: false,
      };
      const frame = { camera, width: 900, height: 900, pixelRatio: 1, time: 0 };
      contenders[name] = await bench.celadon({}, frame);
      const setup = { frame, sun: document.project.sun.direction, center, reach: radius };
      contenders[`${name}, three-vrm`] = await bench.reference(vrm, setup);
      contenders[`${name}, unlit`] = await bench.reference(vrm, { ...setup, material: 'unlit' });
    },
    { name, vrm },
  );
}
const gpu = await studio.run(({ engine }) => engine.gpu!.name);
const costs = await takeTurns(studio, ROUNDS);
await studio.close();

console.log(`Frame time at 900×900 against three-vrm, mean of ${ROUNDS}, on ${gpu}`);
for (const { name } of projects) {
  const [ours, theirs] = [costs[name].frame, costs[`${name}, three-vrm`].frame];
  console.log(`  ${name}: ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms, ${verdict(ours / theirs, 0.8)}`);
  console.log(`    unlit: ${(costs[`${name}, unlit`].frame / theirs).toFixed(2)} ×`);
}
