import type { Values } from '#shared/document/values';
import { variantFor, type Defines, type UserCode } from './assemble';
import { withSmoothEdge } from './cutout-edge';
import { isSeeThrough, solidState, stateOf, type FullState } from './render-state';
import { readsOf, type ShadedMaterial, type ValuedShader } from './shaded-material';
import { isLatePlan, type DrawPlan, type Technique } from './technique';

/** The code that gives a material its colours: its own, or a view's. */
interface Coloring {
  material: ShadedMaterial;
  code: UserCode;
  values: Values;
}

/** A material as it is meant to look: its surface, and then its hull or its wires. */
export const SURFACE: Technique = {
  name: 'surface',
  plan(material) {
    const { code, state } = material;
    const coloring = { material, code, values: material.bound.values };
    const plans = [
      colorPlan(coloring, 'shade', state),
      ...(drawsHull(material) ? [hull(coloring)] : wires(coloring, state)),
    ];
    return plans.map((plan) => withSmoothEdge(withVeils(plan, material), material));
  },
};

/** A view's colours on the material's own shape. */
export function replacedSurface(material: ShadedMaterial, view: ValuedShader, subShader: number): DrawPlan[] {
  const coloring = { material, code: material.codeOf(view, subShader), values: view.values };
  const state = stateOf(variantFor(coloring.code).state, { blend: 'off', cull: material.state.cull });
  const plans = [colorPlan(coloring, 'shade', state), ...wires(coloring, state)];
  return plans.map((plan) => ({ ...plan, values: view.uniforms }));
}

export function drawsHull({ isModelledHull, variant, code, state }: ShadedMaterial): boolean {
  return !isModelledHull && variant.functions.has('hull') && (code.shader.hasPlainHull || !isSeeThrough(state));
}

export function hullDefines({ code }: ShadedMaterial): Defines {
  // A hull is seen from behind, yet keeps the normals of the surface it wraps.
  return { CELADON_HULL: true, CELADON_PLAIN_HULL: code.shader.hasPlainHull, CELADON_FACING: '1.0' };
}

function withVeils(plan: DrawPlan, material: ShadedMaterial): DrawPlan {
  const [{ veils }, { recipe, state }] = [material, plan];
  if (veils.length === 0 || !isLatePlan(plan, material)) return plan;
  const way = state.blend === 'additive' || state.blend === 'multiply' ? state.blend : 'over';
  // The veils come first, since problems are laid at the last file that a recipe names.
  return { ...plan, recipe: { veils, ...recipe, defines: { ...recipe.defines, CELADON_VEIL: `celadon_veil_${way}` } } };
}

function hull(coloring: Coloring): DrawPlan {
  const isPlain = coloring.code.shader.hasPlainHull;
  const state: FullState = isPlain
    ? { ...coloring.material.state, cull: 'front', castShadow: 'off' }
    : solidState('front');
  const plan = colorPlan(coloring, 'shadeHull', state, hullDefines(coloring.material));
  return { ...plan, recipe: { ...plan.recipe, vertex: coloring.code } };
}

function wires(coloring: Coloring, state: FullState): DrawPlan[] {
  if (!variantFor(coloring.code).functions.has('shadeWire')) return [];
  return [colorPlan(coloring, 'shadeWire', { ...state, wires: true }, { CELADON_WIRE: true })];
}

function colorPlan({ material, code, values }: Coloring, entry: string, state: FullState, more?: Defines): DrawPlan {
  const fragment = { code, entry };
  const defines = { CELADON_BLEND: `celadon_blend_${state.blend}`, ...more };
  return { recipe: material.recipe({ fragment, defines, cull: state.cull }), state, reads: readsOf(fragment, values) };
}
