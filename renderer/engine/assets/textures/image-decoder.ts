import { FloatType, RGBAFormat, type Texture } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { refuseOversizedImage } from '#shared/image-size';
import type { DecodedImage, PortableImage } from '#shared/ipc';
import { isCubeFile, lutImage } from '#shared/lut/lut-image';
import { paintingFormatOf } from '#shared/paintings/format';
import { messageOf } from '#shared/problem';
import type { AssetHost } from '../asset-host';
import { decodeBitmap } from './decode-bitmap';
import { FileBitmap, type BitmapKeeper } from './file-bitmap';
import { Image, type ImageContents } from './image';
import { declaredSize, formatOf, isDeepPng, isWebpWithExif, type Format } from './image-header';

const MAIN_PROCESS_FORMATS: Format[] = ['PNG', 'JPEG', 'WebP', 'TIFF'];
const BROWSER_FORMATS: Format[] = ['PNG', 'JPEG', 'WebP', 'AVIF'];

type ToSrgb = (image: PortableImage) => Promise<DecodedImage>;

/** Turns image files into pixels, upright by their EXIF orientation. */
export class ImageDecoder {
  private ktx2?: Promise<KTX2Loader>;

  constructor(
    private readonly host: AssetHost,
    private readonly keeper?: BitmapKeeper,
  ) {}

  /**
   * It may take `buffer` over, as may `toPortable`. A map keeps the file's own numbers, since its slot decides what they
   * mean. With `toSrgb` it is a picture to look at, and follows its colour profile: by that, unless a browser reads it.
   */
  async decode(buffer: ArrayBuffer, name: string, toSrgb?: ToSrgb): Promise<Image> {
    const flat = await this.flatten(buffer, name);
    if (!('encoded' in flat)) return new Image(toSrgb && flat.profile ? await toSrgb(flat) : flat);
    const bytes = flat.encoded;
    const format = formatOf(bytes, name);
    refuseOversizedImage(declaredSize(bytes, format));
    try {
      const pixels = await (toSrgb ? this.decodePicture(format, bytes, toSrgb) : this.decodeAs(format, bytes));
      const contents = 'data' in pixels ? pixels : new FileBitmap(pixels, bytes, name, this.keeper);
      return new Image(contents, MAIN_PROCESS_FORMATS.includes(format) ? bytes : undefined);
    } catch (error) {
      const detail = error instanceof DOMException || error instanceof RangeError ? '' : ` (${messageOf(error)})`;
      throw new Error(`the ${format} image is incomplete or damaged${detail}`, { cause: error });
    }
  }

  /** For work in the main process, without decoding here what it can decode itself. */
  async toPortable(buffer: ArrayBuffer, name: string): Promise<PortableImage> {
    const flat = await this.flatten(buffer, name);
    if (!('encoded' in flat)) return flat;
    const { encoded } = flat;
    const format = formatOf(encoded, name);
    refuseOversizedImage(declaredSize(encoded, format));
    return MAIN_PROCESS_FORMATS.includes(format) ? { encoded } : (await this.decode(encoded.buffer, name)).portable;
  }

  /** Of a paint program's own file, only its picture goes any further, and of a .cube file only its tables. */
  private async flatten(buffer: ArrayBuffer, name: string): Promise<PortableImage> {
    const encoded = new Uint8Array(buffer);
    if (isCubeFile(name)) return lutImage(encoded);
    return paintingFormatOf(encoded) ? this.host.flattenPainting(encoded) : { encoded };
  }

  private decodePicture(format: Format, bytes: Uint8Array<ArrayBuffer>, toSrgb: ToSrgb): Promise<ImageContents> {
    if (format === 'TIFF' || isWebpWithExif(bytes)) return toSrgb({ encoded: bytes });
    return BROWSER_FORMATS.includes(format) ? createImageBitmap(new Blob([bytes])) : this.decodeAs(format, bytes);
  }

  private async decodeAs(format: Format, bytes: Uint8Array<ArrayBuffer>): Promise<ImageContents> {
    if (format === 'TIFF' || isDeepPng(bytes) || isWebpWithExif(bytes)) return this.host.decodeImage(bytes);
    if (format === 'KTX2') {
      const loader = await (this.ktx2 ??= createKtx2Loader());
      const { format, mipmaps } = await new Promise<Texture>((resolve, reject) =>
        loader.parse(bytes.buffer, resolve, reject),
      );
      const pixels = pixelsOf(mipmaps[0]);
      if (format === RGBAFormat && pixels.data instanceof Uint8Array) return pixels;
      throw new Error('or is neither Basis Universal nor 8-bit RGBA');
    }
    if (format === 'TGA') {
      const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
      return pixelsOf(new TGALoader().parse(bytes.buffer));
    }
    if (format === 'HDR') {
      const { HDRLoader } = await import('three/addons/loaders/HDRLoader.js');
      return pixelsOf(new HDRLoader().setDataType(FloatType).parse(bytes.buffer));
    }
    if (format === 'EXR') {
      const { EXRLoader } = await import('three/addons/loaders/EXRLoader.js');
      return fromBottomUp(pixelsOf(new EXRLoader().setDataType(FloatType).parse(bytes.buffer)));
    }
    const bitmap = await decodeBitmap(bytes);
    return format === 'AVIF' ? takePixels(bitmap) : bitmap;
  }
}

/** For a format that the main process cannot read. A canvas would lose the colour of transparent pixels. */
async function takePixels(bitmap: ImageBitmap): Promise<DecodedImage> {
  const { width, height } = bitmap;
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  const data = new Uint8Array(width * height * 4);
  try {
    // So would asking for another order of channels.
    await frame.copyTo(data);
    for (let at = 0; frame.format!.startsWith('BGR') && at < data.length; at += 4)
      [data[at], data[at + 2]] = [data[at + 2], data[at]];
    return { width, height, data };
  } finally {
    frame.close();
    bitmap.close();
  }
}

function pixelsOf(parsed: object): DecodedImage {
  const { width, height, data } = parsed as DecodedImage;
  return { width, height, data };
}

function fromBottomUp({ width, height, data }: DecodedImage): DecodedImage {
  const rows = new Float32Array(width * height * 4);
  const stride = width * 4;
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  return { width, height, data: rows };
}

async function createKtx2Loader(): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const loader = new KTX2Loader();
  // Claiming no GPU format gives plain pixels, the same on every machine. Mesa's software renderer crashes on BC7.
  loader.workerConfig = {} as KTX2Loader['workerConfig'];
  await loader.init();
  // A `blob:` worker would inherit the page's policy, which forbids the `eval` that the transcoder needs.
  loader.workerPool.setWorkerCreator(() => {
    const worker = new Worker(`/transcoder-worker.js#${loader.workerSourceURL}`);
    worker.postMessage({ type: 'init', config: loader.workerConfig, transcoderBinary: loader.transcoderBinary });
    return worker;
  });
  return loader;
}
