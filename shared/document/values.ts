import { z } from 'zod';
import { HEX_COLOR } from '../color';

export const MAX_RAMP_STOPS = 16;

export const hexColorSchema = z.string().regex(HEX_COLOR, 'expected a colour such as #80c0a8');
export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]);
export const directionSchema = vec3Schema.refine((vector) => Math.hypot(...vector) > 0, 'a direction cannot be 0,0,0');

export const rampSchema = z.strictObject({
  /** With `steps`, each stop starts a flat band. With `smooth`, colours blend from stop to stop. */
  blend: z.enum(['steps', 'smooth']),
  stops: z
    .array(z.strictObject({ position: z.number().min(0).max(1), color: hexColorSchema }))
    .min(1)
    .max(MAX_RAMP_STOPS),
});

/** A `null` file empties the slot, even where the model or the shader would fill it. */
export const textureSchema = z.strictObject({ file: z.string().min(1).nullable() });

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

export function isSameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
