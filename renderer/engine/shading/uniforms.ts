import { toLinearRgba } from '#shared/color';
import type { Ramp, TextureValue, Value } from '#shared/document/values';
import { paddedStops } from '#shared/ramp';
import { isImageSlot, type Parameter, type ShaderDefinition, type Switches } from '#shared/shader/definition';
import { mappingUniform } from '#shared/shader/slots';
import { filled } from '#shared/shader/switches';
import type { Assets } from '../assets/assets';
import { emptyTexture } from '../assets/textures/empty-textures';
import { loadSlot, PLAIN_MAPPING, Slot, type SlotOwner } from './slots';

/** A shader file with values for its parameters: the uniforms, and what they decide at compile time. */
export interface BoundShader {
  shader: ShaderDefinition;
  uniforms: Record<string, unknown>;
  switches: Switches;
  rampStops: number;
}

/** Room for ramp stops grows in these steps, so that adding one seldom recompiles. */
const RAMP_CAPACITIES = [3, 6, 16];
export const LEAST_RAMP_CAPACITY = RAMP_CAPACITIES[0];

/** `valueOf` may give a slot that is already loaded. */
export function bindShader(
  shader: ShaderDefinition,
  valueOf: (parameter: Parameter) => Value | Slot,
  assets: Assets,
  switches: Switches = {},
  owner?: SlotOwner,
): BoundShader {
  const values = shader.parameters.map((parameter) => [parameter, valueOf(parameter)] as const);
  const stops = Math.max(0, ...values.map(([{ kind }, value]) => (kind === 'ramp' ? (value as Ramp).stops.length : 0)));
  const rampStops = RAMP_CAPACITIES.find((capacity) => capacity >= stops)!;
  const bound: BoundShader = { shader, uniforms: {}, switches: { ...switches }, rampStops };

  for (const [parameter, value] of values) {
    const { name, kind } = parameter;
    if (kind === 'keyword') bound.switches[name] = value as boolean;
    else if (kind === 'ramp') bound.uniforms[name] = packRamp(value as Ramp, rampStops);
    else if (kind === 'cubeMap') {
      const { file } = value as TextureValue;
      const texture = file ? assets.cubeMap(file).value?.texture : undefined;
      bound.switches[filled(name)] = Boolean(texture);
      bound.uniforms[name] = texture ?? emptyTexture(parameter.empty, true);
    } else if (isImageSlot(kind)) {
      const slot = value instanceof Slot ? value : loadSlot(parameter, value as TextureValue, assets, owner);
      bound.switches[filled(name)] = Boolean(slot);
      bound.uniforms[name] = slot?.texture ?? emptyTexture(parameter.empty, false);
      bound.uniforms[mappingUniform(name)] = slot?.mapping ?? PLAIN_MAPPING;
    } else bound.uniforms[name] = toUniform(parameter, value as Value);
  }
  return bound;
}

export function toUniform({ kind, components, options }: Parameter, value: Value): unknown {
  if (kind === 'color') return toLinearRgba(value as string | number[]).slice(0, components);
  return kind === 'enum' ? options!.indexOf(value as string) : value;
}

/** Colour and position of each stop, in order. The last one repeats to fill the array. */
function packRamp(ramp: Ramp, capacity: number): { stops: number[]; blend: number } {
  return {
    stops: paddedStops(ramp, capacity).flatMap(({ color, position }) => [...toLinearRgba(color).slice(0, 3), position]),
    blend: Number(ramp.blend === 'smooth'),
  };
}
