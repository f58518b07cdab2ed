import Vips from 'wasm-vips';
import type { DecodedImage, Picture } from '#shared/ipc';

type Library = Awaited<ReturnType<typeof Vips>>;
type Image = InstanceType<Library['Image']>;

const PIXEL_ARRAYS = { uchar: Uint8Array, ushort: Uint16Array, float: Float32Array };
const OPAQUE = { uchar: 255, ushort: 65_535, float: 1 };

let library: Promise<Library> | undefined;

/** Runs `work`, then frees every image it made: they live in WebAssembly memory, which no collector sees. */
async function withVips<Result>(work: (vips: Library, own: (image: Image) => Image) => Result): Promise<Result> {
  const vips = await (library ??= Vips({ dynamicLibraries: [] }));
  vips.Cache.max(0);
  const images: Image[] = [];
  try {
    return work(vips, (image) => (images.push(image), image));
  } catch (error) {
    // libvips throws WebAssembly exceptions, whose message is a list that ends with the cause.
    const { message } = error as { message: string | string[] };
    throw new Error([message].flat().at(-1)!.trim().split('\n').at(-1), { cause: error });
  } finally {
    for (const image of images) image.delete();
  }
}

/** Keeps the file's numbers: no colour profile or gamma is applied, since the image may hold data. */
export function decodeImage(bytes: Uint8Array): Promise<DecodedImage> {
  return withVips((vips, own) => {
    let image = own(vips.Image.newFromBuffer(bytes, '', { fail_on: 'truncated' }));
    if (['cmyk', 'lab', 'labq', 'labs'].includes(image.interpretation)) image = own(image.colourspace('srgb'));
    const format = image.format === 'uchar' || image.format === 'ushort' ? image.format : 'float';
    const { width, height, bands } = image;
    const source = own(image.cast(format)).writeToMemory();

    const data = new PIXEL_ARRAYS[format](width * height * 4);
    const [green, blue, alpha] = bands < 3 ? [0, 0, 1] : [1, 2, 3];
    for (let from = 0, to = 0; to < data.length; from += bands, to += 4) {
      data[to] = source[from];
      data[to + 1] = source[from + green];
      data[to + 2] = source[from + blue];
      data[to + 3] = alpha < bands ? source[from + alpha] : OPAQUE[format];
    }
    return { width, height, data };
  });
}

export function encodePng({ width, height, rgba }: Picture): Promise<Uint8Array<ArrayBuffer>> {
  return withVips((vips, own) => {
    const pixels = own(vips.Image.newFromMemory(rgba, width, height, 4, vips.BandFormat.uchar));
    const image = own(pixels.copy({ interpretation: 'srgb' }));
    return new Uint8Array(image.pngsaveBuffer({ keep: 'none', filter: 'all' }));
  });
}
