import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { checkMap, type CleanSettings, type OcclusionMap, resolveSettings, saturate } from '#shared/ao/map';
import { planWork, sparesPaint } from '#shared/ao/painted';
import { countCells } from '#shared/ao/survey';
import { planTiles } from '#shared/ao/tiles';
import { Pool } from './pool';

export interface CleanOcclusionOptions {
  /** Starts a thread that runs `./worker.ts`. */
  createWorker: () => Worker;
  /** Threads from earlier maps, whose code V8 has optimised. They are used first, and this map's are left here. */
  spareWorkers?: Worker[];
  /** The compiled `shared/ao/kernels/`. */
  kernels: Uint8Array;
  /** Called with rising fractions; the last is 1. */
  onProgress?: (fraction: number) => void;
  /** By default one for each core, up to 6. */
  threads?: number;
}

/** Each worker adds to the peak memory. */
const MAX_DEFAULT_THREADS = 6;
/** An idle thread holds on to its last map, and a larger one takes so long that starting afresh hardly counts. */
const MAX_TEXELS_TO_KEEP = 4096 ** 2;

/**
 * Cleans a map on worker threads. The input is not changed, and must not change until the promise settles.
 * The result lies in a SharedArrayBuffer. No thread outlives the call, but for those left in `spareWorkers`.
 */
export async function cleanOcclusion(
  source: OcclusionMap,
  settings: Partial<CleanSettings>,
  options: CleanOcclusionOptions,
): Promise<Float32Array> {
  const { createWorker, spareWorkers, kernels, onProgress } = options;
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
  const { values, mask, width, height, wrap } = source;
  checkMap(source);
  const resolved = resolveSettings(settings);

  const tiles = planTiles(width, height);
  const steps = tiles.length + 1;
  const pool = new Pool();
  try {
    do pool.add(spareWorkers?.pop() ?? createWorker());
    while (pool.workers.length < Math.min(threads, tiles.length));

    const map = { values: share(values, Float32Array), mask: mask && share(mask, Uint8Array), width, height, wrap };
    const traits = sharedBytes(countCells(width) * countCells(height));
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
    const keepsWorkers = spareWorkers && width * height <= MAX_TEXELS_TO_KEEP;
    await Promise.all([filling, keepsWorkers || pool.shrinkToOne()]);
    if (keepsWorkers) spareWorkers.push(...pool.release());
    onProgress?.(1);
    return output;
  } finally {
    await pool.close();
  }
}

function sharedBytes(length: number): Uint8Array {
  return new Uint8Array(new SharedArrayBuffer(length));
}

/** Memory that is already shared is not copied. */
function share<View extends Float32Array | Uint8Array>(
  source: View,
  View: new (buffer: SharedArrayBuffer) => NoInfer<View>,
): View {
  if (source.buffer instanceof SharedArrayBuffer) return source;
  const copy = new View(new SharedArrayBuffer(source.byteLength));
  copy.set(source);
  return copy;
}
