import type { PostEffect } from '#shared/document/project';
import type { Values } from '#shared/document/values';
import { passUniform, type PostPass, type ShaderDefinition } from '#shared/shader/definition';
import { valueIn } from '#shared/shader/parameter-values';
import { userCode, variantFor, type PostRecipe } from './assemble';
import type { ShadingContext } from './context';
import { disposeDraws } from './draws';
import { programMaterial, type ProgramMaterial } from './program-material';
import { reachOf, type SceneReads } from './scene-reads';
import type { ValuedShader } from './shaded-material';
import type { Attempt } from './shader-versions';
import { bindShader } from './uniforms';

type Layers = PostEffect['layers'];

/** One of a post file's passes, or its `post` function, which comes last. */
export interface StepPlan {
  pass?: PostPass;
  recipe: PostRecipe;
  reads: SceneReads;
  /** The earlier passes that it reads. */
  readsPasses: PostPass[];
}

export interface PlannedEffect extends Attempt {
  bound: ValuedShader;
  /** As the document has them. */
  values: Values;
  layers: Layers;
  /** Parallel to `programs`. */
  steps: StepPlan[];
}

/** A post file, ready to draw. */
export interface ScreenEffect {
  shader: ShaderDefinition;
  bound: ValuedShader;
  values: Values;
  layers: Layers;
  steps: (StepPlan & ProgramMaterial)[];
}

export function planSteps(bound: ValuedShader, layers: Layers): StepPlan[] {
  const fragment = userCode(bound);
  const variant = variantFor(fragment);
  const isMasked = layers !== 'all' && !variant.needs().layer;
  return [...variant.passes, undefined].map((pass, index) => {
    const { sceneColor, sceneGeometry, hostNames } = variant.needs(pass?.name ?? 'post');
    const masks = isMasked && !pass;
    return {
      pass,
      recipe: { fragment, pass: pass?.name, defines: { CELADON_MASKED: masks } },
      reads: {
        color: sceneColor || masks,
        geometry: sceneGeometry || masks,
        reach: reachOf((pass ?? bound.shader).reach, bound.shader, bound.values),
      },
      readsPasses: variant.passes.slice(0, index).filter((one) => hostNames.has(passUniform(one))),
    };
  });
}

/** Requests its programs. */
export function planEffect(
  shader: ShaderDefinition,
  stored: Values,
  layers: Layers,
  { assets, programs, globals }: ShadingContext,
): PlannedEffect {
  const isProjectWide = shader.kind === 'post';
  const values = Object.fromEntries(
    shader.parameters.map((one) => [one.name, valueIn(one, one.global && isProjectWide ? globals : stored)]),
  );
  const bound = { ...bindShader(shader, ({ name }) => values[name], assets), values };
  const steps = planSteps(bound, layers);
  return { bound, values: stored, layers, steps, programs: steps.map(({ recipe }) => programs.request(recipe)) };
}

/** Takes over `earlier`, the effect that this one replaces. */
export function buildEffect(
  { bound, values, layers, steps, programs }: PlannedEffect,
  earlier?: ScreenEffect,
): ScreenEffect {
  const uniforms = {
    ...bound.uniforms,
    celadon_layers: [Number(layers !== 'foreground'), Number(layers !== 'background')],
  };
  disposeDraws(earlier?.steps.slice(steps.length) ?? []);
  return {
    shader: bound.shader,
    bound,
    values,
    layers,
    steps: steps.map((step, index) => ({
      ...step,
      ...programMaterial(programs[index], uniforms, earlier?.steps[index]),
    })),
  };
}
