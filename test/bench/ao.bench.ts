// The AO cleaner's speed against sharp's median(3).
// npx tsx test/bench/ao.bench.ts [--size 2048] [--runs 3]

import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import sharp from 'sharp';
import { cleanOcclusion } from '../../electron/ao/clean-occlusion';
import { compileAoKernels } from '../../scripts/ao-kernels';
import { noisyAtlas } from '../unit/ao-fixtures';
import { bundleAoWorker } from '../unit/ao-worker';

const TARGET_RATIO = 3;
const THREADS = 2;

const { values: options } = parseArgs({
  options: { size: { type: 'string', default: '2048' }, runs: { type: 'string', default: '3' } },
});
const [size, runs] = [Number(options.size), Number(options.runs)];

const kernels = await compileAoKernels();
const workerCode = await bundleAoWorker();
const createWorker = (): Worker => new Worker(workerCode, { eval: true });
const { values, mask } = noisyAtlas(size);

sharp.concurrency(1);
sharp.cache(false);
const median = await fastest(() => {
  const bytes = new Uint8ClampedArray(values.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 255 * values[i];
  const image = sharp(bytes, { raw: { width: size, height: size, channels: 1 } });
  return () => image.median(3).toColourspace('b-w').raw().toBuffer();
});
console.log(`AO, ${size}×${size}, ${THREADS} threads on ${availableParallelism()} cores, fastest of ${runs}`);
console.log(`  sharp median(3), one thread: ${median.toFixed(0)} ms`);

for (const [name, layout] of Object.entries({ tiling: { wrap: true }, atlas: { mask } })) {
  const map = { values, width: size, height: size, ...layout };
  const spareWorkers: Worker[] = [];
  const clean = (more: object) => cleanOcclusion(map, {}, { createWorker, kernels, threads: THREADS, ...more });
  report(`${name}, the first map`, await fastest(() => () => clean({})));
  // The threads are warmed on another picture, as they would be by an earlier save or file.
  const earlier = { ...noisyAtlas(size / 2), width: size / 2, height: size / 2 };
  await cleanOcclusion(earlier, {}, { createWorker, kernels, threads: THREADS, spareWorkers });
  report(`${name}, a later map`, await fastest(() => () => clean({ spareWorkers })));
  await Promise.all(spareWorkers.map((worker) => worker.terminate()));
}

function report(name: string, time: number) {
  const verdict = time / median <= TARGET_RATIO ? 'within' : 'MISSES';
  console.log(`  ${name}: ${time.toFixed(0)} ms, ${(time / median).toFixed(2)} × (${verdict} ${TARGET_RATIO} ×)`);
}

/** `prepare` is not timed; the work that it returns is. */
async function fastest(prepare: () => () => Promise<unknown>): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const work = prepare();
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}
