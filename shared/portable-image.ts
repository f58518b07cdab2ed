import { z } from 'zod';
import { MAX_PICTURE_SIZE } from './render-job';

/** RGBA, top row first, with straight alpha and the file's own numbers. */
export interface DecodedImage {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Float32Array<ArrayBuffer>;
  /** The ICC profile that a paint file gives those numbers. Only a reference image follows it. */
  profile?: Uint8Array<ArrayBuffer>;
}

export const bytesSchema = z.custom<Uint8Array<ArrayBuffer>>((value) => value instanceof Uint8Array);
export const sideSchema = z.int().min(1).max(MAX_PICTURE_SIZE);

/** A file's bytes where the image library reads its format, and otherwise its pixels. */
export const portableImageSchema = z.union([
  z.object({ encoded: bytesSchema }),
  z.object({
    width: sideSchema,
    height: sideSchema,
    data: z.custom<DecodedImage['data']>((value) =>
      [Uint8Array, Uint16Array, Float32Array].some((type) => value instanceof type),
    ),
    profile: bytesSchema.optional(),
  }),
]);

export type PortableImage = z.infer<typeof portableImageSchema>;
