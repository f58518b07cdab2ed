// Fits a look to VRMC_materials_mtoon 1.0, by what its shader's `#pragma mtoon` lines say.
import { toLinearRgba } from '../../color';
import type { Ramp, Value, Values } from '../../document/values';
import { rampColorAt } from '../../ramp';
import type { MToonHint, Parameter, ShaderDefinition } from '../../shader/definition';
import { variantOf } from '../../shader/variant';
import { present } from '../present';
import type { ExportedShaderUse } from '../scene';
import { builtInRelativeOf } from './built-in-relative';
import { exactProperties } from './exact';

export interface Fitted {
  /** Without one, the material stays an ordinary glTF one, or an unlit one. */
  fit?: MToonFit;
  /** Where the look is one of glTF's own. */
  form?: 'exact' | 'unlit';
  losses: string[];
}

export interface MToonFit {
  /** Multiplies the base colour and its map. Without it, `properties` has the shade colour itself. */
  shade?: number[];
  mix?: AlbedoMix;
  properties: Values;
}

/** How the lit and shaded colours follow the albedo: the arguments of shade-color.glsl, with `shade` as the cool tint. */
export interface AlbedoMix {
  warm?: number[];
  richness: number;
  lift: number;
  darkLift: number;
}

/** MToon gives widths as a share of the screen's height. */
const REFERENCE_HEIGHT = 720;

/** The terms that a shader states, with its parameters' values in place. A number fills all three channels. */
interface Terms {
  has(term: Term): boolean;
  color(term: Term): number[];
  number(term: Term): number;
  ramp?: Ramp;
}
type Term = keyof MToonHint['terms'];

/** `ambient` is linear RGB. */
export function fitToMToon(
  { shader, switches, values }: Pick<ExportedShaderUse, 'shader' | 'switches' | 'values'>,
  ambient: number[],
): Fitted {
  const valueOf = ({ name }: Parameter): Value => values[name];
  const relative = builtInRelativeOf(shader);
  const hints = variantOf(relative ?? shader, switches).mtoon;
  if (hints.length === 0) return { losses: ['its whole shader: it stays an ordinary glTF material'] };

  const declared = hints.flatMap(({ loses, terms: own }) => {
    const { has, color } = termsOf(own, shader, valueOf);
    const isLost = color('if').some(Boolean) || !has('if');
    return loses && isLost && !(has('unless') && Math.min(...color('unless')) >= 1) ? [loses] : [];
  });
  if (relative) declared.push(`whatever its code does otherwise than ${relative.label}`);
  const flags = hints.flatMap((hint) => hint.flags);
  if (flags.includes('plain')) return { losses: declared };
  if (flags.includes('unlit')) return { form: 'unlit', losses: declared };
  if (flags.includes('exact')) {
    const properties = exactProperties({ shader, values });
    const shade = flags.includes('tintsAlbedo') ? (properties.shadeColorFactor as number[]) : undefined;
    return { form: 'exact', fit: { shade, properties }, losses: declared };
  }

  const terms = termsOf(Object.assign({}, ...hints.map((hint) => hint.terms)), shader, valueOf);
  const { shade, edge, width, losses } =
    terms.ramp && terms.has('shadeAt') ? fitBands(terms, terms.ramp) : fitCut(terms, ambient);
  const properties = { ...shading(edge, width), ...rimOf(terms), ...outlineOf(terms) };
  return { fit: { shade, mix: mixOf(terms), properties }, losses: [...losses, ...declared] };
}

function termsOf(
  stated: MToonHint['terms'],
  { parameters }: ShaderDefinition,
  valueOf: (parameter: Parameter) => Value,
): Terms {
  const named = (name: unknown): Parameter | undefined => parameters.find((parameter) => parameter.name === name);
  function channelsOf(factor: string | number): number[] {
    const parameter = named(factor);
    const value = parameter ? valueOf(parameter) : factor;
    if (parameter?.kind === 'color') return toLinearRgba(value as string).slice(0, 3);
    return Array<number>(3).fill(parameter?.options?.indexOf(value as string) ?? (Number(value) || 0));
  }
  const color = (term: Term): number[] =>
    (stated[term] ?? [0])
      .map(channelsOf)
      .reduce((product, factor) => product.map((channel, at) => channel * factor[at]));
  const ramp = named(stated.ramp?.[0]);
  return {
    has: (term) => term in stated,
    color,
    number: (term) => color(term)[0],
    ramp: ramp?.kind === 'ramp' ? (valueOf(ramp) as Ramp) : undefined,
  };
}

/** `edge` and `width` are in N·L. */
interface Step {
  shade: number[];
  edge: number;
  width: number;
  losses: string[];
}

/** A ramp over N·L from −1 to 1, which holds the colours of light and shade. */
function fitBands({ number }: Terms, ramp: Ramp): Step {
  const [shade, lit] = [number('shadeAt'), 1].map((at) => rampColorAt(ramp, at).slice(0, 3));
  const { edge, width } = mainStep(ramp, number('shadeAt'));
  const losses = present({
    'all but two bands of the ramp': ramp.stops.length > 2,
    'the lit colour of the ramp': Math.min(...lit) < 0.8,
  });
  return { shade, edge: 2 * edge - 1, width: 2 * Math.max(width, number('softness')), losses };
}

/** One cut in N·L from 0 to 1, given outright or by a ramp, over a shade colour or a floor of ambient light. */
function fitCut({ has, number, color, ramp }: Terms, ambient: number[]): Step {
  return {
    shade: has('shade') ? color('shade') : color('floor').map((channel, at) => channel * ambient[at]),
    edge: ramp ? mainStep(ramp, 0).edge : number('cutoff') + number('falloff') / 2,
    width: number('falloff'),
    losses: present({ 'all but one cut of the ramp': ramp }),
  };
}

function mixOf({ has, color, number }: Terms): AlbedoMix | undefined {
  const [richness, lift, darkLift] = [number('richness'), number('lift'), number('darkLift')];
  const warm = has('warmShade') ? color('warmShade') : undefined;
  return warm || richness || lift || darkLift ? { warm, richness, lift, darkLift } : undefined;
}

function rimOf({ has, color, number }: Terms): MToonFit['properties'] {
  if (!has('rimColor')) return {};
  return {
    parametricRimColorFactor: color('rimColor').map((channel) => Math.min(channel, 1)),
    parametricRimFresnelPowerFactor: 1 / Math.max(number('rimSize'), 0.01),
    rimLightingMixFactor: 1,
  };
}

function outlineOf({ has, color, number }: Terms): MToonFit['properties'] {
  if (!has('outlinePixels') && !has('outlineWorld')) return {};
  const isWorld = !has('outlinePixels') || number('outlineInWorld') !== 0;
  return {
    outlineWidthMode: isWorld ? 'worldCoordinates' : 'screenCoordinates',
    outlineWidthFactor: isWorld ? number('outlineWorld') : number('outlinePixels') / REFERENCE_HEIGHT,
    outlineColorFactor: color('outlineColor'),
    outlineLightingMixFactor: 0,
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
