// Frame time of the demo with each post effect, against the demo with none.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cubeText } from '../support/luts';
import { Studio } from '../support/studio';
import { folder } from './files';
import { median } from './timing';
import { gpuProcessTime } from './turns';

const ROUNDS = 3;
const EFFECTS = ['ink', 'outline', 'contact-shading', 'fog', 'depth-of-field', 'bloom', 'vignette'];
const SIZE = { width: 1280, height: 720, pixelRatio: 1 };

const lut = { file: join(folder, 'look.cube') };
writeFileSync(
  lut.file,
  cubeText(33, (red, green, blue) => [red ** 0.9, green, blue ** 1.1]),
);
const effectOf = (shader: string, more = {}) => ({
  id: shader,
  shader,
  enabled: true,
  layers: 'all',
  values: {},
  ...more,
});
const stacks = {
  none: [],
  'all of them off': EFFECTS.map((shader) => effectOf(shader, { enabled: false })),
  ...Object.fromEntries(EFFECTS.map((shader) => [shader, [effectOf(shader)]])),
  'grade with a 33³ LUT': [effectOf('grade', { values: { lut } })],
};

const studio = await Studio.launch();
await studio.answerDialogs(lut.file);
await studio.run(({ viewport }) => {
  viewport.size = { width: 16, height: 16, pixelRatio: 1 };
  return (window as any).celadon.request('files:pick', 'image');
});

const drawFrame = () =>
  studio.run(({ engine: { engine }, viewport }, size) => {
    const start = performance.now();
    engine.draw({ ...viewport.frame, ...size });
    engine.finish();
    return performance.now() - start;
  }, SIZE);
const times: Record<string, { clock: number; processor: number }> = {};
for (const [name, stack] of Object.entries(stacks)) {
  await studio.run(({ document }, post) => document.edit((draft: any) => (draft.post = post)), stack);
  await studio.settle();
  // The first frame compiles, and makes its targets.
  await drawFrame();
  const [before, frames] = [await gpuProcessTime(studio), [] as number[]];
  for (let round = 0; round < ROUNDS; round++) frames.push(await drawFrame());
  times[name] = { clock: median(frames), processor: ((await gpuProcessTime(studio)) - before) / ROUNDS };
}
const [gpu, problems] = [await studio.run(({ engine }) => engine.gpu.name), await studio.problems];
await studio.close();
if (problems.length > 0) throw new Error(problems.join('\n'));

console.log(`The demo at ${SIZE.width}×${SIZE.height}, over ${ROUNDS} frames, on ${gpu}`);
for (const [name, own] of Object.entries(times)) {
  const figures = (['clock', 'processor'] as const).map(
    (kind) => `${kind} ${own[kind].toFixed(0)} ms, ${(own[kind] / times.none[kind]).toFixed(2)} ×`,
  );
  console.log(`  ${name}: ${figures.join('; ')}`);
}
