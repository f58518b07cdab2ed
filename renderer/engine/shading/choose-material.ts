import type { ShaderDefinition, Switches } from '#shared/shader/definition';
import { parametersOn } from '#shared/shader/model-defaults';
import { valueForRole } from '#shared/shader/parameter-values';
import { inOwnShading } from '../assets/models/own-shading';
import type { BatchSetup } from './batch-setup';
import { BROKEN_SHADER } from './broken-shader';
import type { ShadingContext } from './context';
import { resolveInputs } from './inputs';
import { ShadedMaterial, type Lighting } from './shaded-material';
import { hasFailed, isReady, type Attempt } from './shader-versions';
import { SURFACE } from './surface';
import { bindShader, type BoundShader } from './uniforms';

export interface ChosenMaterial {
  material: ShadedMaterial;
  /** The last shader and keywords that compiled for this batch. */
  lastGood?: BoundShader;
}

/**
 * The first of these whose surface has not failed to compile: the look's shader as saved, its last version that
 * compiled anywhere, `lastGood` with the keywords it had, and the broken shader. It may still be compiling.
 */
export function chooseMaterial(
  setup: BatchSetup,
  lighting: Lighting,
  lastGood: BoundShader | undefined,
  { assets, programs, versions, globals, veils }: ShadingContext,
): ChosenMaterial {
  const { look, role, mesh } = setup;
  const lit = { ...lighting, veils: veils[role] };

  function attempt(shader: ShaderDefinition, switches?: Switches): Attempt & { material: ShadedMaterial } {
    const read = shader.readsModel ? { ...setup, source: inOwnShading(setup.source) } : setup;
    const inputs = resolveInputs(read, assets);
    const values = Object.fromEntries(
      parametersOn(shader, setup.source.ownShading?.properties).map((parameter) => [
        parameter.name,
        valueForRole(parameter, look, role, globals),
      ]),
    );
    const owner = { setup: read, values: inputs.values };
    const bound = bindShader(shader, ({ name }) => values[name], assets, { FOREGROUND: role === 'foreground' }, owner);
    Object.assign(bound.switches, switches);
    const material = new ShadedMaterial({ ...bound, values, owner }, inputs, mesh, lit, look.tags);
    return { material, programs: SURFACE.plan(material).map(({ recipe }) => programs.request(recipe)) };
  }

  let chosen = versions.choose('material', look.shader, look, attempt);
  if (!chosen && lastGood && !versions.isSetAside(lastGood.shader, look))
    chosen = attempt(lastGood.shader, lastGood.switches);
  if (!chosen || hasFailed(chosen)) return { material: attempt(BROKEN_SHADER).material, lastGood };
  return { material: chosen.material, lastGood: isReady(chosen) ? chosen.material.bound : lastGood };
}
