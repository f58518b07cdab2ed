import { webcrypto } from 'node:crypto';
import { app } from 'electron';
import { basename, resolve } from 'pathe';
import kernels from 'virtual:ao-kernels';
import { resolveSettings } from '#shared/ao/map';
import { ContentCache } from '../files/content-cache';
import { IMAGE_WORKER_PATH, ImageProcess } from '../images/image-service';
import type { CleanRequest } from './clean-image';
import threadPath from './worker?modulePath';

const MAX_CACHE_BYTES = 512 * 2 ** 20;

export interface Watching {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

const cleaner = new ImageProcess('AO cleaner');
let queue: Promise<unknown> = Promise.resolve();

/** The cleaned map as a PNG file. Maps are cleaned one at a time, since each uses every core. */
export async function cleanOcclusionCached(
  request: CleanRequest,
  { signal, onProgress }: Watching,
): Promise<Uint8Array<ArrayBuffer>> {
  const cache = new ContentCache(resolve(app.getPath('userData'), 'cleaned-ao'), MAX_CACHE_BYTES);
  const key = `${await keyOf(request)}.png`;
  const cached = await cache.read(key);
  if (cached) return cached;

  const cancel = (): void => cleaner.stop('cancelled');
  const turn = queue.then(() => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    return cleaner
      .run('cleanImage', { ...request, kernels, threadPath }, onProgress)
      .finally(() => signal?.removeEventListener('abort', cancel));
  });
  queue = turn.catch(() => undefined);
  const png = await turn;
  await cache.write(key, png);
  return png;
}

/** Covers the filter's own code too: the names of its bundles hold hashes of it. */
async function keyOf({ image, uvs, mask, settings, wrap, channel }: CleanRequest): Promise<string> {
  const digest = async (data?: NodeJS.TypedArray): Promise<string> =>
    data ? Buffer.from(await webcrypto.subtle.digest('SHA-256', data as Uint8Array<ArrayBuffer>)).toString('hex') : '';
  const [pixels, shape] =
    'encoded' in image ? [image.encoded] : [image.data, [image.width, image.data.BYTES_PER_ELEMENT]];
  const contents = await Promise.all([pixels, uvs, mask, kernels].map(digest));
  const code = [threadPath, IMAGE_WORKER_PATH].map((path) => basename(path));
  return digest(Buffer.from(JSON.stringify([contents, shape, resolveSettings(settings), wrap, channel, code])));
}
