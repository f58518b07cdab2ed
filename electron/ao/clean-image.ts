import { Worker } from 'node:worker_threads';
import type { OcclusionMap } from '#shared/ao/map';
import { rasteriseIslands } from '#shared/ao/rasterise';
import type { OcclusionRequest } from '#shared/derived/requests';
import type { PortableImage } from '#shared/ipc';
import { flattenPainting } from '#shared/paintings/flatten';
import { messageOf } from '#shared/problem';
import { FULL_SCALE, isUpright, openImage, withVips, type Image, type Own } from '../images/vips';
import { cleanOcclusion } from './clean-occlusion';

const CHANNELS = ['r', 'g', 'b', 'a'] as const;
/** Compression can leave a grey image's channels this far apart. */
const GREY_TOLERANCE = 2 / 255;

/** They end with this process, once it has been idle for a while. */
const spareWorkers: Worker[] = [];

export interface CleanRequest extends OcclusionRequest {
  /** An image file that is white on the islands. */
  mask?: Uint8Array<ArrayBuffer>;
  wrap?: boolean;
  /** Default: red, or all three of a grey image. */
  channel?: (typeof CHANNELS)[number];
}

/**
 * Gives the image as a PNG file with its occlusion cleaned. Its other channels and its depth stay as they are.
 * A PNG file with nothing to clean comes back as it is.
 */
export async function cleanImage(
  request: CleanRequest & { kernels: Uint8Array; threadPath: string },
  onProgress: (fraction: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const { image, channel, uvs, mask, settings, kernels, threadPath } = request;
  const map = await readChannel(image, channel, 'image');
  if (uvs) Object.assign(map, rasteriseIslands([{ uvs }], map.width, map.height));
  if (mask) map.mask = await readMask(mask, map);
  map.wrap ||= request.wrap;
  const cleaned = await cleanOcclusion(map, settings, {
    kernels,
    createWorker: () => new Worker(threadPath),
    spareWorkers,
    onProgress,
  });
  const isSame = cleaned.every((value, index) => value === map.values[index]);
  return (isSame && (await uprightPngOf(image))) || writeChannel(request, cleaned, isSame);
}

async function uprightPngOf(image: PortableImage): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return 'encoded' in image && (await isUpright(image.encoded, 'png')) ? image.encoded : undefined;
}

function bandOf({ bands }: Image, channel: CleanRequest['channel'] = 'r'): number {
  if (channel !== 'a') return bands < 3 ? 0 : CHANNELS.indexOf(channel);
  if (bands === 2 || bands > 3) return Math.min(bands - 1, 3);
  throw new Error('it has no alpha channel');
}

async function readChannel(
  source: PortableImage,
  channel: CleanRequest['channel'],
  what: string,
): Promise<OcclusionMap> {
  try {
    return await withVips((vips, own) => {
      const { image, format } = openImage(vips, own, source);
      const stored = own(image.extractBand(bandOf(image, channel))).writeToMemory();
      // Shared from the start, which spares the workers a copy.
      const values = new Float32Array(new SharedArrayBuffer(stored.length * 4));
      for (let index = 0; index < values.length; index++) values[index] = stored[index] / FULL_SCALE[format];
      return { values, width: image.width, height: image.height };
    });
  } catch (error) {
    throw new Error(`the ${what} is incomplete, damaged or unsuitable (${messageOf(error)})`, { cause: error });
  }
}

async function readMask(encoded: Uint8Array<ArrayBuffer>, { width, height }: OcclusionMap): Promise<Uint8Array> {
  const mask = await readChannel(flattenPainting(encoded), 'r', 'mask');
  if (mask.width !== width || mask.height !== height) {
    throw new Error(`the image is ${width}×${height}, but the mask is ${mask.width}×${mask.height}`);
  }
  const islands = new Uint8Array(mask.values.length);
  for (let index = 0; index < islands.length; index++) islands[index] = Number(mask.values[index] >= 0.5);
  if (!islands.includes(1)) throw new Error('the mask is black all over. It should be white on the islands');
  return islands;
}

function writeChannel(
  { image: source, channel }: CleanRequest,
  values: Float32Array,
  isSame: boolean,
): Promise<Uint8Array<ArrayBuffer>> {
  return withVips((vips, own) => {
    const opened = openImage(vips, own, source);
    const format = opened.format === 'uchar' ? 'uchar' : 'ushort';
    const scale = FULL_SCALE[format];
    // PNG holds no floats, so those become 16-bit.
    const image = opened.format === 'float' ? own(own(opened.image.linear(scale, 0.5)).cast(format)) : opened.image;

    const stored = format === 'uchar' ? new Uint8Array(values.length) : new Uint16Array(values.length);
    for (let index = 0; index < stored.length; index++)
      stored[index] = Math.min(Math.max(values[index], 0), 1) * scale + 0.5;
    const cleaned = own(vips.Image.newFromMemory(stored, image.width, image.height, 1, vips.BandFormat[format]));

    const bands = Array.from({ length: Math.min(image.bands, 4) }, (_, band) => own(image.extractBand(band)));
    const replaced = !channel && !isSame && isGrey(bands, scale, own) ? [0, 1, 2] : [bandOf(image, channel)];
    const joined = own(vips.Image.bandjoin(bands.map((band, index) => (replaced.includes(index) ? cleaned : band))));
    const interpretation =
      bands.length < 3 ? (format === 'uchar' ? 'b-w' : 'grey16') : format === 'uchar' ? 'srgb' : 'rgb16';
    return new Uint8Array(
      own(joined.copy({ interpretation })).pngsaveBuffer({ keep: 'none', compression: 2, filter: 'up' }),
    );
  });
}

function isGrey([red, ...others]: Image[], scale: number, own: Own): boolean {
  const isLikeRed = (band: Image): boolean => own(own(red.subtract(band)).abs()).max() <= GREY_TOLERANCE * scale;
  return others.length >= 2 && others.slice(0, 2).every(isLikeRed);
}
