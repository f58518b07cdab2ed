// The memory that cleaning an 8192² atlas takes, its input included.
// npx tsx test/bench/ao-memory.bench.ts [--threads 6]

import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { cleanOcclusion } from '../../electron/ao/clean-occlusion';
import { compileAoKernels } from '../../scripts/ao-kernels';
import { noisyAtlas } from '../unit/ao-fixtures';
import { bundleAoWorker } from '../unit/ao-worker';

const SIZE = 8192;
const TARGET_MB = 1500;

const threads = Number(parseArgs({ options: { threads: { type: 'string', default: '2' } } }).values.threads);
const kernels = await compileAoKernels();
const workerCode = await bundleAoWorker();
const createWorker = (): Worker => new Worker(workerCode, { eval: true });

const idle = process.memoryUsage.rss() / 1e6;
const map = noisyAtlas(SIZE);
const start = performance.now();
await cleanOcclusion(map, {}, { createWorker, kernels, threads });
const seconds = (performance.now() - start) / 1000;
const peak = (process.resourceUsage().maxRSS * 1024) / 1e6;

const verdict = peak - idle < TARGET_MB ? 'within' : 'MISSES';
console.log(`AO, ${SIZE}×${SIZE}, ${threads} threads: ${seconds.toFixed(1)} s`);
console.log(
  `  ${(peak - idle).toFixed(0)} MB (${verdict} ${TARGET_MB} MB), over ${idle.toFixed(0)} MB of Node and build tools`,
);
