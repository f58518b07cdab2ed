import type { Texture } from 'three';
import type { Value, Values } from '#shared/document/values';
import { matchSubShader, type Parameter, type ShaderDefinition } from '#shared/shader/definition';
import { fits, storedValue, valueForRole, valueIn } from '#shared/shader/parameter-values';
import type { InputName, MapName } from '#shared/shader/standard-inputs';
import { userCode } from './assemble';
import type { Batch, PlannedPasses, ShadingContext } from './batch';
import { bindShader } from './uniforms';

/** A batch drawn with a view in place of its own shader, or not at all where no sub-shader matches. `values` are the view's. */
export function planReplacement(
  batch: Batch,
  view: ShaderDefinition,
  values: Values,
  { assets, globals }: ShadingContext,
): PlannedPasses {
  const subShader = matchSubShader(view, batch.tags);
  if (subShader < 0) return batch.plan({});
  const valueOf = (parameter: Parameter): Value | Texture =>
    (parameter.global ? undefined : carriedOver(parameter, batch, globals)) ?? valueIn(parameter, values);
  const bound = bindShader(view, valueOf, assets, { FOREGROUND: batch.setup.role === 'foreground' });
  return batch.plan(batch.planner.replacedBy(userCode(bound, subShader)), bound);
}

/** The material's value for a view's parameter of the same name: its shader's, or else a standard input. */
function carriedOver(wanted: Parameter, { setup, bound, inputs }: Batch, globals: Values): Value | Texture | undefined {
  const own = bound.shader.parameters.find(({ name }) => name === wanted.name);
  const value = own && valueForRole(own, setup.look, setup.role, globals);
  if (fits(wanted, value)) return value;
  const map = Object.hasOwn(inputs.maps, wanted.name) && inputs.maps[wanted.name as MapName];
  if (map && wanted.kind.endsWith('Texture')) return map.texture;
  return storedValue(wanted, { [wanted.name]: inputs.values[wanted.name as InputName] });
}
