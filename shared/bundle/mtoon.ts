// Fits the built-in toon and cel materials to VRMC_materials_mtoon 1.0. This alone has to know their parameters.
import { z } from 'zod';
import { toLinearRgba } from '../color';
import { transformSchema } from '../document/project';
import { isTextureValue, valuesSchema, type Ramp, type Values } from '../document/values';
import { rampColorAt } from '../ramp';

/** MToon gives widths as a share of the screen's height. */
const REFERENCE_HEIGHT = 720;

const fitSchema = z.object({
  /** Multiplies the base colour. */
  shade: z.array(z.number()),
  properties: z.record(z.string(), z.union([z.number(), z.string(), z.array(z.number())])),
});
export type MToonFit = z.infer<typeof fitSchema>;

/** What `--format glb` does to each model. */
export const glbPlanSchema = z.array(
  z.object({
    file: z.string(),
    transform: transformSchema,
    materials: z.array(
      z.object({ name: z.string(), sourceName: z.string(), inputs: valuesSchema, fit: fitSchema.optional() }),
    ),
    /** For each material of the file, an index into `materials`: in general, and for objects that differ. */
    slots: z.record(z.string(), z.int()),
    objects: z.array(z.object({ name: z.string(), isDropped: z.boolean(), slots: z.record(z.string(), z.int()) })),
  }),
);
export type GlbPlan = z.infer<typeof glbPlanSchema>;

/** `values` holds every parameter's value for the material's role. */
export function fitToMToon(shader: string, values: Values, ambient: number[]): { fit?: MToonFit; losses: string[] } {
  if (shader === 'toon') return fitToon(values);
  if (shader === 'cel') return fitCel(values, ambient);
  return { losses: shader === 'standard' ? [] : ['its whole shader: it stays an ordinary glTF material'] };
}

function fitToon(values: Values): { fit: MToonFit; losses: string[] } {
  const ramp = values.ramp as Ramp;
  const [shade, lit] = [values.shadowBand as number, 1].map((at) => rampColorAt(ramp, at).slice(0, 3));
  const { edge, width } = mainStep(ramp, values.shadowBand as number);
  const isWorld = values.outlineUnits === 'world';
  const outline = {
    outlineWidthMode: isWorld ? 'worldCoordinates' : 'screenCoordinates',
    outlineWidthFactor: isWorld
      ? (values.outlineWorldWidth as number)
      : (values.outlineWidth as number) / REFERENCE_HEIGHT,
    outlineColorFactor: rgb(values.outlineColor),
    outlineLightingMixFactor: 0,
  };
  const properties = {
    ...shading(2 * edge - 1, 2 * Math.max(width, values.softness as number)),
    ...(values.OUTLINE ? outline : {}),
  };
  const losses = {
    'all but two bands of the ramp': ramp.stops.length > 2,
    'the lit colour of the ramp': Math.min(...lit) < 0.8,
    'the core shadow': values.CORE_SHADOW,
    'the backlight halo': values.HALO,
    'the side shine': values.SIDE_SHINE,
    'the painted specular': values.SPECULAR,
    'the matcap': isTextureValue(values.matcap) && values.matcap.file,
    "the outline's albedo tint": values.OUTLINE && values.outlineTint,
  };
  return { fit: { shade, properties }, losses: present(losses) };
}

function fitCel(values: Values, ambient: number[]): { fit: MToonFit; losses: string[] } {
  const falloff = values.diffuseFalloff as number;
  const edge = values.RAMP
    ? mainStep(values.diffuseRamp as Ramp, 0).edge
    : (values.diffuseCutoff as number) + falloff / 2;
  const tint = rgb(values.diffuseColor);
  const shade = rgb(values.ambientTint).map(
    (channel, at) => channel * ambient[at] * tint[at] * (values.ambientFloor as number),
  );
  const rim = {
    parametricRimColorFactor: rgb(values.fresnelColor).map((channel) =>
      Math.min(channel * (values.fresnelStrength as number), 1),
    ),
    parametricRimFresnelPowerFactor: 1 / Math.max(values.fresnelSize as number, 0.01),
    rimLightingMixFactor: 1,
  };
  const losses = {
    'all but one cut of the ramp': values.RAMP,
    'the diffuse colour in the light': Math.min(...tint) < 1,
    'the specular': values.SPECULAR,
    "the Fresnel's step, which becomes a smooth rim": values.FRESNEL,
  };
  return {
    fit: { shade, properties: { ...shading(edge, falloff), ...(values.FRESNEL ? rim : {}) } },
    losses: present(losses),
  };
}

/** MToon shades by linearstep(toony − 1, 1 − toony, N·L + shift). Both arguments are in N·L. */
function shading(edge: number, width: number): MToonFit['properties'] {
  // A toony of exactly 1 divides by zero in MToon's shader.
  return { shadingShiftFactor: -edge, shadingToonyFactor: Math.min(Math.max(1 - width / 2, 0), 0.99) };
}

/** Where the ramp passes half way from its brightness at `from` to that at its end, and over what width. */
function mainStep(ramp: Ramp, from: number): { edge: number; width: number } {
  const brightness = (at: number): number =>
    rampColorAt(ramp, at)
      .slice(0, 3)
      .reduce((sum, channel) => sum + channel);
  const positions = Array.from({ length: 1001 }, (_, index) => index / 1000).filter((at) => at >= from);
  const passes = (share: number): number =>
    positions.find((at) => brightness(at) >= brightness(from) + share * (brightness(1) - brightness(from)) - 1e-9) ?? 1;
  return { edge: passes(0.5), width: ramp.blend === 'smooth' ? 2 * (passes(0.75) - passes(0.25)) : 0 };
}

function rgb(color: unknown): number[] {
  return toLinearRgba(color as string).slice(0, 3);
}

function present(losses: Record<string, unknown>): string[] {
  return Object.keys(losses).filter((loss) => losses[loss]);
}
