import { Worker } from 'node:worker_threads';
import { build, type Rolldown } from 'vite';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { cleanMap } from './ao-clean-map';
import { Simd } from '#shared/ao/simd';
import { cleanOcclusion } from '../../electron/ao/clean-occlusion';
import { aoKernels, compileAoKernels } from '../../scripts/ao-kernels';
import { bundleAoWorker } from './ao-worker';
import { baked, folds, largestError, paintMap } from './ao-fixtures';
import { PAINTINGS, stored } from './ao-paintings';

const map = paintMap(1100, 40, baked(folds, 16), (x) => Number(x % 300 < 280));
let kernels: Uint8Array;
let workerCode: string;
let started: Worker[] = [];

function start(code = workerCode): Worker {
  const worker = new Worker(code, { eval: true });
  started.push(worker);
  return worker;
}

beforeAll(async () => {
  [kernels, workerCode] = await Promise.all([compileAoKernels(), bundleAoWorker()]);
});

afterEach(() => {
  // A thread that has ended has no id.
  expect(started.filter((worker) => worker.threadId !== -1)).toEqual([]);
  started = [];
});

test.each([1, 2])('%i threads give the result of the filter alone, and leave the input as it was', async (threads) => {
  const before = map.values.slice();
  const progress: number[] = [];
  const onProgress = (fraction: number): number => progress.push(fraction);
  const settings = { strength: 1.5, smallestSpeck: 9 };
  const values = await cleanOcclusion(map, settings, { createWorker: start, kernels, threads, onProgress });

  expect(largestError(values, cleanMap(new Simd(kernels), map, settings))).toBe(0);
  expect(largestError(map.values, before)).toBe(0);
  expect(progress).toEqual([0.25, 0.5, 0.75, 1]);
  expect(started).toHaveLength(threads);
});

test('threads leave paint alone as the filter does, in a map with noise and in one without', async () => {
  const [hatching, bake] = [stored(PAINTINGS['2-texel diagonals, hard, black on white']), baked(folds, 16)];
  for (const noisyUpTo of [0, 600]) {
    const mixed = paintMap(1100, 48, (x, y) => (x < noisyUpTo ? bake : hatching)(x, y));
    const values = await cleanOcclusion(mixed, {}, { createWorker: start, kernels, threads: 2 });
    expect(largestError(values, cleanMap(new Simd(kernels), mixed))).toBe(0);
    expect(values.some((value, i) => i % 1100 > noisyUpTo + 16 && value !== mixed.values[i])).toBe(false);
  }
});

test('threads that are kept clean the next maps as new ones would, whatever came before', async () => {
  const spareWorkers: Worker[] = [];
  const painted = paintMap(1100, 48, stored(PAINTINGS['2-texel diagonals, hard, black on white']));
  for (const one of [map, painted, paintMap(64, 64, baked(folds, 64)), map]) {
    const values = await cleanOcclusion(one, {}, { createWorker: start, spareWorkers, kernels, threads: 2 });
    expect(largestError(values, cleanMap(new Simd(kernels), one))).toBe(0);
  }
  expect([started.length, spareWorkers.length]).toEqual([2, 2]);
  await Promise.all(spareWorkers.map((worker) => worker.terminate()));
});

test('an invalid request starts no worker', async () => {
  const options = { createWorker: start, kernels };
  await expect(cleanOcclusion({ ...map, width: 7 }, {}, options)).rejects.toThrow('needs 280 values');
  expect(started).toEqual([]);
});

test.each([
  ["throw new Error('out of memory')", 'worker crashed: out of memory'],
  ['process.exit(3)', 'worker stopped early, with exit code 3'],
])('one dying worker (%s) fails the map clearly', async (code, message) => {
  const createWorker = (): Worker => start(started.length === 0 ? workerCode : code);
  await expect(cleanOcclusion(map, {}, { createWorker, kernels, threads: 2 })).rejects.toThrow(message);
});

test('broken kernels fail the map clearly', async () => {
  const options = { createWorker: start, kernels: kernels.subarray(0, 100) };
  await expect(cleanOcclusion(map, {}, options)).rejects.toThrow('worker crashed: WebAssembly');
});

test('the Vite plugin serves the compiled kernels', async () => {
  const result = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [aoKernels()],
    build: { ssr: true, write: false, rolldownOptions: { input: 'virtual:ao-kernels', output: { format: 'cjs' } } },
  });
  const module = { exports: [] };
  new Function('module', (result as Rolldown.RolldownOutput).output[0].code)(module);
  expect([...module.exports]).toEqual([...kernels]);
});
