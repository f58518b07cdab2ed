import Vips from 'wasm-vips';
import { refuseOversizedImage } from '#shared/image-size';
import type { DecodedImage, Picture, PortableImage } from '#shared/ipc';
import { byteKey } from '#shared/text';

export type Library = Awaited<ReturnType<typeof Vips>>;
export type Image = InstanceType<Library['Image']>;
/** Marks an image to be freed when the work ends. */
export type Own = (image: Image) => Image;

const PIXEL_ARRAYS = { uchar: Uint8Array, ushort: Uint16Array, float: Float32Array };
export const FULL_SCALE = { uchar: 255, ushort: 65_535, float: 1 };
const PROFILE_FIELD = 'icc-profile-data';

let library: Promise<Library> | undefined;

/** Runs `work`, then frees every image it made: they live in WebAssembly memory, which no collector sees. */
export async function withVips<Result>(work: (vips: Library, own: Own) => Result): Promise<Result> {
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

/**
 * Keeps the file's numbers: no colour profile or gamma is applied, since the image may hold data. It is turned as its
 * EXIF orientation says, and `isTurned` tells whether that moved anything.
 */
export function openImage(
  vips: Library,
  own: Own,
  source: PortableImage,
): { image: Image; format: keyof typeof FULL_SCALE; isTurned: boolean } {
  let image: Image;
  if ('encoded' in source) image = own(vips.Image.newFromBuffer(source.encoded, '', { fail_on: 'truncated' }));
  else {
    const format =
      source.data instanceof Uint8Array ? 'uchar' : source.data instanceof Uint16Array ? 'ushort' : 'float';
    image = own(vips.Image.newFromMemory(source.data, source.width, source.height, 4, vips.BandFormat[format]));
  }
  refuseOversizedImage(image);
  if (['cmyk', 'lab', 'labq', 'labs'].includes(image.interpretation)) image = own(image.colourspace('srgb'));
  const format = image.format === 'uchar' || image.format === 'ushort' ? image.format : 'float';
  const isTurned = image.getTypeof('orientation') !== 0 && image.getInt('orientation') > 1;
  return { image: own(own(image.cast(format)).autorot()), format, isTurned };
}

export function decodeImage(encoded: Uint8Array<ArrayBuffer>): Promise<DecodedImage> {
  return withVips((vips, own) => toRgba(openImage(vips, own, { encoded }).image));
}

/** For a picture that is only looked at. Floats are linear, whatever their profile says. */
export function decodeToSrgb(source: PortableImage): Promise<DecodedImage> {
  return withVips((vips, own) => {
    const { image, format } = openImage(vips, own, source);
    if (format === 'float') return toRgba(image);
    const tagged = 'encoded' in source || !source.profile ? image : withProfile(image, source.profile, own);
    const hasProfile = tagged.getTypeof(PROFILE_FIELD) !== 0;
    return toRgba(hasProfile ? own(tagged.iccTransform('srgb', { embedded: true, depth: 8 })) : tagged);
  });
}

/** A grey document arrives as RGBA too, but its profile is for one channel. */
function withProfile(rgba: Image, profile: Uint8Array, own: Own): Image {
  const isGrey = byteKey(profile.subarray(16, 20)) === 'GRAY';
  const [shallow, deep] = isGrey ? ['b-w', 'grey16'] : ['srgb', 'rgb16'];
  const channels = isGrey ? own(rgba.extractBand(2, { n: 2 })) : rgba;
  const tagged = own(channels.copy({ interpretation: rgba.format === 'ushort' ? deep : shallow }));
  tagged.setBlob(PROFILE_FIELD, profile);
  return tagged;
}

function toRgba(image: Image): DecodedImage {
  const { width, height, bands } = image;
  const format = image.format as keyof typeof FULL_SCALE;
  const source = image.writeToMemory();

  const data = new PIXEL_ARRAYS[format](width * height * 4);
  const [green, blue, alpha] = bands < 3 ? [0, 0, 1] : [1, 2, 3];
  for (let from = 0, to = 0; to < data.length; from += bands, to += 4) {
    data[to] = source[from];
    data[to + 1] = source[from + green];
    data[to + 2] = source[from + blue];
    data[to + 3] = alpha < bands ? source[from + alpha] : FULL_SCALE[format];
  }
  return { width, height, data };
}

export function encodePng({ width, height, rgba }: Picture): Promise<Uint8Array<ArrayBuffer>> {
  return withVips((vips, own) => {
    const pixels = own(vips.Image.newFromMemory(rgba, width, height, 4, vips.BandFormat.uchar));
    const image = own(pixels.copy({ interpretation: 'srgb' }));
    return new Uint8Array(image.pngsaveBuffer({ keep: 'none', filter: 'all' }));
  });
}

/** Keeps 16 bits where the source has them. */
export function toPng(source: PortableImage): Promise<Uint8Array<ArrayBuffer>> {
  return withVips((vips, own) => {
    const { image, format } = openImage(vips, own, source);
    const interpretation = format === 'ushort' ? 'rgb16' : 'srgb';
    const labelled = 'encoded' in source ? image : own(image.copy({ interpretation }));
    return new Uint8Array(labelled.pngsaveBuffer({ keep: 'none' }));
  });
}

/** Whether the file is of this format and needs no turning. */
export function isUpright(encoded: Uint8Array<ArrayBuffer>, format: 'png' | 'jpeg'): Promise<boolean> {
  return withVips((vips, own) => {
    const { image, isTurned } = openImage(vips, own, { encoded });
    return !isTurned && image.getString('vips-loader').startsWith(format);
  });
}
