import { z } from 'zod';
import { ROLES } from '../document/project';

export const BUNDLE_SUFFIX = '.celadon.zip';
export const MANIFEST_NAME = 'manifest.json';

export const BUNDLE_LIMITS = { files: 2000, unpackedBytes: 2 ** 30 };

const file = z.string().min(1);

const manifestSchema = z.strictObject({
  name: z.string(),
  /** The `*.look.json` file, in a bundle of a whole project's look. */
  look: file.optional(),
  presets: z.array(
    z.strictObject({
      name: z.string(),
      file,
      thumbnail: file,
      /** The preset on a sphere, as Celadon drew it at export. */
      references: z.record(z.enum(ROLES), file),
      /** Each ramp as a 256×1 sRGB strip, for engines that want a texture. */
      ramps: z.array(z.strictObject({ parameter: z.string(), role: z.enum(ROLES), file })),
    }),
  ),
  /** An image is listed once for each way that it is read. */
  textures: z.array(z.strictObject({ file, colorSpace: z.enum(['srgb', 'linear']), isCleanedOcclusion: z.boolean() })),
  /** Presets and effects name a graph's `file`. `shader` is what it compiles to, which a game draws in its place. */
  graphs: z.array(z.strictObject({ file, shader: file, sources: z.array(file) })).optional(),
  /** The SHA-256 of every other file in the archive. */
  files: z.record(z.string(), z.string().regex(/^[0-9a-f]{64}$/)),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const MANIFEST_FILE = { noun: 'bundle', format: 'celadon-bundle', version: 2, schema: manifestSchema };
