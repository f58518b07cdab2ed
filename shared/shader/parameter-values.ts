import { HEX_COLOR } from '../color';
import type { Look, Role } from '../document/project';
import {
  isTextureValue,
  MAX_RAMP_STOPS,
  SLOT_WORDS,
  textureSchema,
  type Ramp,
  type TextureValue,
  type Value,
  type Values,
} from '../document/values';
import { BUILT_IN_TEXTURE, isRemote } from '../file-types';
import { resolve } from '../paths';
import { Attributes } from './annotations/attributes';
import { isImageSlot, isTextureKind, type Parameter } from './definition';

type Shape = Pick<Parameter, 'kind' | 'components' | 'options'>;

const FIRST_SLOT_WORD = new RegExp(`(?:^|\\s)(?:${SLOT_WORDS.join('|')})=`);

const SWITCH_WORDS = new Map([
  ...['true', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'off', '0'].map((word) => [word, false] as const),
]);

/** Whether a stored value still suits a parameter, whose type may have been edited since. */
export function fits({ kind, components, options }: Shape, value: Value | undefined): value is Value {
  if (isTextureKind(kind)) return isTextureValue(value);
  switch (kind) {
    case 'float':
      return Number.isFinite(value);
    case 'int':
      return Number.isInteger(value);
    case 'bool':
    case 'keyword':
      return typeof value === 'boolean';
    case 'vector':
      return Array.isArray(value) && value.length === components && value.every(Number.isFinite);
    case 'color':
      if (typeof value === 'string') return HEX_COLOR.test(value);
      return Array.isArray(value) && [3, 4].includes(value.length) && value.every(Number.isFinite);
    case 'enum':
      return typeof value === 'string' && options!.includes(value);
    case 'ramp':
      return typeof value === 'object' && 'stops' in value;
  }
}

/** The value kept under the parameter's name, or else under a former one. */
export function storedValue(parameter: Parameter, values: Values): Value | undefined {
  return [parameter.name, ...(parameter.formerNames ?? [])]
    .map((name) => values[name])
    .find((value) => fits(parameter, value));
}

export function valueIn(parameter: Parameter, values: Values): Value {
  return storedValue(parameter, values) ?? parameter.default;
}

/** The files that these parameters' annotations name, built-in ones too. */
export function defaultImagesOf(parameters: Parameter[]): string[] {
  return parameters
    .flatMap((parameter) => [parameter.default, parameter.backgroundDefault, parameter.before])
    .flatMap((value) => (isTextureValue(value) && value.file) || []);
}

export function isPerRole(parameter: Parameter, look: Pick<Look, 'backgroundValues'>): boolean {
  return (storedValue(parameter, look.backgroundValues) ?? parameter.backgroundDefault) !== undefined;
}

export function valueForRole(
  parameter: Parameter,
  look: Pick<Look, 'values' | 'backgroundValues'>,
  role: Role,
  globals: Values,
): Value {
  if (parameter.global) return valueIn(parameter, globals);
  const background = storedValue(parameter, look.backgroundValues) ?? parameter.backgroundDefault;
  return role === 'background' && background !== undefined ? background : valueIn(parameter, look.values);
}

/** Reads a value as written in `default=` or `--set`. Texture paths resolve from `folder`. */
export function parseValue(shape: Shape, text: string, folder: string): Value {
  const [file, settings] = splitSlotText(text);
  if (settings && isImageSlot(shape.kind)) {
    const words = new Attributes(settings);
    const slot = withSlotWords(parseValue(shape, file || 'none', folder) as TextureValue, words);
    if (words.unused.length > 0)
      throw new Error(`expected ${SLOT_WORDS.join(', ')} after the file, not "${words.unused[0]}"`);
    return slot;
  }
  const value = readValue(shape, text.trim(), folder);
  if (!fits(shape, value)) throw new Error(`expected ${describeSyntax(shape)}, not "${text}"`);
  return value;
}

/** `my mask.png channel=a` is a file and its settings. Either may be empty. */
export function splitSlotText(text: string): [file: string, settings: string] {
  const start = FIRST_SLOT_WORD.exec(text)?.index ?? text.length;
  return [text.slice(0, start), text.slice(start)];
}

/** How a slot is read. What its value leaves unsaid is as the shader's `@param` line has it. */
export function mappingOf(
  parameter: Parameter,
  value: TextureValue,
): Omit<TextureValue, 'file' | 'embedded' | 'modelMap'> {
  return { ...(parameter.default as TextureValue), ...value };
}

/** Takes words such as `channel=a tiling=2,2` into a slot's value. */
export function withSlotWords(value: TextureValue, words: Attributes): TextureValue {
  const slot: Record<string, unknown> = { ...value };
  for (const word of SLOT_WORDS) {
    const text = words.take(word);
    if (text === undefined) continue;
    if (word === 'tiling' || word === 'offset') slot[word] = parseValue({ kind: 'vector', components: 2 }, text, '');
    else if (word === 'uvSet' || word === 'rotation') slot[word] = parseValue({ kind: 'float' }, text, '');
    else slot[word] = word === 'derived' ? { recipe: text } : text;
  }
  const { data, error } = textureSchema.safeParse(slot);
  if (error) throw new Error(`${String(error.issues[0].path[0])}: ${error.issues[0].message}`);
  return data;
}

/** Unlike `Number`, gives NaN for an empty text. */
export function parseNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text);
}

function readValue({ kind, components, options }: Shape, text: string, folder: string): Value | undefined {
  if (isTextureKind(kind)) {
    if (text === '' || isRemote(text)) return undefined;
    return { file: text === 'none' ? null : text.startsWith(BUILT_IN_TEXTURE) ? text : resolve(folder, text) };
  }
  if (kind === 'bool' || kind === 'keyword') return SWITCH_WORDS.get(text.toLowerCase());
  if (kind === 'enum') return options!.includes(text) ? text : options![parseNumber(text)];
  if (kind === 'ramp') return readRamp(text);
  if (kind === 'color' && text.startsWith('#')) return text.toLowerCase();

  const numbers = text
    .replace(/^(?:vec\d)?\((.*)\)$/, '$1')
    .split(',')
    .map(parseNumber);
  if (numbers.length > 1) return numbers;
  if (kind === 'color') return [numbers[0], numbers[0], numbers[0]];
  return components ? Array<number>(components).fill(numbers[0]) : numbers[0];
}

function readRamp(text: string): Ramp | undefined {
  const [, smooth, list] = /^(smooth\s+)?(.*)$/s.exec(text)!;
  const stops = list.split(',').map((stop) => {
    const [color, ...position] = stop.trim().split(/\s+/);
    return { position: parseNumber(position.join(' ')), color: color.toLowerCase() };
  });
  const valid = stops.every(({ position, color }) => HEX_COLOR.test(color) && position >= 0 && position <= 1);
  return valid && stops.length <= MAX_RAMP_STOPS ? { blend: smooth ? 'smooth' : 'steps', stops } : undefined;
}

function describeSyntax({ kind, components, options }: Shape): string {
  if (isTextureKind(kind)) return 'a local image file or none';
  return {
    float: 'a number',
    int: 'a whole number',
    bool: 'true or false',
    keyword: 'on or off',
    vector: `${components} numbers with commas between`,
    color: 'a colour such as #80c0a8',
    enum: `one of ${options?.join(', ')}`,
    ramp: `up to ${MAX_RAMP_STOPS} stops such as "#445 0, #fff 0.5"`,
  }[kind];
}
