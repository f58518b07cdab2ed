import { MAX_LIGHTS } from '../document/project';
import { isFilled, isTextureValue, type Value } from '../document/values';
import { isTextureKind, type Parameter, type ShaderDefinition, type Switches } from './definition';
import { MAP_NAMES } from './standard-inputs';
import { testsSwitch, variantOf, type Variant } from './variant';

/** Up to this many switches, every combination is tried. */
const MAX_EXHAUSTIVE_SWITCHES = 4;
/** Beyond them, up to this many combinations are searched for code that none so far has switched on. */
const MAX_SEARCHED = 256;

const covering = new WeakMap<ShaderDefinition, Variant[]>();

/** Sets of switches that between them turn on each branch of a file, for checking that all of it compiles. */
export function switchCombinations(shader: ShaderDefinition): Switches[] {
  const defaults: Record<string, boolean> = { FOREGROUND: true };
  if (shader.kind !== 'post')
    for (const name of ['ADDITIONAL_LIGHTS', ...MAP_NAMES.map(filled)]) defaults[name] = false;
  for (const { name, kind, default: value } of shader.parameters) {
    if (kind === 'keyword') defaults[name] = value as boolean;
    if (isTextureKind(kind)) defaults[filled(name)] = true;
  }
  const names = Object.keys(defaults).filter((name) => testsSwitch(shader, name));
  const flipping = (flips: (name: string, index: number) => boolean, lights = 1): Switches =>
    Object.fromEntries(
      names.map((name, index) => {
        const isOn = defaults[name] !== flips(name, index);
        return [name, name === 'ADDITIONAL_LIGHTS' ? Number(isOn) * lights : isOn];
      }),
    );
  const withBits = (bits: number, lights?: number): Switches =>
    flipping((_, index) => Boolean((bits >> index) & 1), lights);

  const chosen =
    names.length <= MAX_EXHAUSTIVE_SWITCHES
      ? Array.from({ length: 2 ** names.length }, (_, bits) => withBits(bits))
      : [
          withBits(0),
          ...names.map((flipped) => flipping((name) => name === flipped)),
          flipping((name) => defaults[name]),
          flipping((name) => !defaults[name]),
        ];

  const seen = new Set(chosen.flatMap((switches) => linesOn(shader, switches)));
  const isAllSeen = (): boolean => shader.lines.every((line, index) => seen.has(index) || /^\s*(#|$)/.test(line));
  for (let attempt = 0; attempt < MAX_SEARCHED && !isAllSeen(); attempt++) {
    // An odd multiplier runs through every pattern of the low bits, and scatters the high ones.
    const switches = withBits(Math.imul(attempt, 0x9e3779b1), 1 + (Math.floor(attempt / 3) % MAX_LIGHTS));
    const count = seen.size;
    for (const line of linesOn(shader, switches)) seen.add(line);
    if (seen.size > count) chosen.push(switches);
  }
  return chosen;
}

/** The variants of `switchCombinations`, for asking whether any branch of a file needs something. */
export function coveringVariants(shader: ShaderDefinition): Variant[] {
  const variants =
    covering.get(shader) ?? switchCombinations(shader).flatMap((switches) => variantsOf(shader, switches));
  covering.set(shader, variants);
  return variants;
}

/** The keywords and filled slots among these parameters. */
export function switchesOf(
  parameters: Parameter[],
  valueOf: (parameter: Parameter) => Value,
  holdsImage = isFilled,
): Switches {
  const switches: Switches = {};
  for (const parameter of parameters) {
    const value = valueOf(parameter);
    if (parameter.kind === 'keyword') switches[parameter.name] = value === true;
    if (isTextureValue(value)) switches[filled(parameter.name)] = holdsImage(value);
  }
  return switches;
}

/** The variant of each sub-shader, or the only one. */
export function variantsOf(shader: ShaderDefinition, switches: Switches): Variant[] {
  return Array.from({ length: Math.max(shader.subShaders.length, 1) }, (_, index) =>
    variantOf(shader, switches, index),
  );
}

/** The switch that is on while a slot holds an image. */
export function filled(slot: string): string {
  return `HAS_${slot}`;
}

function linesOn(shader: ShaderDefinition, switches: Switches): number[] {
  return variantsOf(shader, switches).flatMap((variant) =>
    [...shader.lines.keys()].filter((line) => variant.isOn(line)),
  );
}
