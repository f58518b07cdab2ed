// Frame time of the toon shader against MToon, MeshToonMaterial and an unlit material.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { paintPng } from '../support/pixels';
import { Studio } from '../support/studio';
import { writeProject } from './files';
import { camera, frame, knotOrBall, writeShapes } from './shapes';
import { verdict } from './timing';
import { loadInPage, takeTurns } from './turns';

const ROUNDS = 15;
const TERMS_OFF = { CORE_SHADOW: false, HALO: false, SIDE_SHINE: false, SPECULAR: false };
const LOOKS = {
  'toon, foreground': {},
  'toon, background': { role: 'background' },
  'toon, ramp and shadow only': { values: TERMS_OFF },
};
const REFERENCES = {
  MToon: { material: 'MToon' },
  'MToon, straight to an 8-bit canvas': { material: 'MToon', toCanvas: true },
  MeshToonMaterial: { material: 'MeshToonMaterial' },
  unlit: { material: 'unlit' },
};
const TARGETS: Record<string, number> = { 'toon, foreground': 0.9, 'toon, background': 0.7 };

const material = { albedo: paintPng(512, 512, (x, y) => [128 + (x >> 2), 128 + (y >> 2), (x ^ y) & 64 ? 220 : 120]) };
const glb = await writeShapes(knotOrBall, material);

const studio = await Studio.launch(writeProject('scene', { models: [{ id: 'scene', file: glb }], camera }), [480, 320]);
await loadInPage(studio, join(import.meta.dirname, 'reference-scene.ts'));
const gpu = await studio.run(
  async ({ engine, document: { project } }, { glb, frame, looks, references }) => {
    const { bench, contenders } = window as any;
    for (const [name, look] of Object.entries(looks))
      contenders[name] = await bench.celadon({ defaultLook: { ...project.defaultLook, ...look } }, frame);
    for (const [name, setup] of Object.entries(references))
      contenders[name] = await bench.reference(glb, { ...setup, frame, sun: project.sun.direction });
    return engine.gpu!.name;
  },
  { glb: readFileSync(glb, 'base64'), frame, looks: LOOKS, references: REFERENCES },
);
const costs = await takeTurns(studio, ROUNDS);
await studio.close();

console.log(`Frame time at 1280×720 against MToon, mean of ${ROUNDS}, on ${gpu}`);
for (const [name, { frame: time }] of Object.entries(costs)) {
  const ratio = time / costs.MToon.frame;
  console.log(
    `  ${name}: ${time.toFixed(1)} ms, ${TARGETS[name] ? verdict(ratio, TARGETS[name]) : `${ratio.toFixed(2)} ×`}`,
  );
}
