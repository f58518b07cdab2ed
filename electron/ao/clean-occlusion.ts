import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { checkMap, type CleanSettings, type OcclusionMap, resolveSettings, saturate } from '#shared/ao/map';
import { planWork, sparesPaint } from '#shared/ao/painted';
import { countCells } from '#shared/ao/survey';
import { planTiles } from '#shared/ao/tiles';
import { Pool } from './pool';

export interface CleanOcclusionOptions {
  /** Starts a thread that runs `./worker.ts`. */
  createWorker: () => Worker;
  /** The compiled `shared/ao/kernels/`. */
  kernels: Uint8Array;
  /** Aborting stops the workers and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with rising fractions; the last is 1. */
  onProgress?: (fraction: number) => void;
  /** By default one for each core, up to 6. */
  threads?: number;
}

/** Each worker adds to the peak memory. */
const MAX_DEFAULT_THREADS = 6;
/** Copying this many texels holds the calling thread for a few milliseconds. */
const COPY_SLICE = 1 << 20;

/**
 * Cleans a map on worker threads, with the same result as `cleanMap`. The input is not changed, and must not change
 * until the promise settles. The result lies in a SharedArrayBuffer. No thread outlives the call.
 */
export async function cleanOcclusion(
  source: OcclusionMap,
  settings: Partial<CleanSettings>,
  options: CleanOcclusionOptions,
): Promise<Float32Array> {
  const { createWorker, kernels, signal, onProgress } = options;
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
  checkMap(source);
  const resolved = resolveSettings(settings);
  signal?.throwIfAborted();

  const tiles = planTiles(source.width, source.height);
  const steps = tiles.length + 1;
  const pool = new Pool(signal);
  try {
    do pool.add(createWorker());
    while (pool.workers.length < Math.min(threads, tiles.length));

    const map = await shareMap(source, signal);
    const traits = sharedBytes(countCells(map.width) * countCells(map.height));
    // Most maps have no paint to leave out, so one worker measures the whole of it while the others begin the survey.
    const measuring = pool.run(pool.workers[0], 'measure', { map });
    await pool.deal(
      sparesPaint(resolved) ? tiles : [],
      (worker, tile) => pool.run(worker, 'survey', { map, tile, traits }),
      measuring,
    );
    const work = planWork(map, resolved, traits, sharedBytes);

    const output = new Float32Array(new SharedArrayBuffer(map.values.byteLength));
    if (work.noisy) {
      const { noisy } = work;
      const noise = await (noisy === map ? measuring : pool.run(pool.workers[0], 'measure', { map: noisy }));
      const plan = { settings: resolved, noise };
      let done = 0;
      await pool.deal(tiles, async (worker, tile) => {
        await pool.run(worker, 'clean', { kernels, map: noisy, tile, plan, output });
        onProgress?.(++done / steps);
      });
    } else for (let i = 0; i < output.length; i++) output[i] = saturate(map.values[i]);

    const filling = work.fillsGutter && pool.run(pool.workers[0], 'fillGutter', { map: { ...map, values: output } });
    await Promise.all([filling, pool.shrinkToOne()]);
    onProgress?.(1);
    return output;
  } finally {
    await pool.close();
  }
}

function sharedBytes(length: number): Uint8Array {
  return new Uint8Array(new SharedArrayBuffer(length));
}

async function shareMap(
  { values, width, height, mask, wrap }: OcclusionMap,
  signal?: AbortSignal,
): Promise<OcclusionMap> {
  return {
    values: await share(values, Float32Array, signal),
    mask: mask && (await share(mask, Uint8Array, signal)),
    width,
    height,
    wrap,
  };
}

/** Copies in slices, so that a huge map does not stall the event loop. Memory that is already shared is not copied. */
async function share<View extends Float32Array | Uint8Array>(
  source: View,
  View: new (buffer: SharedArrayBuffer) => NoInfer<View>,
  signal?: AbortSignal,
): Promise<View> {
  if (source.buffer instanceof SharedArrayBuffer) return source;
  const copy = new View(new SharedArrayBuffer(source.byteLength));
  for (let start = 0; start < source.length; start += COPY_SLICE) {
    copy.set(source.subarray(start, start + COPY_SLICE), start);
    await setImmediate();
    signal?.throwIfAborted();
  }
  return copy;
}
