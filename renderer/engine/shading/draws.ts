import { variantFor } from './assemble';
import { programMaterial, type ProgramMaterial } from './program-material';
import type { Programs } from './programs';
import { applyState } from './render-state';
import type { ShadedMaterial } from './shaded-material';
import { isLatePlan, type DrawPlan, type Technique } from './technique';

/** A plan with its program and values. It can be drawn once the program is ready. */
export interface Draw extends ProgramMaterial, DrawPlan {
  /** After the solid surfaces and the backdrop. */
  isLate: boolean;
  readsHead: boolean;
}

/** Takes over `earlier`, the draws that the same technique last gave, and frees those that are left over. */
export function buildDraws(
  shaded: ShadedMaterial,
  technique: Technique,
  modelRadius: number,
  programs: Programs,
  earlier: Draw[],
): Draw[] {
  const draws = technique.plan(shaded).map((plan, layer): Draw => {
    const values = {
      ...shaded.inputs.uniforms,
      ...shaded.bound.uniforms,
      celadon_modelRadius: modelRadius,
      celadon_depthOffset: shaded.depthOffset,
      celadon_layers: [1, 1],
      ...plan.values,
    };
    const { program, material } = programMaterial(programs.request(plan.recipe), values, earlier[layer]);
    applyState(material, plan.state);
    const isLate = isLatePlan(plan, shaded);
    const readsHead = [plan.recipe.vertex, plan.recipe.fragment].some((code) => code && variantFor(code).needs().head);
    return { ...plan, program, material, isLate, readsHead };
  });
  disposeDraws(earlier.slice(draws.length));
  return draws;
}

export function disposeDraws(draws: ProgramMaterial[]): void {
  for (const { material } of draws) material.dispose();
}
