const MAX_IMAGE_SIDE = 16_384;

export class OversizeError extends Error {}

export function refuseOversizedImage({ width, height }: { width: number; height: number }): void {
  if (Math.max(width, height) > MAX_IMAGE_SIDE)
    throw new OversizeError(`the image is ${width}×${height}, and the limit is ${MAX_IMAGE_SIDE} on a side`);
}
