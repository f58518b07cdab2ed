import { produce } from 'immer';
import { z } from 'zod';
import { presetSchema, type PresetSource } from '../document/preset';
import { environmentSchema, postEffectSchema, sunSchema, type Look } from '../document/project';
import { mapUserPaths, relativeTo, resolvedFrom, type PathMap } from '../document/project-paths';
import { valuesSchema, type Values } from '../document/values';
import { parseVersioned, serializeVersioned } from '../document/versioned-file';
import { fileTypeOf } from '../file-types';
import { KIND_NAMES, type Kind } from './kinds';

export const STYLE_SUFFIX = '.style.json';

/** Lengths as shares of a model's size, so that a style suits any scale. */
const scaledSchema = z.record(z.string(), z.number()).default(() => ({}));

/** With neither `preset` nor `shader`, it builds on the rule of the kind's parent. */
const ruleSchema = z
  .strictObject({
    /** A name or a path. */
    preset: z.string().min(1).optional(),
    shader: z.string().min(1).optional(),
    ...presetSchema.pick({ values: true, backgroundValues: true, inputs: true, tags: true }).shape,
    scaled: scaledSchema,
  })
  .refine(({ preset, shader }) => !(preset && shader), 'give a preset or a shader, not both');

/** The same fields with no defaults, so that one that is left out stays the scene's own. */
function overrides<Schema extends z.ZodObject>({ shape }: Schema): z.ZodType<Partial<z.output<Schema>>> {
  const fields = Object.entries(shape).map(([name, field]) => [
    name,
    z.optional(field instanceof z.ZodDefault ? field.unwrap() : field),
  ]);
  return z.strictObject(Object.fromEntries(fields)).prefault({}) as z.ZodType as z.ZodType<Partial<z.output<Schema>>>;
}

function unknownKind({ code, input }: { code?: string; input?: unknown }): string | undefined {
  if (code === 'invalid_type') return undefined;
  const names = typeof input === 'string' ? [input] : Object.keys(input as object);
  const unknown = names.find((name) => !KIND_NAMES.includes(name as Kind));
  return `no such kind of material as "${unknown}". There are: ${KIND_NAMES.join(', ')}`;
}

const styleSchema = z.strictObject({
  description: z.string().default(''),
  materials: z.partialRecord(z.enum(KIND_NAMES), ruleSchema, { error: unknownKind }).default(() => ({})),
  /** Materials that wear one of these shaders are left alone. */
  keeps: z.array(z.string().min(1)).default(() => []),
  globals: valuesSchema,
  sun: overrides(
    sunSchema.pick({ color: true, intensity: true, shadows: true }).extend({
      /** Degrees to the right of the camera, as seen from the subject. */
      azimuth: z.number().min(-180).max(180),
      elevation: z.number().min(-90).max(90),
    }),
  ),
  environment: overrides(environmentSchema.omit({ panorama: true })),
  post: z
    .array(postEffectSchema.omit({ id: true }).extend({ scaled: scaledSchema }))
    .max(32)
    .default(() => []),
});
export type StyleFile = z.infer<typeof styleSchema>;
export type Rule = z.infer<typeof ruleSchema>;

export const STYLE_FILE = { noun: 'style', format: 'celadon-style', version: 1, schema: styleSchema };

/** All that one kind of material wears, with its preset and its parents' rules worked in. */
export type Outfit = Pick<Look, 'shader' | 'values' | 'backgroundValues' | 'inputs' | 'tags' | 'preset'> & {
  scaled: Rule['scaled'];
  globals: Values;
};

/** A style that needs no other file to be applied. */
export type Style = Omit<StyleFile, 'materials'> & { name: string; outfits: Record<Kind, Outfit> };

/** A `file` was given by its path. */
export type StyleSource = PresetSource | 'file';

/** A style in the browser. Its name is its file's. */
export interface StyleEntry {
  /** Source and name, as in `user:noir`: what a project remembers. */
  reference: string;
  source: StyleSource;
  path: string;
  style: Style;
  /** Changes when the style, one of its presets or one of their shaders does. */
  revision: string;
}

export function mapStylePaths(style: StyleFile, map: PathMap): StyleFile {
  return produce(style, (draft) => {
    const rules = Object.values(draft.materials);
    for (const user of [{ globals: draft.globals }, ...rules, ...draft.post]) mapUserPaths(user, map);
    for (const rule of rules) if (rule.preset && fileTypeOf(rule.preset) === 'preset') rule.preset = map(rule.preset);
    draft.keeps = draft.keeps.map((shader) => (fileTypeOf(shader) === 'shader' ? map(shader) : shader));
  });
}

export function parseStyle(text: string, path: string): StyleFile {
  return mapStylePaths(parseVersioned(text, path, STYLE_FILE), resolvedFrom(path));
}

export function serializeStyle(style: StyleFile, path: string): string {
  return serializeVersioned(mapStylePaths(style, relativeTo(path)), STYLE_FILE);
}
