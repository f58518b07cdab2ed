import { linearToSrgb, toLinearRgba } from '../../color';
import { CHANNELS, UV_SETS, type Ramp, type Value } from '../../document/values';
import { paddedStops } from '../../ramp';
import { isTextureKind } from '../../shader/definition';
import type { ExportedSlot } from '../scene';
import { keywordName } from './hlsl/names';
import { listOf } from './hlsl/types';
import type { Filling, Source } from './host-values';

/** One line of a shader's `Properties`. */
export interface Property {
  name: string;
  label: string;
  /** As ShaderLab has it, such as `Range(0, 1)`. */
  type: string;
  attributes: string[];
  initial: Stored | string;
  /** Its line in `UnityPerMaterial`. */
  member?: string;
  group?: string;
  tooltip?: string;
  valueIn(filling: Filling): Stored | undefined;
}

export type Stored = number | number[] | StoredTexture;

export interface StoredTexture {
  slot: ExportedSlot;
  tilingOffset: number[];
}

/** How a parameter is held in a material, and the HLSL that puts it together again. */
export interface Holding {
  properties: Property[];
  code: string[];
}

/** Unity's `Enum` attribute takes no more. */
const MAX_OPTIONS = 7;
const EMPTY_TEXTURES = { white: 'white', black: 'black', grey: 'linearGrey', normal: 'bump' };

/** `name` is the uniform's in HLSL. `isMapped` tells whether a texture is read through its mapping. */
export function holdingOf(source: Source, name: string, rampStops: number, isMapped: boolean): Holding {
  if (isTextureKind(source.kind)) return textureHolding(source, name, isMapped && !source.isPlain);
  if (source.kind === 'ramp') return rampHolding(source, name, rampStops);
  return { properties: [propertyOf(source, name, controlOf(source))], code: [] };
}

/** What sets a property apart from the others of its parameter. */
interface Control extends Pick<Property, 'type'>, Partial<Pick<Property, 'attributes' | 'label' | 'tooltip'>> {
  store(value: Value): Stored;
  /** How many floats it takes in `UnityPerMaterial`, if not one. */
  size?: number;
}

function propertyOf(source: Source, name: string, control: Control): Property {
  const { type, store, size = 1, attributes = [], label = source.label, tooltip = source.tooltip } = control;
  return {
    name,
    label,
    type,
    tooltip,
    group: source.group,
    attributes: source.isHidden ? ['HideInInspector'] : attributes,
    initial: store(source.default),
    member: size > 0 ? `float${size > 1 ? size : ''} ${name};` : undefined,
    valueIn: (filling) => store((source.valueIn(filling) as Value | undefined) ?? source.default),
  };
}

function controlOf(source: Source): Control {
  const { kind, name, range, logarithmic, components: size } = source;
  const slider = range ? `Range(${range.map(decimal).join(', ')})` : 'Float';
  switch (kind) {
    case 'keyword':
      return { type: 'Float', store: Number, attributes: [`Toggle(${keywordName(name)})`], size: 0 };
    case 'bool':
      return { type: 'Float', store: Number, attributes: ['ToggleUI'] };
    case 'int':
      return { type: slider, store: Number, attributes: range ? ['IntRange'] : [] };
    case 'vector':
      return { type: 'Vector', store: (value) => [...(value as number[]), 0, 0].slice(0, 4), size };
    case 'color':
      return { type: 'Color', store: (value) => storedColor(value as string), size };
    case 'enum':
      return choiceOf(source);
    default:
      return { type: slider, store: Number, attributes: range && logarithmic ? ['PowerSlider(4)'] : [] };
  }
}

function choiceOf({ options = [], numbers, tooltip = '' }: Source): Control {
  const store = (value: Value): number => {
    const index = options.indexOf(value as string);
    return numbers?.[index] ?? index;
  };
  if (options.length <= MAX_OPTIONS) {
    const pairs = options.map((option) => `${plainWords(option)}, ${store(option)}`);
    return { type: 'Float', store, attributes: [`Enum(${pairs.join(', ')})`] };
  }
  const legend = options.map((option, at) => `${at}: ${option}`).join(', ');
  const type = `Range(0, ${options.length - 1})`;
  return { type, store, attributes: ['IntRange'], tooltip: `${tooltip} ${legend}`.trim() };
}

function rampHolding(source: Source, name: string, capacity: number): Holding {
  const stopOf = (ramp: Value, at: number): Ramp['stops'][number] => paddedStops(ramp as Ramp, capacity)[at];
  const stops = Array.from({ length: capacity }, (_, at) => [
    propertyOf(source, `${name}_Color${at}`, {
      type: 'Color',
      label: `${source.label} ${at + 1}`,
      store: (ramp) => storedColor(stopOf(ramp, at).color),
      size: 3,
    }),
    propertyOf(source, `${name}_Start${at}`, {
      type: 'Range(0, 1)',
      label: `${source.label} ${at + 1} starts at`,
      store: (ramp) => stopOf(ramp, at).position,
    }),
  ]);
  const smooth = propertyOf(source, `${name}_Smooth`, {
    type: 'Float',
    label: `${source.label} is smooth`,
    store: (ramp) => Number((ramp as Ramp).blend === 'smooth'),
    attributes: ['ToggleUI'],
  });
  const lines = [
    `CeladonRamp ${name}() {`,
    '  CeladonRamp ramp;',
    ...stops.map(([color, start], at) => `  ramp.stops[${at}] = float4(${color.name}, ${start.name});`),
    `  ramp.blend = ${smooth.name};`,
    '  return ramp;',
    '}',
  ];
  return { properties: [...stops.flat(), smooth], code: [lines.join('\n')] };
}

function textureHolding(source: Source, name: string, isMapped: boolean): Holding {
  const { kind, label, group, tooltip, isHidden, empty = 'white' } = source;
  const slotIn = (filling: Filling): ExportedSlot | undefined => {
    const value = source.valueIn(filling);
    return typeof value === 'object' && 'image' in value ? value : undefined;
  };
  const texture: Property = {
    ...{ name, label, group, tooltip, type: kind === 'cubeMap' ? 'Cube' : '2D', initial: EMPTY_TEXTURES[empty] },
    attributes: [...(isHidden ? ['HideInInspector'] : []), ...(isMapped ? [] : ['NoScaleOffset'])],
    member: isMapped ? `float4 ${name}_ST;` : undefined,
    valueIn(filling) {
      const slot = slotIn(filling);
      return slot && { slot, tilingOffset: placementOf(slot).tilingOffset };
    },
  };
  const declaration = `${kind === 'cubeMap' ? 'TEXTURECUBE' : 'TEXTURE2D'}(${name}); SAMPLER(sampler${name});`;
  if (!isMapped) return { properties: [texture], code: [declaration] };

  const part = (
    suffix: string,
    words: string,
    initial: Stored,
    attribute: string,
    store: (slot: ExportedSlot) => Stored,
  ): Property => ({
    ...{ name: name + suffix, label: `${label} ${words}`, group, initial, attributes: [attribute] },
    type: Array.isArray(initial) ? 'Vector' : 'Float',
    member: `float${Array.isArray(initial) ? 4 : ''} ${name}${suffix};`,
    valueIn(filling) {
      const slot = slotIn(filling);
      return slot ? store(slot) : initial;
    },
  });
  const uvSets = `Enum(${listOf(UV_SETS, (at) => `UV${at}, ${at}`)})`;
  const channels = `Enum(${CHANNELS.map((one, at) => `${one.toUpperCase()}, ${at}`).join(', ')})`;
  const parts = [
    part('_Turn', 'turn', [1, 0, 0, 1], 'HideInInspector', (slot) => placementOf(slot).turn),
    part('_UvSet', 'UV set', 0, uvSets, (slot) => slot.uvSet),
    part('_Channel', 'channel', 0, channels, (slot) => CHANNELS.indexOf(slot.channel)),
  ];
  const fields = [
    `CeladonTransform(${name}_Turn, ${name}_ST)`,
    `float4(${name}_Channel == float4(1, 2, 3, 4))`,
    `int(${name}_UvSet)`,
  ];
  const mapping = `celadon_Mapping ${name}_Mapping() { return Makeceladon_Mapping(${fields.join(', ')}); }`;
  return { properties: [texture, ...parts], code: [declaration, mapping] };
}

/** A slot's transform for Unity's UVs, whose v runs up. Only one that turns the image needs more than tiling and offset. */
function placementOf({ transform: [a, b, , c, d, , x, y] }: ExportedSlot): { turn: number[]; tilingOffset: number[] } {
  const offset = [c + x, 1 - d - y];
  if (b === 0 && c === 0) return { turn: [1, 0, 0, 1], tilingOffset: [a, d, ...offset] };
  return { turn: [a, -c, -b, d], tilingOffset: [1, 1, ...offset] };
}

/** Unity decodes a colour from sRGB, and past 1 by a power of 2.2. */
export function storedColor(color: string | number[]): number[] {
  const [red, green, blue, alpha] = toLinearRgba(color);
  return [...[red, green, blue].map((value) => (value > 1 ? value ** (1 / 2.2) : linearToSrgb(value))), alpha];
}

/** ShaderLab reads no exponent. */
export function decimal(value: number): string {
  return value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 7 });
}

/** An attribute's arguments are bare words. */
export function plainWords(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi)
      ?.join(' ') ?? '';
  return /^[a-z]/i.test(words) ? words : `No ${words}`.trim();
}
