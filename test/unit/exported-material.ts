import type { Values } from '#shared/document/values';
import type { Parameter, ShaderDefinition } from '#shared/shader/definition';
import { STANDARD_INPUTS } from '#shared/shader/standard-inputs';
import { switchesOf } from '#shared/shader/switches';
import type { ExportedMaterial } from '#shared/targets/scene';

export const SOLID: ExportedMaterial['state'] = {
  blend: 'off',
  depthTest: 'on',
  depthWrite: 'on',
  cull: 'back',
  castShadow: 'on',
  drawOrder: 0,
  depthOffset: 0,
};

const defaultsOf = (parameters: readonly Parameter[]): Values =>
  Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.default]));

/** A solid material on a plain mesh. `values` go on top of the shader's defaults. */
export function exportedMaterial(shader: ShaderDefinition, more: Partial<ExportedMaterial> = {}): ExportedMaterial {
  const values = { ...defaultsOf(shader.parameters), ...more.values };
  return {
    ...{ name: 'Skin', label: 'Skin', shader, role: 'foreground', slots: {}, maps: {}, modelRadius: 1 },
    ...{ state: SOLID, usesAlpha: false, isLate: false, hasHull: false },
    switches: switchesOf(shader.parameters, ({ name }) => values[name]),
    inputs: defaultsOf(STANDARD_INPUTS),
    mesh: { skinned: false, morphed: false, colors: false, tangents: false },
    ...more,
    values,
  };
}
