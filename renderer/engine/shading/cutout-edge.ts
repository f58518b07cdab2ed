import type { ShadedMaterial } from './shaded-material';
import { isLatePlan, type DrawPlan } from './technique';

/**
 * Antialiases a cutout's edge. A solid surface covers a share of the pixel's samples, which needs no sorting. A late one
 * fades instead, since it may write no depth for `sealCutouts` to find it by.
 */
export function withSmoothEdge(plan: DrawPlan, material: ShadedMaterial): DrawPlan {
  const { alphaMode, smoothCutout } = material.inputs.values;
  if (alphaMode !== 'cutout' || !smoothCutout) return plan;
  const { state, recipe } = plan;
  const isSolid = !isLatePlan(plan, material);
  const edge = isSolid ? 'samples' : state.blend === 'multiply' ? 'white' : 'clear';
  return {
    ...plan,
    recipe: { ...recipe, defines: { ...recipe.defines, CELADON_EDGE: `celadon_edge_${edge}` } },
    state: isSolid ? { ...state, coversSamples: true } : state.blend === 'off' ? { ...state, blend: 'alpha' } : state,
  };
}
