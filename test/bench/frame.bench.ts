// Frame time of the toon shader against MToon, MeshToonMaterial and an unlit material.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TorusKnotGeometry } from 'three';
import { build } from 'vite';
import { floor, sphere, writeModel, type MeshSpec } from '../support/models';
import { paintPng } from '../support/pixels';
import { Studio } from '../support/studio';
import { median, verdict } from './timing';

const ROUNDS = 15;
const TERMS_OFF = { CORE_SHADOW: false, HALO: false, SIDE_SHINE: false, SPECULAR: false };
const LOOKS = {
  'toon, foreground': {},
  'toon, background': { role: 'background' },
  'toon, ramp and shadow only': { values: TERMS_OFF },
};

const folder = mkdtempSync(join(tmpdir(), 'celadon-bench-'));
const pages = resolve(import.meta.dirname, '../../out/renderer/bench');
await build({
  configFile: false,
  logLevel: 'error',
  build: {
    outDir: pages,
    lib: { entry: resolve(import.meta.dirname, 'reference-scene.ts'), formats: ['es'], fileName: 'reference' },
  },
});

// Twelve textured shapes on a floor that fills the picture.
const material = { albedo: paintPng(512, 512, (x, y) => [128 + (x >> 2), 128 + (y >> 2), (x ^ y) & 64 ? 220 : 120]) };
const shapes = Array.from({ length: 12 }, (_, index): MeshSpec => {
  const geometry = index % 2 ? sphere(48, 0.9) : new TorusKnotGeometry(0.55, 0.22, 96, 16);
  return { geometry, material, position: [(index % 4) * 2.2 - 3.3, 1, Math.floor(index / 4) * 2.2 - 2.2] };
});
const glb = await writeModel(join(folder, 'scene.glb'), [...shapes, { geometry: floor(30), material }]);
const camera = { position: [0, 6, 7], target: [0, 0.6, 0], fov: 35, orthographic: false };
const frame = { camera, width: 1280, height: 720, pixelRatio: 1, time: 0 };
writeFileSync(
  join(folder, 'scene.celadon'),
  JSON.stringify({ format: 'celadon-project', version: 1, models: [{ id: 'scene', file: glb }], camera }),
);

const studio = await Studio.launch(join(folder, 'scene.celadon'));
const { gpu, times } = await studio.page.evaluate(
  `(async ({ glb, frame, looks, rounds }) => {
    const { createReference } = await import('/bench/reference.js');
    const { engine: store, document: { project } } = window.stores;
    const contenders = {};
    for (const [name, look] of Object.entries(looks)) {
      const engine = new store.engine.constructor(document.createElement('canvas'), { ...store.engine.host, watch() {} });
      engine.follow({ project: { ...project, defaultLook: { ...project.defaultLook, ...look } } });
      await engine.settled();
      contenders[name] = () => (engine.draw(frame), engine.finish());
    }
    const bytes = Uint8Array.fromBase64(glb).buffer;
    const setup = { frame, sun: project.sun.direction };
    for (const name of ['MToon', 'MeshToonMaterial', 'unlit']) contenders[name] = await createReference(bytes, name, setup);
    contenders['MToon, straight to an 8-bit canvas'] = await createReference(bytes, 'MToon', { ...setup, toCanvas: true });

    // Taking turns spreads any slow spell over all of them. The first rounds compile and fill caches.
    const times = {};
    for (let round = -2; round < rounds; round++) {
      for (const [name, draw] of Object.entries(contenders)) {
        const start = performance.now();
        draw();
        if (round >= 0) (times[name] ??= []).push(performance.now() - start);
      }
    }
    return { gpu: store.gpu.name, times };
  })(${JSON.stringify({ glb: readFileSync(glb, 'base64'), frame, looks: LOOKS, rounds: ROUNDS })})` as unknown as () => any,
);
await studio.close();
for (const path of [folder, pages]) rmSync(path, { recursive: true });

const TARGETS: Record<string, number> = { 'toon, foreground': 1.15, 'toon, background': 0.9 };
console.log(`Frame time at 1280×720 against MToon, median of ${ROUNDS}, on ${gpu}`);
for (const [name, samples] of Object.entries<number[]>(times)) {
  const ratio = median(samples) / median(times.MToon);
  console.log(
    `  ${name}: ${median(samples).toFixed(1)} ms, ${TARGETS[name] ? verdict(ratio, TARGETS[name]) : `${ratio.toFixed(2)} ×`}`,
  );
}
