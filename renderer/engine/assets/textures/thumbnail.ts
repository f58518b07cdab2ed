import type { Image, ImageContents } from './image';
import { scaledBitmap } from './scale-bitmap';
import { toScreenBytes } from './screen-bitmap';

const thumbnails = new WeakMap<Image, { side: number; pixels: Promise<ImageData> }>();

/** A square, sRGB copy for the editor. */
export function thumbnailOf(image: Image, side: number): Promise<ImageData> {
  if (thumbnails.get(image)?.side !== side)
    thumbnails.set(image, { side, pixels: image.read((contents) => squareOf(contents, side)) });
  return thumbnails.get(image)!.pixels;
}

function squareOf(contents: ImageContents, side: number): ImageData {
  if (contents instanceof ImageBitmap) return scaledBitmap(contents, { width: side, height: side }, 'smooth');
  const { width, height, data } = contents;
  const picked = new (data.constructor as new (length: number) => typeof data)(side * side * 4);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [x, y] = [((pixel % side) + 0.5) / side, (Math.floor(pixel / side) + 0.5) / side];
    const from = (Math.floor(y * height) * width + Math.floor(x * width)) * 4;
    picked.set(data.subarray(from, from + 4), pixel * 4);
  }
  return new ImageData(toScreenBytes(picked), side, side);
}
