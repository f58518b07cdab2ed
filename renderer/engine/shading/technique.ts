import type { MeshRecipe } from './assemble';
import { isSeeThrough, type FullState } from './render-state';
import type { SceneReads } from './scene-reads';
import type { ShadedMaterial } from './shaded-material';

/** One layer of a material in one technique. */
export interface DrawPlan {
  recipe: MeshRecipe;
  state: FullState;
  /** Uniforms besides the material's own, or in their place. */
  values?: Record<string, unknown>;
  /** Absent where it reads nothing of the scene. */
  reads?: SceneReads;
}

/** A way of drawing any material: shaded, into the shadow map, for picking. A pass names the one that it draws with. */
export interface Technique {
  name: string;
  /** What `plan` depends on, apart from the material. */
  basis?: unknown[];
  /** Its layers in order, such as a surface and then its hull. None leaves the material out. */
  plan(material: ShadedMaterial): DrawPlan[];
}

/** Whether it is drawn after the solid surfaces, the backdrop and the early effects. */
export function isLatePlan({ state, reads }: DrawPlan, material: ShadedMaterial): boolean {
  return material.isLate || isSeeThrough(state) || Boolean(reads?.color);
}
