import { z } from 'zod';
import { HEX_COLOR } from '../color';
import { RECIPE_NAMES } from '../derived/recipes';

export const MAX_RAMP_STOPS = 16;

export const hexColorSchema = z.string().regex(HEX_COLOR, 'expected a colour such as #80c0a8');
export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);
export const directionSchema = vec3Schema.refine((vector) => Math.hypot(...vector) > 0, 'a direction cannot be 0,0,0');

const rampSchema = z.strictObject({
  /** With `steps`, each stop starts a flat band. With `smooth`, colours blend from stop to stop. */
  blend: z.enum(['steps', 'smooth']),
  stops: z
    .array(z.strictObject({ position: z.number().min(0).max(1), color: hexColorSchema }))
    .min(1)
    .max(MAX_RAMP_STOPS),
});

/** The standard inputs that hold an image. */
export const MAP_NAMES = [
  'albedoMap',
  'normalMap',
  'occlusionMap',
  'emissionMap',
  'roughnessMetalnessMap',
  'opacityMap',
  'inkMap',
] as const;
/** The further images of an MToon material, by the specification's names. */
export const MTOON_MAP_NAMES = [
  'shadeMultiplyTexture',
  'shadingShiftTexture',
  'matcapTexture',
  'rimMultiplyTexture',
  'outlineWidthMultiplyTexture',
  'uvAnimationMaskTexture',
] as const;
export const MODEL_MAP_NAMES = [...MAP_NAMES, ...MTOON_MAP_NAMES] as const;
export type ModelMapName = (typeof MODEL_MAP_NAMES)[number];
export const CHANNELS = ['rgba', 'r', 'g', 'b', 'a'] as const;
export const UV_SETS = 4;

const vec2Schema = z.tuple([z.number(), z.number()]);

/**
 * What a slot holds: `file`, else `embedded`, else `modelMap`. With none of them it is empty, even where the model or
 * the shader would fill it. `file` alone names a path.
 */
export const textureSchema = z.strictObject({
  file: z.string().min(1).nullable(),
  /** The name of an image in the model that wears the material. */
  embedded: z.string().min(1).optional(),
  /** Whatever the model's own material has in this map, laid out as it is there. Beside a file, only that layout. */
  modelMap: z.enum(MODEL_MAP_NAMES).optional(),
  /** The slot shows what this recipe makes of the image. */
  derived: z
    .strictObject({ recipe: z.enum(RECIPE_NAMES), settings: z.record(z.string(), z.number()).optional() })
    .optional(),
  uvSet: z
    .int()
    .min(0)
    .max(UV_SETS - 1)
    .optional(),
  /** One channel reads as opaque grey. */
  channel: z.enum(CHANNELS).optional(),
  /** Tiling, then rotation in degrees, then offset, as in KHR_texture_transform. They follow the model's own transform. */
  tiling: vec2Schema.optional(),
  rotation: z.number().optional(),
  offset: vec2Schema.optional(),
});

/** The fields beside `file`, which `@param` and `--set` take as words. */
export const SLOT_WORDS = textureSchema.keyof().exclude(['file']).options;

export const valueSchema = z.union([
  z.number(),
  z.boolean(),
  z.string(),
  z.array(z.number()),
  textureSchema,
  rampSchema,
]);

export const valuesSchema = z.record(z.string(), valueSchema).default(() => ({}));

export type Vec3 = z.infer<typeof vec3Schema>;
export type Ramp = z.infer<typeof rampSchema>;
export type TextureValue = z.infer<typeof textureSchema>;
export type Value = z.infer<typeof valueSchema>;
/** Parameter values and keyword switches, by name. */
export type Values = Record<string, Value>;

export function isTextureValue(value: unknown): value is TextureValue {
  return typeof value === 'object' && value !== null && 'file' in value;
}

/** Whether a slot names an image of any kind. */
export function isFilled({ file, embedded, modelMap }: TextureValue): boolean {
  return Boolean(file ?? embedded ?? modelMap);
}

export function isSameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Of plain data. By way of JSON, because `structuredClone` refuses a draft. */
export function copyOf<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data));
}

export function withSortedKeys(record: object): object {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}
